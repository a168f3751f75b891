package ink

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"s2c/internal/page"
)

// gesture draws one mark.
type gesture func(*penHand) []page.Stroke

func ringAt(x, y, width, height float64) gesture {
	return func(h *penHand) []page.Stroke { return h.strokes(h.ring(xywh(x, y, width, height))) }
}

func boxAt(x, y, width, height float64) gesture {
	return func(h *penHand) []page.Stroke { return h.strokes(h.box(xywh(x, y, width, height), 1+h.IntN(4))...) }
}

func scribbleAt(x, y, width, height float64) gesture {
	return func(h *penHand) []page.Stroke { return h.strokes(h.scribble(xywh(x, y, width, height), 0)) }
}

func lineAt(x1, y1, x2, y2 float64) gesture {
	return func(h *penHand) []page.Stroke { return h.strokes(h.eitherWay(path{{x1, y1}, {x2, y2}})) }
}

func arrowAt(x1, y1, x2, y2 float64) gesture {
	return func(h *penHand) []page.Stroke {
		return h.strokes(h.arrow(vec{x1, y1}, vec{x2, y2}, h.between(-0.2, 0.2), 1+h.IntN(3))...)
	}
}

func caretAt(x, y float64) gesture {
	return func(h *penHand) []page.Stroke { return h.strokes(h.caret(vec{x, y}, 24)) }
}

func wordAt(word string, x, y float64) gesture {
	return func(h *penHand) []page.Stroke { return h.strokes(h.write(word, vec{x, y}, 26)...) }
}

func shapeAt(name string, x, y, size float64) gesture {
	return func(h *penHand) []page.Stroke { return h.strokes(placed(otherShapes[name], xywh(x, y, size, size), 0)) }
}

func pathsAt(paths ...path) gesture {
	return func(h *penHand) []page.Stroke { return h.strokes(paths...) }
}

func coloured(color string, draw gesture) gesture {
	return func(h *penHand) []page.Stroke {
		strokes := draw(h)
		for i := range strokes {
			strokes[i].Color = color
		}
		return strokes
	}
}

func drawn(seed int, gestures ...gesture) []page.Stroke {
	h := newPenHand(seed)
	var strokes []page.Stroke
	for _, draw := range gestures {
		strokes = append(strokes, draw(h)...)
	}
	return strokes
}

// outcome spells a plan with keys in place of labels.
func outcome(plan page.Plan) string {
	switch {
	case plan.Unsure != "" && len(plan.Steps) == 0:
		return "unsure"
	case plan.Needs != "" && len(plan.Steps) == 0:
		return "needs"
	}
	var steps []string
	for _, s := range plan.Steps {
		words := fmt.Sprintln(s.Intent, s.Op, strings.Join(s.Targets, "+"), s.Place, s.Other, s.Property, s.Value)
		if s.Confirm {
			words += "(confirm)"
		}
		steps = append(steps, strings.TrimPrefix(strings.Join(strings.Fields(words), " "), "edit "))
	}
	return strings.Join(steps, "; ")
}

