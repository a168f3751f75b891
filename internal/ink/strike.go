package ink

import (
	"slices"

	"s2c/internal/page"
)

// struck is the texts that a line goes through from end to end, or nothing if it goes through just a part of one.
func (s *scene) struck(m *mark) []*node {
	line := m.traces[0].body
	if m.bounds.Height > 0.35*m.bounds.Width {
		return nil
	}
	var nodes []*node
	for n := range s.all() {
		if !rectsMeet(n.seen, m.bounds) || !n.hasText() || len(nodes) > 0 && nodes[len(nodes)-1].holds(n) {
			continue
		}
		words := n.text()
		if !n.isSurface() && slices.ContainsFunc(n.children, func(child *node) bool { return !child.isIcon() }) {
			words = n.seen
		}
		switch through := throughMiddle(line, n.Lines); {
		case through < 0.15*min(words.Width, m.bounds.Width):
		case words.Height < 1.6*n.Lines[0].Height && rectOverlap(words, m.bounds).x >= 0.75*words.Width && through >= 0.5*n.text().Width:
			nodes = append(nodes, n)
		default:
			return nil
		}
	}
	if len(nodes) == 0 || rectOverlap(seenAround(nodes), m.bounds).x < 0.5*m.bounds.Width {
		return nil
	}
	return nodes
}

// throughMiddle is how far a line runs through the letters of a text. Their baseline is about 0.8 down a line's box,
// and what runs there is an underline.
func throughMiddle(line path, text []page.Rect) float64 {
	sum := 0.0
	for _, r := range text {
		band := page.Rect{X: r.X, Y: r.Y + 0.22*r.Height, Width: r.Width, Height: 0.52 * r.Height}
		for i := 1; i < len(line); i++ {
			if rectHolds(band, line[i]) {
				sum += line[i].distance(line[i-1])
			}
		}
	}
	return sum
}
