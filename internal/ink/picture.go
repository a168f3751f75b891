package ink

import (
	"math"
	"slices"

	"s2c/internal/page"
)

// isWireframe reports whether the ink is boxes in free space, with whatever stands for their content.
func (r *reader) isWireframe() bool {
	var boxes []*mark
	for _, m := range r.marks {
		if m.is(Rectangle) && min(m.bounds.Width, m.bounds.Height) >= 12 {
			boxes = append(boxes, m)
		}
	}
	if len(boxes) == 0 {
		return false
	}
	for _, m := range r.marks {
		boxed := slices.ContainsFunc(boxes, func(box *mark) bool { return rectShare(rectGrown(m.bounds, 1), box.bounds) > 0.8 })
		switch {
		case m.is(Writing) && len(boxes) == 1: // it may say anything about that place
			return false
		case !m.is(Rectangle, Line) && !boxed && (len(boxes) == 1 || m.is(Arrow)):
			return false
		}
	}
	return r.isClear()
}

// isDoodle reports whether the ink is a picture that can be neither a command nor a note.
func (r *reader) isDoodle() bool {
	if r.typed != "" || slices.ContainsFunc(r.marks, func(m *mark) bool { return m.is(Writing, Arrow, Scribble) }) {
		return false
	}
	return slices.ContainsFunc(r.marks, r.isFigure) && r.isClear()
}

// isFigure is true for a closed outline such as a star or a heart, a spiral, a wave, and a ring with a face or rays.
// It is false for a tick, a cross, a question mark, a brace and whatever is as small as a letter: those say something.
func (r *reader) isFigure(m *mark) bool {
	t := m.traces[0]
	if rectDiagonal(m.bounds) < 40 {
		return false
	}
	if m.is(Circle) {
		details := 0
		for _, other := range r.marks {
			if other != m && !other.is(Caret) && rectShare(rectGrown(other.bounds, 1), rectGrown(m.bounds, m.bounds.Width)) > 0.9 {
				details++
			}
		}
		return details >= 3
	}
	winding := 0.0
	for _, angle := range turns(t.outline) {
		winding += angle
	}
	roomy := t.hull.area() > 0.1*t.size*t.size
	return m.is(Other) && (t.isWave() || roomy && (t.closedness() > 0.8 || math.Abs(winding) > 630))
}

// isClear reports whether no mark is on or around anything that the page shows, but for backgrounds.
func (r *reader) isClear() bool {
	for _, m := range r.marks {
		ink := rectGrown(m.bounds, 1)
		covers := func(shown page.Rect) bool { return rectShare(shown, ink) > 0.2 || rectShare(ink, shown) > 0.2 }
		for n := range r.all() {
			if !rectsMeet(n.seen, ink) {
				continue
			}
			if slices.ContainsFunc(n.Lines, covers) || n.isWhole() && covers(n.seen) ||
				n.isSurface() && !r.isPage(n) && rectShare(n.seen, ink) > grazed && rectShare(ink, n.seen) < 0.95 {
				return false
			}
		}
	}
	return true
}

// whole is all the ink as one mark.
func (r *reader) whole() *mark { return merged(r.marks, figure{}) }

func (r *reader) design() page.Plan {
	ink := r.whole()
	container := r.around(ink.bounds, func(n *node) bool { return n.takesChildren() && !n.hasText() })
	if container == nil {
		container = r.body()
	}
	return page.Plan{Steps: []page.Step{{Intent: page.Designing, Strokes: ink.strokes, Targets: []string{container.Key}, Value: r.typed}}}
}

// draw puts a doodle into an element that the source has once: in a list's template it would show in every item.
func (r *reader) draw() page.Plan {
	copies := map[string]int{}
	for i := range r.nodes {
		copies[r.nodes[i].Stamp]++
	}
	stamped := copies[""] < len(r.nodes)
	ink := r.whole()
	holder := r.around(ink.bounds, func(n *node) bool {
		return n.parent != nil && n.takesChildren() && (!stamped || n.Stamp != "" && copies[n.Stamp] == 1)
	})
	if holder == nil {
		return unsure("no element of the project is around the drawing")
	}
	return page.Plan{Steps: []page.Step{{Intent: page.Editing, Op: page.Draw, Strokes: ink.strokes, Targets: []string{holder.Key}}}}
}