func TestRead(t *testing.T) {
	type ink = []gesture
	aroundRevenue, aroundTitle := ringAt(15, 168, 330, 184), ringAt(20, 82, 190, 52)
	wave := curveOf(func(t float64) vec { return vec{800 + 300*t, 700 + 15*math.Sin(8*math.Pi*t)} })
	cursive := curveOf(func(t float64) vec {
		return vec{800 + 200*t + 12*math.Sin(12*math.Pi*t), 700 + (14+10*math.Sin(5*t*math.Pi))*(math.Cos(12*math.Pi*t)-1)}
	})
	joinedUp := path{ // "was"
		{0, 0.9}, {0.09, 0}, {0.07, 0.8}, {0.18, 0.3}, {0.25, 0.9}, {0.33, 0.05}, {0.58, 0.1}, {0.42, 0.5}, {0.44, 0.95},
		{0.6, 0.25}, {0.7, 0.85}, {0.92, 0}, {1, 0.6}, {0.9, 1},
	}
	for _, c := range []struct {
		name, typed string
		ink         ink
		want        string
	}{
		{"scribble over a card", "", ink{scribbleAt(60, 205, 240, 110)}, "delete revenue (confirm)"},
		{"scribble over a card's value", "", ink{scribbleAt(55, 244, 130, 42)}, "delete revenue-value (confirm)"},
		{"scribble over a heading", "", ink{scribbleAt(36, 88, 152, 40)}, "delete title (confirm)"},
		{"scribble over a button's label", "", ink{scribbleAt(1142, 18, 76, 28)}, "delete export (confirm)"},
		{"scribble over an image", "", ink{scribbleAt(1055, 380, 170, 100)}, "delete photo (confirm)"},
		{"scribble over three cards of four", "", ink{scribbleAt(50, 200, 880, 120)}, "delete revenue+visits+conversion (confirm)"},
		{"scribble over a table's row", "", ink{scribbleAt(45, 756, 360, 32)}, "delete grace (confirm)"},
		{"scribble over an item that nearly fills its panel", "", ink{scribbleAt(716, 396, 268, 48)}, "delete notice (confirm)"},
		{"scribble over a list's only item", "", ink{scribbleAt(36, 898, 116, 28)}, "delete tag (confirm)"},
		{"scribble over all the cards", "", ink{scribbleAt(50, 200, 1180, 120)}, "delete revenue+visits+conversion+refunds (confirm)"},
		{"scribble over a cell", "", ink{scribbleAt(295, 758, 100, 28)}, "unsure"},
		{"scribble over a card and a half", "", ink{scribbleAt(50, 200, 365, 120)}, "unsure"},
		{"scribble over a word", "", ink{scribbleAt(200, 134, 80, 24)}, "unsure"},
		{"scribble over nothing", "", ink{scribbleAt(800, 700, 200, 80)}, "unsure"},
		{"scribble over the page", "", ink{scribbleAt(10, 10, 1260, 980)}, "unsure"},
		{"scribble and typed text", "why", ink{scribbleAt(60, 205, 240, 110)}, "unsure"},
		{"two scribbles over one card", "", ink{scribbleAt(60, 205, 240, 110), scribbleAt(55, 244, 130, 42)}, "delete revenue (confirm)"},

		{"line through a heading", "", ink{lineAt(34, 108, 192, 107)}, "delete title (confirm)"},
		{"line through an item's text", "", ink{lineAt(62, 474, 126, 474)}, "delete label (confirm)"},
		{"underline", "", ink{lineAt(34, 123, 192, 123)}, "unsure"},
		{"line through a word", "", ink{lineAt(200, 146, 260, 146)}, "unsure"},
		{"line across the page", "", ink{lineAt(20, 108, 900, 108)}, "unsure"},

		{"arrow to the middle of a later card", "", ink{arrowAt(180, 300, 793, 300)}, "move revenue after conversion"},
		{"arrow to the middle of an earlier card", "", ink{arrowAt(1100, 300, 487, 300)}, "move refunds before visits"},
		{"arrow from a card's title", "", ink{arrowAt(90, 220, 760, 260)}, "move revenue after conversion"},
		{"arrow to the start of a card", "", ink{arrowAt(180, 300, 665, 300)}, "move revenue before conversion"},
		{"arrow just into the next card", "", ink{arrowAt(250, 300, 375, 300)}, "move revenue after visits"},
		{"arrow past the last card", "", ink{arrowAt(180, 300, 1252, 260)}, "move revenue after refunds"},
		{"arrow up a list", "", ink{arrowAt(90, 538, 200, 392)}, "move ship before pack"},
		{"arrow between rows", "", ink{arrowAt(60, 724, 330, 820)}, "move ada after alan"},
		{"arrow to another list's item", "", ink{arrowAt(90, 474, 500, 394)}, "move label before count"},
		{"arrow to the end of another list", "", ink{arrowAt(90, 474, 500, 560)}, "move label after count"},
		{"arrow from a button into a card", "", ink{arrowAt(1180, 32, 1170, 290)}, "move export into refunds"},
		{"ring and an arrow from it", "", ink{ringAt(45, 200, 105, 40), arrowAt(150, 225, 793, 300)}, "unsure"},
		{"ring around a card and an arrow from it", "", ink{aroundRevenue, arrowAt(335, 290, 793, 300)}, "move revenue after conversion"},
		{"opposite arrows", "", ink{arrowAt(180, 230, 790, 230), arrowAt(790, 300, 180, 300)}, "move revenue swap conversion"},
		{"arrow from a heading to below the cards", "", ink{arrowAt(100, 108, 640, 340)}, "move title after cards"},
		{"arrow from the header into the page", "", ink{arrowAt(700, 32, 720, 170)}, "unsure"},
		{"arrow within a card", "", ink{arrowAt(200, 310, 300, 220)}, "unsure"},
		{"arrow to nothing", "", ink{arrowAt(790, 300, 900, 800)}, "unsure"},
		{"arrow from nothing", "", ink{arrowAt(900, 800, 790, 300)}, "unsure"},

		{"coloured ring around a card", "", ink{coloured("--color-primary", aroundRevenue)}, "style revenue fill --color-primary"},
		{"coloured ring around a heading", "", ink{coloured("#DC2626", aroundTitle)}, "style title color #DC2626"},
		{"coloured ring around a button", "", ink{coloured("#DC2626", ringAt(1105, 4, 150, 58))}, "style export fill #DC2626"},
		{"coloured box around two cards", "", ink{coloured("#DC2626", boxAt(30, 180, 610, 160))}, "style revenue+visits fill #DC2626"},
		{"coloured box around all cards", "", ink{coloured("#DC2626", boxAt(25, 178, 1230, 170))}, "style revenue+visits+conversion+refunds fill #DC2626"},
		{"coloured ring around an image", "", ink{coloured("#DC2626", ringAt(1010, 350, 260, 160))}, "unsure"},
		{"coloured ring around a word", "", ink{coloured("#DC2626", ringAt(300, 128, 80, 36))}, "unsure"},
		{"coloured ring and typed text", "border", ink{coloured("#DC2626", aroundRevenue)}, "unsure"},
		{"ring and a request", " make it bold ", ink{aroundTitle}, "request title make it bold"},
		{"ring and a question", "where is this from?", ink{aroundRevenue}, "ask revenue where is this from?"},
		{"two rings and a request", "larger", ink{aroundTitle, aroundRevenue}, "request title+revenue larger"},
		{"ring alone", "", ink{aroundRevenue}, "needs"},
		{"ring around nothing", "", ink{ringAt(800, 700, 150, 90)}, "unsure"},
		{"ring and handwriting", "", ink{aroundTitle, wordAt("low", 260, 90)}, "unsure"},
		{"box and handwriting", "", ink{boxAt(800, 600, 300, 150), wordAt("title", 840, 660)}, "unsure"},

		{"caret between links", "Reports", ink{caretAt(185, 40)}, "insert orders after Reports"},
		{"caret beside the current link", "Reports", ink{caretAt(95, 40)}, "insert orders before Reports"},
		{"caret after the last link", "Reports", ink{caretAt(275, 40)}, "insert people after Reports"},
		{"caret between items", "Weigh", ink{caretAt(200, 442)}, "insert pack after Weigh"},
		{"caret below the gap between cards", "Costs", ink{caretAt(334, 336)}, "insert revenue after Costs"},
		{"caret alone", "", ink{caretAt(185, 40)}, "needs"},
		{"caret between words", "very", ink{caretAt(200, 150)}, "unsure"},
		{"caret at nothing", "Costs", ink{caretAt(900, 800)}, "unsure"},

		{"box in free space", "a chart", ink{boxAt(800, 600, 300, 150)}, "design main a chart"},
		{"box in a list's free space", "", ink{boxAt(390, 500, 240, 100)}, "design done"},
		{"wireframe", "", ink{boxAt(760, 560, 400, 300), lineAt(790, 610, 1000, 610), boxAt(790, 760, 140, 50), wordAt("love", 800, 670)}, "design main"},
		{"star", "", ink{shapeAt("star", 800, 600, 120)}, "draw main"},
		{"spiral", "", ink{shapeAt("spiral", 800, 600, 120)}, "draw main"},
		{"wave", "", ink{pathsAt(wave)}, "draw main"},
		{"heart in a repeated card", "", ink{shapeAt("heart", 240, 220, 60)}, "draw cards"},
		{"face", "", ink{pathsAt(arcOf(vec{900, 700}, 60, 0, 365), arcOf(vec{878, 682}, 5, 0, 360), arcOf(vec{922, 682}, 5, 0, 360), arcOf(vec{900, 700}, 36, 30, 150))}, "draw main"},
		{"star on text", "", ink{shapeAt("star", 60, 70, 80)}, "unsure"},
		{"question mark", "", ink{shapeAt("question mark", 800, 600, 80)}, "unsure"},
		{"cross over an image", "", ink{lineAt(1040, 370, 1240, 490), lineAt(1240, 370, 1040, 490)}, "unsure"},
		{"printed word", "", ink{wordAt("owl", 800, 700)}, "unsure"},
		{"joined-up word on a card", "", ink{pathsAt(placed(joinedUp, xywh(55, 240, 130, 48), 0))}, "unsure"},
		{"joined-up word", "", ink{pathsAt(cursive)}, "unsure"},

		{"several commands", "", ink{lineAt(34, 108, 192, 107), arrowAt(1100, 300, 487, 300), coloured("red", aroundRevenue)},
			"delete title (confirm); move refunds before visits; style revenue fill red"},
		{"delete and move of one card", "", ink{scribbleAt(60, 205, 240, 110), arrowAt(180, 300, 793, 300)}, "unsure"},
		{"two moves of one card", "", ink{arrowAt(180, 230, 487, 230), arrowAt(180, 300, 793, 300)}, "unsure"},
		{"two colours for one card", "", ink{coloured("red", aroundRevenue), coloured("blue", aroundRevenue)}, "unsure"},
		{"one text for a ring and a caret", "Costs", ink{aroundRevenue, caretAt(185, 40)}, "unsure"},
	} {
		t.Run(c.name, func(t *testing.T) { mockDashboard().expect(t, c.typed, c.ink, c.want) })
	}
}

