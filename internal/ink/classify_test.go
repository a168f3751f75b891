package ink

import (
	"testing"

	"s2c/internal/page"
)

const strokesEach = 100

func anyRect(h *penHand, flattest float64) page.Rect {
	width := h.between(60, 500)
	return page.Rect{X: 100, Y: 100, Width: width, Height: max(24, width/h.between(0.8, flattest))}
}

func anyArrow(h *penHand, strokes int) []path {
	tail := vec{700, 700}
	return h.arrow(tail, tail.add(heading(h.between(0, 360)).scale(h.between(60, 600))), h.between(-0.3, 0.3), strokes)
}

func TestGesturesAreRecognised(t *testing.T) {
	for _, c := range []struct {
		name string
		want Shape
		draw func(*penHand) []path
	}{
		{"ring", Circle, func(h *penHand) []path { return []path{h.ring(anyRect(h, 7))} }},
		{"box", Rectangle, func(h *penHand) []path { return h.box(anyRect(h, 7), 1) }},
		{"box in two strokes", Rectangle, func(h *penHand) []path { return h.box(anyRect(h, 7), 2) }},
		{"box in three strokes", Rectangle, func(h *penHand) []path { return h.box(anyRect(h, 7), 3) }},
		{"box in four strokes", Rectangle, func(h *penHand) []path { return h.box(anyRect(h, 7), 4) }},
		{"arrow", Arrow, func(h *penHand) []path { return anyArrow(h, 1) }},
		{"arrow in two strokes", Arrow, func(h *penHand) []path { return anyArrow(h, 2) }},
		{"arrow in three strokes", Arrow, func(h *penHand) []path { return anyArrow(h, 3) }},
		{"caret", Caret, func(h *penHand) []path { return []path{h.caret(vec{200, 200}, h.between(14, 120))} }},
		{"scribble", Scribble, func(h *penHand) []path { return []path{h.scribble(anyRect(h, 7), h.between(0, 360))} }},
		{"line", Line, func(h *penHand) []path { return []path{{{}, heading(h.between(0, 360)).scale(h.between(30, 600))}} }},
	} {
		t.Run(c.name, func(t *testing.T) {
			wrong := map[Shape]int{}
			missed := 0
			for seed := range strokesEach {
				h := newPenHand(seed)
				marks := marksOf(h.strokes(c.draw(h)...))
				if len(marks) != 1 || marks[0].shape != c.want || marks[0].margin < leastMargin {
					wrong[marks[0].shape]++
					missed++
				}
			}
			if missed > strokesEach*3/100 || wrong[Scribble] > 0 && c.want != Scribble {
				t.Errorf("%d of %d were not a sure %s, but %v", missed, strokesEach, c.want, wrong)
			}
		})
	}
}

func TestOtherShapesAreNoGesture(t *testing.T) {
	for name, unit := range otherShapes {
		t.Run(name, func(t *testing.T) {
			wrong := map[Shape]int{}
			for seed := range strokesEach / 2 {
				h := newPenHand(seed)
				size := h.between(40, 300)
				r := page.Rect{Width: size, Height: size * h.between(0.75, 1.3)}
				if got, _ := Classify(h.stroke(h.eitherWay(placed(unit, r, h.between(-10, 10))))); got != Other {
					wrong[got]++
				}
			}
			if len(wrong) > 0 {
				t.Errorf("taken for %v", wrong)
			}
		})
	}
}

func TestStrokesWithNoExtentAreOther(t *testing.T) {
	for _, points := range [][]page.Point{nil, {{5, 5, 0}}, {{5, 5, 0}, {5, 5, 9}}, {{5, 5, 0}, {7, 6, 9}}} {
		if got, _ := Classify(page.Stroke{Points: points}); got != Other {
			t.Errorf("%v is %s", points, got)
		}
	}
}

func TestLettersInAWordAreWriting(t *testing.T) {
	for _, word := range []string{"low", "vow", "owl", "love", "title", "lo", "ol", "All", "we owe"} {
		for seed := range 20 {
			h := newPenHand(seed)
			marks := marksOf(h.strokes(h.write(word, vec{100, 100}, h.between(14, 60))...))
			if len(marks) != 1 || marks[0].shape != Writing {
				t.Errorf("%q with seed %d is %d marks, the first of them %s", word, seed, len(marks), marks[0].shape)
				break
			}
		}
	}
}

func TestStrokesApartInTimeOrColourAreNotJoined(t *testing.T) {
	h := newPenHand(1)
	shaft, head := path{{0, 0}, {200, 0}}, path{{180, -15}, {200, 0}, {180, 15}}
	if marks := marksOf(h.strokes(shaft, head)); len(marks) != 1 || marks[0].tip.distance(vec{200, 0}) > 6 {
		t.Fatalf("the shaft and head make %d marks, with the tip %v", len(marks), marks[0].tip)
	}
	coloured := h.strokes(shaft, head)
	coloured[1].Color = "#FF0000"
	early := h.stroke(shaft)
	h.clock += 2 * longestPause
	for _, strokes := range [][]page.Stroke{coloured, {early, h.stroke(head)}} {
		if marks := marksOf(strokes); len(marks) != 2 {
			t.Errorf("got %d marks, want 2", len(marks))
		}
	}
}
