package ink

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"s2c/internal/page"
)

// doodles are in the unit square. None is the same on its left and right.
var doodles = map[string][]path{
	"house and sun": {
		{{0, 1}, {0, 0.55}, {0.28, 0.25}, {0.56, 0.55}, {0.56, 1}, {0, 1}}, {{0.1, 1}, {0.1, 0.72}, {0.24, 0.72}, {0.24, 1}}, arcOf(vec{0.87, 0.13}, 0.13, 0, 360),
	},
	"flag":    {{{0, 1}, {0, 0}}, {{0, 0}, {1, 0.2}, {0, 0.45}}},
	"bubbles": {arcOf(vec{0.3, 0.7}, 0.3, 0, 360), arcOf(vec{0.72, 0.28}, 0.13, 0, 360), arcOf(vec{0.94, 0.06}, 0.06, 0, 360)},
	"fish": {
		placed(arcOf(vec{0.5, 0.5}, 0.5, 0, 360), page.Rect{Width: 0.72, Height: 1}, 0), {{0.72, 0.5}, {1, 0.15}, {1, 0.85}, {0.72, 0.5}}, arcOf(vec{0.18, 0.4}, 0.04, 0, 360),
	},
	"hills": {{{0, 1}, {0.25, 0}, {0.55, 0.8}, {0.75, 0.55}, {1, 1}}, {{0, 1}, {1, 1}}},
	"vine": {
		curveOf(func(t float64) vec { return vec{t, 1 - t*t + 0.08*math.Sin(9*t)*(1-t)} }), arcOf(vec{0.25, 0.62}, 0.2, 60, 330), arcOf(vec{0.85, 0.75}, 0.14, 200, 480),
	},
}

func eachPoint(paths []path, change func(vec) vec) (changed []path) {
	for _, p := range paths {
		q := make(path, len(p))
		for i, point := range p {
			q[i] = change(point)
		}
		changed = append(changed, q)
	}
	return changed
}

func allPlaced(unit []path, r page.Rect) []path {
	return eachPoint(unit, func(p vec) vec { return vec{r.X + p.x*r.Width, r.Y + p.y*r.Height} })
}

// shakily draws with a wobble of about a hundredth of the size, on top of the hand's own.
func (h *penHand) shakily(ideals []path) (strokes []page.Stroke) {
	size := rectDiagonal(boundsOfPaths(ideals))
	for _, ideal := range ideals {
		p := ideal.resample(int(ideal.length()) + 2)
		for range 3 {
			way, length, phase := heading(h.between(0, 360)).scale(size*h.between(0.002, 0.006)), size*h.between(0.015, 0.04), h.between(0, 7)
			for i := range p {
				p[i] = p[i].add(way.scale(math.Sin(float64(i)/length + phase)))
			}
		}
		strokes = append(strokes, h.stroke(p))
	}
	return strokes
}

// svgOf is a measured SVG, whose one shape has all the lines.
func svgOf(lines []path) page.Box {
	var outline page.Stroke
	for _, line := range lines {
		for _, p := range line.resample(int(line.length()/3) + 2) {
			outline.Points = append(outline.Points, page.Point{p.x, p.y})
		}
	}
	return page.Box{Node: page.Node{Tag: "svg"}, Rect: boundsOfPaths(lines), Outline: []page.Stroke{outline}}
}

// mirroredHalf keeps the left half of some lines in the unit square, and shows it on the right too.
func mirroredHalf(unit []path) (half []path) {
	for _, p := range unit {
		half = append(half, splitAtJumps(slices.DeleteFunc(p.resample(200), func(p vec) bool { return p.x > 0.5 }))...)
	}
	half = slices.DeleteFunc(half, func(p path) bool { return len(p) == 0 })
	return append(half, eachPoint(half, func(p vec) vec { return vec{1 - p.x, p.y} })...)
}

// refined draws some lines by hand, and returns a judge of their redrawings.
func refined(h *penHand, ideal []path) (strokes, fitted []path, judge func([]path) string) {
	ink := page.Ink{Sketch: page.Sketch{Strokes: h.shakily(ideal)}}
	strokes = pathsOfStrokes(ink.Strokes)
	for _, p := range strokes {
		fitted = append(fitted, alongCurves(curvesOf(p)))
	}
	target, icon := page.Box{Rect: page.Rect{X: 40, Y: 300}}, svgOf([]path{arcOf(vec{70, 330}, 10, 0, 360)})
	return strokes, fitted, func(lines []path) string {
		return strings.Join(CheckComposition(ink, []page.Box{target, icon, svgOf(fitted)}, []page.Box{target, icon, svgOf(lines)}), "\n")
	}
}