// expect draws with several hands. A shaky one may leave the reader unsure now and then, but never wrong.
func (m *mockPage) expect(t *testing.T, typed string, ink []gesture, want string) {
	const hands = 10
	unsure := map[string]int{}
	missed := 0
	for seed := range hands {
		plan := Read(m.sketch(typed, drawn(seed, ink...)))
		switch got := outcome(plan); got {
		case want:
		case "unsure":
			unsure[plan.Unsure]++
			missed++
		default:
			t.Fatalf("seed %d: got %q, want %q", seed, got, want)
		}
	}
	if missed > hands/10 {
		t.Errorf("want %q, but was unsure: %v", want, unsure)
	}
}

func TestReadAmongIconsAndWideRows(t *testing.T) {
	for _, c := range []struct {
		name, typed string
		ink         gesture
		want        string
	}{
		{"line through the label beside a button's icon", "", lineAt(436, 400, 484, 400), "delete save (confirm)"},
		{"line through a bare button's own words", "", lineAt(50, 110, 95, 110), "delete home (confirm)"},
		{"scribble over the words of an item with an icon", "", scribbleAt(428, 498, 124, 24), "delete fast (confirm)"},
		{"scribble over the middle of a sidebar", "", scribbleAt(10, 90, 220, 680), "unsure"},
		{"scribble that stops short of a row's ends", "", scribbleAt(440, 137, 530, 26), "delete size (confirm)"},
		{"ring that cuts the corners of some rows", "bold", ringAt(385, 122, 630, 100), "request rows bold"},
		{"coloured ring around a field with an icon", "", coloured("red", boxAt(390, 590, 320, 60)), "style search-field fill red"},
		{"arrow from a button's icon", "", arrowAt(418, 400, 800, 310), "move save into usage"},
		{"arrow from a row to a panel of other classes", "", arrowAt(700, 150, 700, 300), "move about after usage"},
		{"arrow from a heading into a panel beside it", "", arrowAt(440, 60, 800, 328), "unsure"},
		{"arrow from a box around a group", "", func(h *penHand) []page.Stroke {
			return append(boxAt(390, 490, 180, 80)(h), arrowAt(500, 565, 600, 625)(h)...)
		}, "move features after search"},
		{"scribble over most of a table's row", "", scribbleAt(520, 765, 470, 50), "delete tbody-row (confirm)"},
		{"arrow from a table's head", "", arrowAt(420, 715, 700, 790), "unsure"},
	} {
		t.Run(c.name, func(t *testing.T) { mockSettings().expect(t, c.typed, []gesture{c.ink}, c.want) })
	}
}

