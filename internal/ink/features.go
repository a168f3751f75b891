package ink

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"s2c/internal/page"
)

// menuSize keeps the prompt short, and the wireframe's labels apart.
const menuSize = 60

// Menu is the boxes that a model may name, in document order: the body, and those nearest to the ink with all that
// is around them. So each one's Parent is in it too.
func Menu(sketch page.Sketch) []page.Box {
	nodes := newScene(sketch).menu(sketch.Strokes)
	boxes := make([]page.Box, len(nodes))
	for i, n := range nodes {
		boxes[i] = *n.Box
	}
	return boxes
}

func (s *scene) menu(strokes []page.Stroke) []*node {
	distances := make([]float64, len(s.nodes))
	for i := range distances {
		distances[i] = math.Inf(1)
	}
	for _, stroke := range strokes {
		p := pathOf(stroke)
		bounds := p.bounds()
		for i := range s.nodes {
			// Of all that a long arrow passes, what is at its ends comes first.
			r := s.nodes[i].Rect
			toEnd := min(rectGap(r, rectAt(p.first())), rectGap(r, rectAt(p.last())))
			distances[i] = min(distances[i], rectGap(r, bounds)+toEnd/10)
		}
	}
	var candidates []*node
	for i := range s.nodes {
		// An empty container shows nothing, but something can be put into it.
		if n := &s.nodes[i]; n.visible || rectArea(n.Rect) > 1 && n.takesChildren() {
			candidates = append(candidates, n)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *node) int { return cmp.Compare(distances[a.order], distances[b.order]) })

	menu := []*node{s.body()}
	for _, n := range candidates {
		var missing []*node
		for ; !slices.Contains(menu, n) && len(menu)+len(missing) <= menuSize; n = n.parent {
			missing = append(missing, n)
		}
		if len(menu)+len(missing) > menuSize {
			break
		}
		menu = append(menu, missing...)
	}
	slices.SortFunc(menu, func(a, b *node) int { return cmp.Compare(a.order, b.order) })
	return menu
}

// Features tells a model what geometry knows: a line for each mark of the plan that [Read] made, and an indented one
// for each of its strokes. Strokes go by their indexes, and boxes by their keys in [Menu].
func Features(sketch page.Sketch, plan page.Plan) []string {
	s := newScene(sketch)
	menu := s.menu(sketch.Strokes)
	var lines []string
	for _, m := range plan.Marks {
		lines = append(lines, fmt.Sprintf("%s (confidence %.2f), %.0f×%.0f px, in %s", m.Shape, m.Confidence, m.Rect.Width, m.Rect.Height,
			innermost(menu, rectCenter(m.Rect)).Key))
		for _, i := range m.Strokes {
			if i >= 0 && i < len(sketch.Strokes) {
				lines = append(lines, fmt.Sprintf("  stroke %d: %s", i, strokeFeatures(sketch.Strokes[i], menu, Shape(m.Shape) == Writing)))
			}
		}
	}
	return lines
}

func strokeFeatures(stroke page.Stroke, menu []*node, written bool) string {
	t := newTrace(pathOf(stroke))
	facts := []string{fmt.Sprintf("%.0f×%.0f px", t.bounds.Width, t.bounds.Height)}
	if stroke.Color != "" {
		facts = append(facts, fmt.Sprintf("colour %.40q", stroke.Color))
	}
	if written { // what a letter happens to touch would only mislead
		return strings.Join(facts, ", ")
	}
	found := recognize(t)
	facts = append(facts, fmt.Sprintf("alone %s (%.2f), closedness %.2f, %d corners", found.shape, found.confidence(), t.closedness(), t.corners(50)))
	var enclosed, crossed []*node
	for _, n := range menu[1:] {
		on := func(p vec) bool { return rectHolds(n.seen, p) }
		switch {
		case !n.visible:
		case t.closedness() > 0.5 && t.hull.surrounds(rectCenter(n.seen)) && rectShare(n.seen, t.bounds) >= wellCovered:
			enclosed = append(enclosed, n)
		case (n.isContent() || n.isSurface() && rectShare(rectGrown(t.bounds, 1), n.seen) < 1) && slices.ContainsFunc(t.points, on):
			crossed = append(crossed, n)
		}
	}
	if len(enclosed) > 0 {
		facts = append(facts, "encloses "+strings.Join(keys(outermost(enclosed)), " "))
	}
	if len(crossed) > 0 {
		facts = append(facts, "crosses "+strings.Join(keys(crossed), " "))
	}
	end := t.points.last()
	if found.shape == Arrow {
		end = found.tip
	}
	facts = append(facts, "starts on "+innermost(menu, t.points.first()).Key, "ends on "+innermost(menu, end).Key)
	return strings.Join(facts, ", ")
}

// innermost is the last of a menu that is under a point, or the body.
func innermost(menu []*node, point vec) *node {
	for _, n := range slices.Backward(menu) {
		if rectHolds(n.Rect, point) {
			return n
		}
	}
	return menu[0]
}
