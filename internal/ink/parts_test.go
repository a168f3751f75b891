package ink

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"s2c/internal/page"
)

// mockup is UI from its own corner: filled boxes, and lines of text.
type mockup struct{ boxes, texts []page.Rect }

var mockups = map[string]mockup{
	"cards": {
		[]page.Rect{xywh(0, 0, 220, 180), xywh(250, 0, 220, 180), xywh(500, 0, 220, 180)},
		[]page.Rect{xywh(20, 30, 140, 20), xywh(270, 30, 140, 20), xywh(520, 30, 140, 20)},
	},
	"form": {
		[]page.Rect{xywh(0, 0, 420, 330), xywh(30, 80, 360, 50), xywh(30, 160, 360, 50), xywh(260, 250, 130, 50)},
		[]page.Rect{xywh(30, 30, 180, 24)},
	},
	"hero": {
		[]page.Rect{xywh(420, 0, 280, 240), xywh(0, 170, 140, 50)},
		[]page.Rect{xywh(0, 10, 340, 30), xywh(0, 80, 300, 20), xywh(0, 115, 240, 20)},
	},
	"sidebar": {[]page.Rect{xywh(0, 0, 150, 300), xywh(180, 0, 480, 80), xywh(180, 110, 480, 190)}, nil},
}

func (m mockup) whole() page.Rect { return boundsOfRects(slices.Concat(m.boxes, m.texts)) }

func (m mockup) each(change func(page.Rect) page.Rect) (changed mockup) {
	for _, r := range m.boxes {
		changed.boxes = append(changed.boxes, change(r))
	}
	for _, r := range m.texts {
		changed.texts = append(changed.texts, change(r))
	}
	return changed
}

func (m mockup) at(x, y, stretch float64) mockup {
	return m.each(func(r page.Rect) page.Rect { return xywh(x+r.X*stretch, y+r.Y, r.Width*stretch, r.Height) })
}

// sketched draws a mockup some pixels off in each part, and has it read.
func (h *penHand) sketched(m mockup) page.Ink {
	off := func() float64 { return h.between(-7, 7) }
	m = m.each(func(r page.Rect) page.Rect { return xywh(r.X+off(), r.Y+off(), r.Width+off(), r.Height+off()) })
	sketch := page.Sketch{Mode: page.Design, View: xywh(0, 0, 1280, 900), Boxes: []page.Box{{Node: page.Node{Tag: "body"}, Key: "e0", Rect: xywh(0, 0, 1280, 900)}}}
	for _, r := range m.boxes {
		sketch.Strokes = append(sketch.Strokes, h.strokes(h.box(r, 1)...)...)
	}
	for _, r := range m.texts {
		h.clock += 2000
		sketch.Strokes = append(sketch.Strokes, h.stroke(path{{r.X, rectCenter(r).y}, {r.X + r.Width, rectCenter(r).y + off()/2}}))
	}
	return page.Ink{Sketch: sketch, Plan: Read(sketch)}
}

func wording(tag, text string, r page.Rect) page.Box {
	return page.Box{Node: page.Node{Tag: tag, Text: text}, Rect: r, Lines: []page.Rect{r}}
}

// built measures a section that has a mockup between its heading and its small print.
func (m mockup) built(headingY, printY float64) []page.Box {
	boxes := []page.Box{{Node: page.Node{Tag: "section"}, Rect: xywh(0, 0, 1280, 900)}, wording("h2", "Offers", xywh(100, headingY, 600, 30))}
	if len(m.boxes) > 0 {
		boxes = append(boxes, page.Box{Node: page.Node{Tag: "div", Classes: "grid"}, Rect: xywh(0, m.whole().Y, 1280, m.whole().Height)})
	}
	for _, r := range m.boxes {
		boxes = append(boxes, page.Box{Node: page.Node{Tag: "div"}, Rect: r, Filled: true})
	}
	for _, r := range m.texts {
		r.Width *= 0.7
		boxes = append(boxes, wording("p", "Words", r))
	}
	return append(boxes, wording("p", "Small print", xywh(100, printY, 600, 20)))
}

func TestCheckParts(t *testing.T) {
	for n, name := range slices.Sorted(maps.Keys(mockups)) {
		for seed := range 5 {
			m, h := mockups[name], newPenHand(100*n+seed)
			ink, last := h.sketched(m.at(200, 150, 1)), len(m.boxes)-1
			stacked, y := mockup{texts: m.texts}, 0.0
			for _, r := range m.boxes {
				stacked.boxes, y = append(stacked.boxes, xywh(0, y, r.Width, r.Height)), y+r.Height+20
			}
			halved := mockup{slices.Clone(m.boxes), m.texts}
			halved.boxes[0].Height /= 2
			for _, c := range []struct {
				build string
				after []page.Box
				want  string
			}{
				{"as drawn", m.at(200, 150, 1).built(40, 600), ""},
				{"moved and widened by the flow", m.at(64, 90, 1.4).built(40, 800), ""},
				{"with a part less", mockup{m.boxes[:last], m.texts}.at(200, 150, 1).built(40, 600), "part "},
				{"with a part half as high", halved.at(200, 150, 1).built(40, 600), "part "},
				{"stacked", stacked.at(200, 150, 1).built(40, 900), "part "},
				{"squeezed", m.at(200, 150, 0.45).built(40, 600), "px"},
				{"after the small print", m.at(200, 640, 1).built(40, 600), `drawn above <p> "Small print", and is built below it`},
				{"not at all", mockup{}.built(40, 600), "nothing new"},
			} {
				if got := strings.Join(CheckParts(ink, mockup{}.built(40, 600), c.after), "\n"); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
					t.Errorf("%s %d, %s: got %q, want %q", name, seed, c.build, got, c.want)
				}
			}
		}
	}
}

func TestPartsInWordsAndNumbers(t *testing.T) {
	var sketch page.Sketch
	for _, line := range []path{
		{{0, 0}, {400, 0}, {400, 200}, {0, 200}, {0, 0}},
		{{20, 20}, {180, 20}, {180, 180}, {20, 180}, {20, 20}}, {{20, 20}, {180, 180}}, {{180, 20}, {20, 180}},
		{{220, 40}, {380, 40}},
		{{280, 140}, {380, 140}, {380, 180}, {280, 180}, {280, 140}},
	} {
		var stroke page.Stroke
		for i := 1; i < len(line); i++ {
			stroke.Points = append(stroke.Points, svgOf([]path{line[i-1 : i+1]}).Outline[0].Points...)
		}
		sketch.Strokes = append(sketch.Strokes, stroke)
	}
	want := `the drawing is 400 px wide and 200 px high
part 1: a box, 0–100% across and 0–100% down (400×200 px)
part 2: a crossed box (a picture), 5–45% across and 10–90% down (160×160 px), inside part 1
part 3: a level line (a line of text, or a rule), 55–95% across and 20–20% down (160×0 px), inside part 1
part 4: a box, 70–95% across and 70–90% down (100×40 px), inside part 1`
	if got := strings.Join(Parts(sketch, page.Plan{}), "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
	built := mockup{[]page.Rect{xywh(0, 0, 400, 200), xywh(20, 20, 160, 160), xywh(200, 140, 100, 40)}, []page.Rect{xywh(220, 30, 160, 20)}}
	want = "part 4, a box drawn 70–95% across and 70–90% down (100×40 px): the nearest new element, <div>, should move 80 px right and 0 px down"
	if got := CheckParts(page.Ink{Sketch: sketch}, mockup{}.built(-60, 600), built.built(-60, 600)); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}