func TestInsertionOfALinkSaysWhereItLeads(t *testing.T) {
	plan := Read(mockDashboard().sketch("Reports", drawn(1, caretAt(185, 40))))
	if len(plan.Steps) != 1 || plan.Steps[0].Words != "insert “Reports” after Orders, with the same link address" {
		t.Errorf("steps: %+v", plan.Steps)
	}
}

func TestModes(t *testing.T) {
	sketch := mockDashboard().sketch("", drawn(1, scribbleAt(60, 205, 240, 110)))
	for mode, want := range map[page.Mode]string{page.Design: "design revenue", page.Screenshot: "unsure"} {
		sketch.Mode = mode
		if got := outcome(Read(sketch)); got != want {
			t.Errorf("%s: got %q, want %q", mode, got, want)
		}
	}
}

func TestPlanSaysWhatEachStrokeIs(t *testing.T) {
	strokes := drawn(1, pathsAt(path{{180, 230}, {790, 230}}, path{{765, 212}, {790, 230}, {765, 248}}, path{{790, 300}, {180, 300}, {205, 282}, {180, 300}, {205, 318}}))
	plan := Read(mockDashboard().sketch("", strokes))
	if len(plan.Steps) != 1 || plan.Steps[0].Words != "swap Revenue and Conversion" || !slices.Equal(plan.Steps[0].Strokes, []int{0, 1, 2}) {
		t.Errorf("steps: %+v", plan.Steps)
	}
	if len(plan.Marks) != 2 || plan.Marks[0].Shape != "arrow" || !slices.Equal(plan.Marks[0].Strokes, []int{0, 1}) || plan.Marks[0].Confidence < 0.9 {
		t.Errorf("marks: %+v", plan.Marks)
	}
}

