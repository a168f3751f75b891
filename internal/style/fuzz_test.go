package style

import "testing"

// FuzzColorReadsBack wants a colour, written in any notation that was read, to be the same colour.
func FuzzColorReadsBack(f *testing.F) {
	for _, like := range []string{"#abc", "red", "rgb(1 2 3 / 50%)", "rgba(1,2,3,.5)", "hsl(10deg 20% 30%)", "oklch(62% 0.1 20)", "lab(50 1 2)"} {
		f.Add(like, "#B8481C")
	}
	f.Fuzz(func(t *testing.T, like, text string) {
		ParseNumber(like, RootFontSize)
		ChannelSpace(like)
		Unquote(Quote(like, '"'))
		color, isColor := ParseColor(text)
		if _, isNotation := ParseColor(like); !isColor || !isNotation {
			return
		}
		written := FormatColor(color, like)
		if read, ok := ParseColor(written); !ok || !read.Equal(color) {
			t.Errorf("%s like %q is %q, which reads as %s", color.Text, like, written, read.Text)
		}
	})
}
