package ink

import (
	"math"
	"slices"
	"strings"

	"s2c/internal/page"
)

// slot is a place for a new element: beside the one to copy.
type slot struct {
	model *node
	place page.Place
	// distance is from the caret's tip.
	distance float64
}

// slotAt finds the gap between siblings that a caret points at. The slot has no model if that is in doubt.
func (s *scene) slotAt(caret *mark) slot {
	if s.isBetweenWords(caret.tip) {
		return slot{}
	}
	best, second := slot{distance: math.Inf(1)}, math.Inf(1)
	consider := func(model *node, place page.Place, gap page.Rect, penalty float64) {
		off := rectOverlap(gap, rectAt(caret.tip))
		if model.flow().x != 0 { // a caret stands under the row that it points into
			off.y /= 2
		}
		distance := vec{min(0, off.x), min(0, off.y)}.length() + penalty
		if distance < best.distance {
			best, second = slot{model, place, distance}, best.distance
		} else {
			second = min(second, distance)
		}
	}
	near := rectGrown(caret.bounds, 2*snap)
	for i := range s.nodes {
		siblings := s.nodes[i].children
		if len(siblings) < 2 || !rectsMeet(s.nodes[i].seen, near) || siblings[0].isCell() {
			continue
		}
		for i, b := range siblings[1:] {
			a := siblings[i]
			if !rectsMeet(rectUnion(a.Rect, b.Rect), near) {
				continue
			}
			if model, place := modelBetween(a, b); model != nil {
				consider(model, place, gapBetween(a, b), 0)
			}
		}
		// The ends of a list give way to a gap that is as near.
		const endPenalty = 5
		if last := siblings[len(siblings)-1]; last.isRepeated() {
			consider(last, page.After, beyond(last.seen, last.flow()), endPenalty)
		}
		if first := siblings[0]; first.isRepeated() {
			consider(first, page.Before, beyond(first.seen, first.flow().scale(-1)), endPenalty)
		}
	}
	if best.distance > snap/2 || second-best.distance < 3 {
		return slot{}
	}
	return best
}

func (s *scene) isBetweenWords(tip vec) bool {
	n := s.at(tip)
	return strings.Contains(n.Text, " ") && slices.ContainsFunc(n.Lines, func(line page.Rect) bool {
		return rectHolds(rectGrown(line, -2), tip) && math.Abs(tip.x-rectCenter(line).x) < (line.Width-line.Height)/2
	})
}

// modelBetween chooses which of two neighbours to copy: the ordinary one, and not, say, the link to the current page.
func modelBetween(a, b *node) (*node, page.Place) {
	switch {
	case alike(a, b), a.isRepeated():
		return a, page.After
	case b.isRepeated():
		return b, page.Before
	case a.Tag == b.Tag && a.isControl():
		return a, page.After
	}
	return nil, ""
}

// gapBetween is the space between two neighbours.
func gapBetween(a, b *node) page.Rect {
	flow, overlap, both := direction(a.Rect, b.Rect), rectOverlap(a.seen, b.seen), rectUnion(a.seen, b.seen)
	switch {
	case flow.x != 0:
		both.X, both.Width = max(a.seen.X, b.seen.X)+min(0, overlap.x), max(0, -overlap.x)
	case a.flow().x != 0: // a row wraps here
		return beyond(a.seen, a.flow())
	default:
		both = rectUnion(a.Rect, b.Rect)
		both.Y, both.Height = max(a.seen.Y, b.seen.Y)+min(0, overlap.y), max(0, -overlap.y)
	}
	return both
}

// beyond is the strip next to a rectangle in a direction along one of the page's axes.
func beyond(r page.Rect, towards vec) page.Rect {
	const depth = snap
	switch {
	case towards.x > 0:
		r.X, r.Width = r.X+r.Width, depth
	case towards.x < 0:
		r.X, r.Width = r.X-depth, depth
	case towards.y < 0:
		r.Y, r.Height = r.Y-depth/2, depth/2
	default:
		r.Y, r.Height = r.Y+r.Height, depth/2
	}
	return r
}
