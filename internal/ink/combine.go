package ink

import (
	"cmp"
	"slices"

	"s2c/internal/page"
)

// withCommand adds a command, to one that does the same if there is one. Two opposite moves become a swap.
func withCommand(all []command, c command) []command {
	for i := range all {
		known := &all[i]
		opposite := c.Op == page.Move && known.Op == page.Move && c.other == known.targets[0] && known.other == c.targets[0] &&
			c.Place != page.Into && known.Place != page.Into
		same := c.Intent == known.Intent && c.Op == known.Op && c.Place == known.Place && c.Property == known.Property &&
			c.Value == known.Value && c.other == known.other && (c.Place == "" || c.targets[0] == known.targets[0])
		switch {
		case opposite:
			known.Place = page.Swap
		case same:
			known.targets = slices.Concat(known.targets, c.targets)
			slices.SortFunc(known.targets, inOrder)
			known.targets = slices.Compact(known.targets)
			if c.Op == page.Delete {
				known.targets = outermost(known.targets)
			}
		default:
			continue
		}
		known.Strokes = append(known.Strokes, c.Strokes...)
		return all
	}
	return append(all, c)
}

func inOrder(a, b *node) int { return cmp.Compare(a.order, b.order) }

// outermost drops, from nodes in document order, those that are within another.
func outermost(nodes []*node) []*node {
	kept := nodes[:1]
	for _, n := range nodes[1:] {
		if !kept[len(kept)-1].holds(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

// clash reports whether the outcome of some commands depends on their order.
func clash(all []command) bool {
	for i, a := range all {
		for j, b := range all {
			if i != j && a.disturbs(b) {
				return true
			}
		}
	}
	return false
}

func (c command) disturbs(d command) bool {
	for _, mine := range c.touched() {
		for _, theirs := range d.touched() {
			switch {
			case c.Op == page.Delete && mine.holds(theirs),
				c.Op == page.Move && d.Place != "" && mine == theirs,
				c.Op == page.SetStyle && c.Property == d.Property && mine == theirs:
				return true
			}
		}
	}
	return false
}

func (c command) touched() []*node {
	if c.other == nil {
		return c.targets
	}
	return append(slices.Clip(c.targets), c.other)
}