// FuzzRead takes each four bytes for a box, and each two of the ink for a point.
func FuzzRead(f *testing.F) {
	f.Add([]byte{10, 10, 60, 20, 12, 12, 9, 4, 80, 10, 60, 20}, []byte{20, 20, 110, 20, 100, 14, 110, 20, 100, 26, 255, 0, 9, 9}, "")
	f.Add([]byte{0, 0, 0, 0}, []byte{5, 5, 5, 5, 255, 1, 5, 5, 9, 0, 13, 5}, "text")
	tags := []string{"div", "p", "li", "td", "tr", "svg", "button", "a"}
	f.Fuzz(func(t *testing.T, boxes, ink []byte, typed string) {
		m := mockDashboard()
		for b := range slices.Chunk(boxes[:len(boxes)/4*4], 4) {
			parent := m.boxes[max(0, len(m.boxes)-1-int(b[0]%4))].Key
			box := m.add(parent, fmt.Sprint(len(m.boxes)), tags[b[1]%8], xywh(5*float64(b[0]), 4*float64(b[1]), 4*float64(b[2]), 4*float64(b[3])))
			box.Filled = b[2]%2 == 0
			if b[3]%2 == 0 {
				box.Lines = []page.Rect{box.Rect}
			}
		}
		strokes := []page.Stroke{{}}
		for b := range slices.Chunk(ink[:len(ink)/2*2], 2) {
			if last := &strokes[len(strokes)-1]; b[0] < 250 {
				last.Points = append(last.Points, page.Point{5 * float64(b[0]), 4 * float64(b[1])})
			} else {
				strokes = append(strokes, page.Stroke{Color: []string{"", "red"}[b[1]%2]})
			}
		}
		sketch := m.sketch(typed, strokes)
		if Validate(sketch) != nil {
			t.Skip()
		}
		plan := Read(sketch)
		if _, err := json.Marshal(plan); err != nil {
			t.Fatal(err)
		}
		if (len(plan.Steps) > 0) == (plan.Unsure != "" || plan.Needs != "") {
			t.Errorf("a plan has either steps or a reason: %+v", plan)
		}
		if lines := Features(sketch, plan); len(lines) != len(plan.Marks)+len(strokes) {
			t.Errorf("not a line for each mark and stroke: %q", lines)
		}
	})
}

// crowdedPage has 2,000 boxes: 500 cards of three texts each.
func crowdedPage() *mockPage {
	m := &mockPage{}
	m.add("", "body", "body", xywh(0, 0, 3000, 2600))
	for i := range 500 {
		key, x, y := fmt.Sprint("card", i), float64(i%20)*150, float64(i/20)*100
		m.add("body", key, "div.card", xywh(x, y, 130, 80)).Filled = true
		for j, class := range []string{"name", "value", "trend"} {
			m.text(key, key+class, "p."+class, "Some text", xywh(x+10, y+10+20*float64(j), 110, 18))
		}
	}
	return m
}

func BenchmarkRead(b *testing.B) {
	var commands, words []gesture
	for i := range 60 {
		x, y := float64(i%5)*600, float64(i/5)*200
		commands = append(commands, []gesture{
			scribbleAt(x+5, y+5, 120, 70),
			coloured("red", ringAt(x-12, y-12, 154, 104)),
			pathsAt(path{{x + 60, y + 40}, {x + 360, y + 40}, {x + 340, y + 25}, {x + 360, y + 40}, {x + 340, y + 55}}),
		}[i%3])
		if i < 12 {
			words = append(words, wordAt("vowel", 400, y*4+float64(i%5)*100))
		}
	}
	for _, c := range []struct {
		name   string
		sketch page.Sketch
	}{
		{"1 stroke, 60 boxes", mockDashboard().sketch("", drawn(1, scribbleAt(60, 205, 240, 110)))},
		{"60 commands, 2000 boxes", crowdedPage().sketch("", drawn(1, commands...))},
		{"60 letters, 2000 boxes", crowdedPage().sketch("", drawn(1, words...))},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Read(c.sketch)
			}
			b.ReportMetric(float64(len(Read(c.sketch).Steps)), "steps")
		})
	}
}
