package edit

import "testing"

func TestFollowLine(t *testing.T) {
	const from = "<div>\n  <p>One</p>\n  <p>Two</p>\n  <hr />\n  <hr />\n</div>\n"
	for _, test := range []struct {
		name, to   string
		line, want int
	}{
		{"lines added above", "a\nb\n" + from, 3, 5},
		{"one of two equal lines", "a\n" + from, 5, 6},
		{"reworded", "<div>\n  <p>One</p>\n  <p class=\"x\">Deux</p>\n  <hr />\n  <hr />\n</div>\n", 3, 3},
		{"swapped", "<div>\n  <p>Two</p>\n  <p>One</p>\n  <hr />\n  <hr />\n</div>\n", 3, 2},
		{"deleted", "<div>\n  <p>One</p>\n  <hr />\n  <hr />\n</div>\n", 3, 0},
		{"replaced by another tag", "<div>\n  <p>One</p>\n  <img />\n  <hr />\n  <hr />\n</div>\n", 3, 0},
		{"past the end", from, 9, 0},
	} {
		if got := FollowLine([]byte(from), []byte(test.to), test.line); got != test.want {
			t.Errorf("%s: got line %d, want %d", test.name, got, test.want)
		}
	}
}
