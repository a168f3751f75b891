package verify

import (
	"strings"
	"testing"

	"s2c/internal/page"
)

func expectMiss(t *testing.T, name string, check Check, want string) {
	t.Helper()
	if got := strings.Join(check.Findings, ""); (got == "") != (want == "") || !strings.Contains(got, want) {
		t.Errorf("%s: got %q, want %q", name, got, want)
	}
}

func TestPageJudgesAnInsertion(t *testing.T) {
	change := page.Edit{Op: page.Insert, Place: page.After, Value: "Our  blog"}
	before := page.Measurement{Found: true, Siblings: []string{"a Home", "a Docs"}, Digest: "1"}
	for siblings, want := range map[string]string{
		"a Home,a Our blog,a Docs":         "",
		"a Home,a New: Our blog,a Docs":    "",
		"a Home,a A long one… 1x9z,a Docs": "",
		"a Our blog,a Home,a Docs":         `not after "a Home"`,
		"a Home,a Home,a Docs":             `no new element says "Our blog"`,
		"a Home,a Docs":                    "no new element",
	} {
		expectMiss(t, siblings, Page(change, before, page.Measurement{Siblings: strings.Split(siblings, ","), Digest: "2"}), want)
	}
	before.Siblings = before.Siblings[:1]
	after := before
	expectMiss(t, "an only child, with no change", Page(change, before, after), "nothing on the page changed")
	after.Digest = "2"
	expectMiss(t, "an only child, whose item was copied", Page(change, before, after), "")
}

func TestPageJudgesADrawing(t *testing.T) {
	change := page.Edit{Op: page.Draw, Strokes: []page.Stroke{{Points: []page.Point{{24, 14}, {96, 66}}}}}
	box := func(tag string, x, y float64) page.Box {
		return page.Box{Node: page.Node{Tag: tag}, Rect: page.Rect{X: x, Y: y, Width: 80, Height: 60}}
	}
	showing := func(boxes ...page.Box) page.Measurement {
		return page.Measurement{Found: true, Rect: box("div", 100, 500).Rect, Boxes: append([]page.Box{box("div", 100, 500)}, boxes...)}
	}
	text, before := box("p", 110, 510), showing(box("p", 110, 510))
	expectMiss(t, "in place", Page(change, before, showing(text, box("svg", 120, 510))), "")
	expectMiss(t, "elsewhere", Page(change, before, showing(text, box("svg", 20, 510))), "100 px from where it was drawn")
	expectMiss(t, "absent", Page(change, before, before), "no new drawing")
	expectMiss(t, "pushing", Page(change, before, showing(box("p", 110, 526), box("svg", 120, 510))), "shifted the layout")
}
