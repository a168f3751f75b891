package ink

import (
	"slices"

	"s2c/internal/page"
)

// node is a box in its tree.
type node struct {
	*page.Box
	parent   *node
	children []*node // only those that show something
	// order is its place in the document.
	order int
	// seen is where it shows something: all of a surface, or else just its text and children.
	// A heading's box is as wide as the page, but people draw around its words.
	seen    page.Rect
	visible bool
}

func (n *node) show(r page.Rect) {
	if rectArea(r) <= 1 { // such as a label for screen readers
		return
	}
	if n.visible {
		r = rectUnion(n.seen, r)
	}
	n.seen, n.visible = r, true
}

// isWhole reports whether an element is a picture or a field, whose parts are no elements to edit.
func (n *node) isWhole() bool {
	switch n.Tag {
	case "img", "svg", "canvas", "video", "iframe", "input", "select", "textarea", "hr", "progress", "meter":
		return true
	}
	return false
}

func (n *node) isControl() bool {
	return n.Tag == "button" || n.Tag == "a" || n.Tag == "input" || n.Tag == "select" || n.Tag == "textarea"
}

// isSurface reports whether the element shows its whole box.
func (n *node) isSurface() bool { return n.Filled || n.Framed || n.isWhole() }

func (n *node) hasText() bool { return len(n.Lines) > 0 }

// isContent is true for text, pictures and fields, and false for what only holds them.
func (n *node) isContent() bool { return n.hasText() || n.isWhole() }

func (n *node) isCell() bool { return n.Tag == "td" || n.Tag == "th" }

// isTablePart reports whether an element has a fixed place in a table.
func (n *node) isTablePart() bool {
	return n.isCell() || slices.Contains([]string{"table", "thead", "tbody", "tfoot", "tr"}, n.Tag)
}

// takesChildren reports whether something new can go into an element.
func (n *node) takesChildren() bool {
	for a := n; a != nil; a = a.parent {
		if a.isWhole() {
			return false
		}
	}
	return !n.isTablePart()
}

// text is around the lines that a node holds directly.
func (n *node) text() page.Rect {
	r := n.Lines[0]
	for _, line := range n.Lines[1:] {
		r = rectUnion(r, line)
	}
	return r
}

// holds reports whether other is n or within it.
func (n *node) holds(other *node) bool {
	for other != nil && other.order > n.order {
		other = other.parent
	}
	return other == n
}

// childWith is the child of n that holds a node within n.
func (n *node) childWith(inner *node) *node {
	for inner.parent != n {
		inner = inner.parent
	}
	return inner
}

// isIcon reports whether all that a node shows is a small picture.
func (n *node) isIcon() bool {
	const largest = 32
	shown := n.unwrapped()
	return (shown.Tag == "svg" || shown.Tag == "img") && max(n.seen.Width, n.seen.Height) <= largest
}

// wrapped is the element that a node's words stand for: the button or list item that holds nothing else, icons aside.
func (n *node) wrapped() *node {
	whole := n
	for inner, p := n, n.parent; p != nil && !p.hasText() && !p.isTablePart(); inner, p = p, p.parent {
		if slices.ContainsFunc(p.children, func(other *node) bool { return other != inner && (n.Text == "" || !other.isIcon()) }) {
			break
		}
		isItem := len(p.children) > 1 && !p.isSurface() && p.isRepeated()
		if isItem || slices.Contains([]string{"a", "button", "li", "p", "span", "h1", "h2", "h3", "h4", "h5", "h6"}, p.Tag) {
			whole = p
		} else if p.isSurface() {
			break
		}
	}
	return whole
}

// unwrapped is what shows in a bare wrapper that holds one thing.
func (n *node) unwrapped() *node {
	for len(n.children) == 1 && !n.isSurface() && !n.hasText() && !n.isControl() {
		n = n.children[0]
	}
	return n
}

// alike reports whether two elements are items of one kind, such as two cards.
func alike(a, b *node) bool {
	switch {
	case a.Tag != b.Tag:
		return false
	case a.Stamp != "" && a.Stamp == b.Stamp, a.Tag == "li", a.Tag == "tr":
		return true
	}
	sameHeight := min(a.Rect.Height, b.Rect.Height) > 0.8*max(a.Rect.Height, b.Rect.Height)
	return a.Classes == b.Classes && (a.Classes != "" || sameHeight && a.isSurface() == b.isSurface())
}

// arePanels reports whether two elements are surfaces of one make in a row or a column, whatever their classes.
func arePanels(a, b *node) bool {
	isNear := func(a, b float64) bool { return min(a, b) > 0.95*max(a, b) }
	return a.Tag == b.Tag && a.isSurface() && a.Filled == b.Filled && a.Framed == b.Framed &&
		(isNear(a.Rect.Width, b.Rect.Width) || isNear(a.Rect.Height, b.Rect.Height))
}

// isRepeated reports whether a node has a sibling that is alike.
func (n *node) isRepeated() bool {
	return n.parent != nil && slices.ContainsFunc(n.parent.children, func(s *node) bool { return s != n && alike(s, n) })
}

// isUnit reports whether a bare wrapper is one thing, such as a link or a heading with its subtitle, and not a list.
func (n *node) isUnit() bool {
	return n.isControl() || n.Tag == "li" || n.isRepeated() && n.Tag != "ul" && n.Tag != "ol" || len(n.children) > 1 && !n.children[0].isRepeated()
}

// flow is the direction in which n's siblings follow each other, along one of the page's axes.
func (n *node) flow() vec {
	siblings := n.parent.children
	i := slices.Index(siblings, n)
	flow := vec{0, 1}
	// In a grid, the neighbour in the same row decides.
	for j := max(i, 1); j <= i+1 && j < len(siblings); j++ {
		if flow = direction(siblings[j-1].Rect, siblings[j].Rect); flow.x != 0 {
			break
		}
	}
	return flow
}

// direction is the way from one box to the next: sideways if they share a row, or else up or down.
func direction(from, to page.Rect) vec {
	overlap, step := rectOverlap(from, to), rectCenter(to).sub(rectCenter(from))
	if overlap.y > overlap.x && overlap.y > 0 {
		return vec{step.x, 0}.unit()
	}
	return vec{0, step.y}.unit()
}

func keys(nodes []*node) []string {
	out := make([]string, len(nodes))
	for i, n := range nodes {
		out[i] = n.Key
	}
	return out
}

// seenAround is around what some nodes, at least one, show.
func seenAround(nodes []*node) page.Rect {
	r := nodes[0].seen
	for _, n := range nodes[1:] {
		r = rectUnion(r, n.seen)
	}
	return r
}