func (h *penHand) doodleBox() page.Rect {
	width := h.between(120, 420)
	return page.Rect{X: 200, Y: 400, Width: width, Height: width * h.between(0.6, 1.2)}
}

func TestCompositionOfRedrawings(t *testing.T) {
	for n, name := range slices.Sorted(maps.Keys(doodles)) {
		for seed := range 2 {
			h := newPenHand(100*n + seed)
			unit, box := doodles[name], h.doodleBox()
			strokes, fitted, judge := refined(h, allPlaced(unit, box))
			var nudged []path
			for _, p := range unit {
				by := vec{h.between(-0.015, 0.015), h.between(-0.015, 0.015)}
				nudged = append(nudged, eachPoint([]path{p}, by.add)...)
			}
			for _, c := range []struct {
				redrawing string
				lines     []path
				want      string
			}{
				{"clean", allPlaced(unit, box), ""},
				{"clean and a little off", allPlaced(nudged, rectGrown(box, 5)), ""},
				{"traced", strokes, "tracing:"},
				{"as it was fitted", fitted, "tracing:"},
				{"mirrored", allPlaced(mirroredHalf(unit), box), "asymmetry:"},
				{"flipped", allPlaced(eachPoint(unit, func(p vec) vec { return vec{1 - p.x, p.y} }), box), "%"},
				{"shrunk", allPlaced(unit, rectGrown(box, -box.Width/5)), "size:"},
				{"moved", eachPoint(allPlaced(unit, box), vec{150, 0}.add), "px left"},
			} {
				if got := judge(c.lines); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
					t.Errorf("%s %d, %s: got %q, want %q", name, seed, c.redrawing, got, c.want)
				}
			}
		}
	}
}

func TestASymmetricDrawingMayBeMadeExact(t *testing.T) {
	for _, name := range []string{"heart", "star", "triangle", "diamond", "zig-zag"} {
		for seed := range 2 {
			h := newPenHand(seed)
			ideal := allPlaced([]path{otherShapes[name]}, h.doodleBox())
			if _, _, judge := refined(h, ideal); judge(ideal) != "" {
				t.Errorf("%s %d: %s", name, seed, judge(ideal))
			}
		}
	}
}

func TestCompositionOfPieces(t *testing.T) {
	rings := func(at ...float64) (lines []path) {
		for _, x := range at {
			lines = append(lines, arcOf(vec{x, 500}, 25, 0, 360))
		}
		return lines
	}
	_, _, judge := refined(newPenHand(1), rings(200, 260, 450))
	for want, lines := range map[string][]path{
		"spacing: the drawing is empty from": rings(200, 325, 450),
		"is missing or out of place":         rings(200, 450),
		"as much line":                       append(rings(200, 210, 220, 230, 240, 250, 260), rings(450, 445, 440)...),
		"mass:":                              rings(200, 390, 450),
	} {
		if got := judge(lines); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	drawn := page.Ink{
		Sketch: page.Sketch{Strokes: svgOf(rings(200)).Outline, Boxes: []page.Box{{Key: "e1", Rect: page.Rect{X: 100}}}},
		Plan:   page.Plan{Steps: []page.Step{{Intent: page.Refining, Targets: []string{"e1"}}}},
	}
	moved := page.Box{Rect: page.Rect{X: 300}}
	if misses := CheckComposition(drawn, []page.Box{moved, svgOf(rings(600))}, []page.Box{moved, svgOf(rings(400))}); misses != nil {
		t.Errorf("a repair has put it back in a target that moved, but: %q", misses)
	}
	scrolled := page.Box{Rect: page.Rect{X: 300}, Hidden: [2]float64{150, 0}}
	if misses := CheckComposition(drawn, []page.Box{moved, svgOf(rings(400))}, []page.Box{scrolled, svgOf(rings(250))}); misses != nil {
		t.Errorf("its target has only been scrolled, but: %q", misses)
	}
	steady := page.Ink{Sketch: page.Sketch{Strokes: svgOf(rings(200)).Outline}}
	shown := []page.Box{{}, svgOf(rings(200))}
	if misses := CheckComposition(steady, shown, shown); misses != nil {
		t.Errorf("a steady hand may be traced, but: %q", misses)
	}
	if misses := CheckComposition(steady, shown, shown[:1]); len(misses) != 1 {
		t.Errorf("with no SVG: %q", misses)
	}
}
