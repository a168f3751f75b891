package ink

import (
	"slices"

	"s2c/internal/page"
)

// Ink means an element that it covers well, and not one that it grazes. What lies between is in doubt.
const (
	wellCovered = 0.6
	grazed      = 0.35
)

// cover finds the elements that a ring or a scribble picks out: the outermost that it covers well.
type cover struct {
	*scene
	// bounds is around the ink, aim is the rectangle that it would fit best, and reach the largest that it may stand for.
	bounds, aim, reach page.Rect
	// share says how much of a surface or a text the ink covers.
	share func(r page.Rect, text bool) float64
	// deleting takes a surface for covered if all that it holds is, but never a list for its items.
	deleting bool
	// doubt is set when something is half covered.
	doubt bool
}

// ringed is what a ring or a box goes round. It is not sure if the ink cuts through something.
func (s *scene) ringed(m *mark) (nodes []*node, sure bool) {
	hull := m.points().hull()
	// A ring passes outside the corners of what it means, so that is smaller than its bounds.
	aim := rectGrown(m.bounds, -0.1*min(m.bounds.Width, m.bounds.Height))
	c := cover{scene: s, bounds: m.bounds, aim: aim, reach: m.bounds, share: func(r page.Rect, _ bool) float64 {
		if rectShare(r, m.bounds) < grazed {
			return 0
		}
		const grid = 6
		inside := 0.0
		for i := range grid * grid {
			if hull.surrounds(vec{r.X + r.Width*(float64(i%grid)+0.5)/grid, r.Y + r.Height*(float64(i/grid)+0.5)/grid}) {
				inside++
			}
		}
		return inside / (grid * grid)
	}}
	nodes = c.among(s.body().children)
	if len(nodes) == 0 {
		return nil, !c.doubt
	}
	// A ring around one word of a text may also catch an icon at its edge.
	centred := rectGap(seenAround(nodes), rectAt(rectCenter(m.bounds))) <= 0.15*rectDiagonal(m.bounds)
	return nodes, !c.doubt && centred
}

// scribbled is what a scribble covers, or nothing if that is in doubt.
func (s *scene) scribbled(m *mark) []*node {
	b := m.bounds
	reach := page.Rect{X: b.X - b.Width/8, Y: b.Y - b.Height/8, Width: 1.25 * b.Width, Height: 1.25 * b.Height}
	c := cover{scene: s, bounds: b, aim: b, reach: reach, deleting: true, share: func(r page.Rect, text bool) float64 {
		overlap := rectOverlap(r, m.bounds)
		wide, high := ratio(max(0, overlap.x), r.Width), ratio(max(0, overlap.y), r.Height)
		// People strike out words from end to end, but stay inside the edges of a surface.
		if text {
			return wide * min(1, 1.6*high)
		}
		return min(1, 1.25*wide) * min(1, 1.25*high)
	}}
	nodes := c.among(s.body().children)
	if len(nodes) == 0 || c.doubt {
		return nil
	}
	// Most of the ink must be on them: a wide scribble does not mean the small icon that it passes over.
	seen := seenAround(nodes)
	if overlap := rectOverlap(seen, m.bounds); overlap.x < 0.5*m.bounds.Width || overlap.y < 0.3*m.bounds.Height {
		return nil
	}
	if rectShare(s.view, seen) > wellCovered { // that is the page
		return nil
	}
	return nodes
}

func (c *cover) among(nodes []*node) []*node {
	var found []*node
	for _, n := range nodes {
		if rectsMeet(n.seen, c.bounds) {
			found = append(found, c.within(n)...)
		}
	}
	return found
}

func (c *cover) within(n *node) []*node {
	share := c.share(n.seen, !n.isSurface())
	if n.hasText() || len(n.children) == 0 {
		return c.content(n, share)
	}
	earlierDoubt := c.doubt
	inner := c.among(n.children)
	all := slices.Equal(inner, n.children)
	switch {
	case c.isPage(n):
		c.doubt = c.doubt || all && len(inner) > 1 && share >= wellCovered
		return inner
	case !n.isSurface():
		// A bare wrapper stands for its children when they are all meant. A ring cuts the corners of a wide one, and a
		// scribble stops short of its ends.
		all = all || share >= wellCovered && c.reaches(n) && (len(inner) == 0 || c.fit(n.seen) > 0.95*c.fit(seenAround(inner)))
		if all && c.inView(n) && (!c.deleting || n.isUnit()) {
			c.doubt = earlierDoubt
			return []*node{n}
		}
		c.doubt = c.doubt || share >= wellCovered && len(inner) == 0
		return inner
	case len(inner) > 0 && !slices.ContainsFunc(inner, func(i *node) bool { return !i.isSurface() }) && c.fit(seenAround(inner)) > c.fit(n.seen):
		return inner
	case share >= wellCovered && !c.leavesOut(n), share >= grazed && all && (c.deleting || len(inner) == 1 && n.isControl()):
		c.doubt = earlierDoubt
		return []*node{n}
	case share >= grazed && (len(inner) == 0 || all && len(inner) > 1),
		share >= wellCovered && c.deleting && len(inner) > 1 && !alike(inner[0], inner[1]):
		c.doubt = true
	}
	return inner
}

// reaches reports whether all that a node shows is within the ink's reach.
func (c *cover) reaches(n *node) bool {
	if n.isSurface() || n.hasText() {
		return rectShare(n.seen, c.reach) >= wellCovered
	}
	return !slices.ContainsFunc(n.children, func(child *node) bool { return !c.reaches(child) })
}

// fit is what the ink's aim and a rectangle share, as a share of both together.
func (c *cover) fit(r page.Rect) float64 {
	shared := rectShare(r, c.aim) * rectArea(r)
	return ratio(shared, rectArea(r)+rectArea(c.aim)-shared)
}

// content decides on a text, a picture or a plain surface.
func (c *cover) content(n *node, share float64) []*node {
	if n.hasText() && n.isSurface() && rectShare(n.text(), n.seen) > 0 && (n.isControl() || share >= grazed) {
		share = max(share, c.share(n.text(), true))
	}
	if share >= wellCovered && !c.isPage(n) {
		return []*node{n}
	}
	inner := c.among(n.children)
	if len(inner) == 0 && (share >= grazed || n.isContent() && c.liesOn(n)) {
		c.doubt = true
	}
	return inner
}

// liesOn reports whether the ink is on a part of some content, such as one word.
func (c *cover) liesOn(n *node) bool {
	if n.hasText() {
		return rectHolds(n.text(), rectCenter(c.bounds))
	}
	return rectHolds(n.seen, rectCenter(c.bounds))
}

// leavesOut reports whether the ink spares one of a surface's items: three cards of four are not their panel.
// Cells are no items, as they go with their row.
func (c *cover) leavesOut(n *node) bool {
	return n.Tag != "tr" && slices.ContainsFunc(n.children, func(child *node) bool {
		if rectShare(child.seen, c.bounds) >= grazed {
			return !child.isSurface() && c.leavesOut(child)
		}
		return rectArea(child.seen) > 0.08*rectArea(n.seen) || child.isRepeated() && !child.hasText() || child.Tag == "li"
	})
}
