package link

import (
	"math"

	"s2c/internal/element"
)

const (
	none = -1
	// deepest bounds recursion; what lies below it is not linked.
	deepest = 200
	// unbounded is how many marks a list or an open element may show.
	unbounded = math.MaxInt32
)

// tree is an element tree in document order, so that a subtree is a range of indexes.
type tree []node

// node is an element with all that comparing it needs, worked out once.
type node struct {
	*element.Element
	parent, end int
	// next is where an alignment goes on after this node. again is where it does when the
	// design shows another row: back at the start of a list's template, or else at next.
	next, again int
	// template is the closest repeated node at or above this one.
	template int
	// fewest and most count the marks that it shows: texts, icons and painted shapes.
	fewest, most int
	shown        int // children that are not hidden
	// premise is what it costs to assume that it shows, and toll to link its children but not itself.
	// Without them, nodes that merely could be samples would scatter over a view for small gains.
	premise, toll int32

	hidden, optional, repeated bool
	// recurs is true for a design node that is followed by another like it.
	recurs bool
	// lists is true for a design frame with such a child.
	lists bool

	wording wording
	datum   datum
	look    look
	names   naming
	pins    []Pin
}

func newTree(root *element.Element, words *vocabulary) tree {
	size := 0
	walk(root, 0, func(*element.Element) { size++ })
	t := make(tree, 0, size)
	t.add(root, none, 0, words)
	for i := 1; i < len(t); i++ {
		// A row may be drawn as no more than the one thing that its template holds.
		if parent := &t[t[i].parent]; parent.shown == 1 && parent.again < parent.end {
			t[i].again = parent.again
		}
	}
	return t
}

func walk(e *element.Element, depth int, visit func(*element.Element)) {
	visit(e)
	if depth < deepest {
		for _, child := range e.Children {
			walk(child, depth+1, visit)
		}
	}
}

func (t *tree) add(e *element.Element, parent, depth int, words *vocabulary) {
	i := len(*t)
	*t = append(*t, node{Element: e, parent: parent, template: none})
	n := &(*t)[i] // stays put: the capacity is exact
	n.hidden = e.Props[element.Visible].Text == "false"
	if parent != none {
		n.template = (*t)[parent].template
		n.hidden = n.hidden || (*t)[parent].hidden
	}
	if e.Source != nil {
		n.optional, n.repeated = e.Source.Optional, e.Source.Repeated
	}
	if n.repeated {
		n.template = i
	}
	n.wording, n.look, n.names = wordingOf(e), lookOf(e), words.namesOf(e)
	n.datum = datumOf(e, &n.wording)
	if depth < deepest {
		for _, child := range e.Children {
			t.add(child, i, depth+1, words)
		}
	}
	n.end, n.next, n.again = len(*t), len(*t), len(*t)
	t.gather(i)
}

// gather sums up the children of node i.
func (t tree) gather(i int) {
	n, list := &t[i], none
	for c := i + 1; c < n.end; c = t[c].end {
		child := &t[c]
		if child.hidden && !n.hidden {
			continue
		}
		n.shown++
		n.most = min(unbounded, n.most+child.most)
		if !child.optional {
			n.fewest += child.fewest
		}
		// Texts side by side that each depend on a condition are its arms: only one shows.
		for t.isArm(c) && child.next < n.end && t.isArm(child.next) {
			child.next, child.again = child.next+1, child.next+1
		}
		if !child.repeated {
			list = none
			continue
		}
		if list == none {
			list = c
		}
		child.again, n.most = list, unbounded
	}
	if t.isMark(i) {
		n.fewest, n.most = 1, 1
	}
	if n.look.isRule() || n.Source != nil && n.Source.Tag == "hr" {
		n.fewest = 0 // the other side often has a border instead
	}
	n.price()
	if n.Source != nil && n.Source.Open {
		n.most = unbounded
	}
	if n.Source != nil && n.Kind == element.KindBox {
		n.wording = t.sentence(i)
	}
}

func (n *node) price() {
	switch {
	case n.Kind != element.KindBox:
		return
	case n.optional:
		n.premise = int32(min(200, 15*n.fewest))
	case n.repeated:
		n.premise = int32(min(60, 10*n.fewest))
	}
	switch {
	case n.shown < 2:
	case n.Source == nil:
		n.toll = int32(min(150, 30+30*n.shown))
	case n.repeated:
		n.toll = 60
	default:
		n.toll = 10
	}
}

func (t tree) isArm(i int) bool { return t[i].optional && t[i].Kind == element.KindText && t.isLeaf(i) }

func (t tree) isLeaf(i int) bool { return t[i].end == i+1 }

// isMark reports whether node i is a leaf that draws something, unlike a spacer.
func (t tree) isMark(i int) bool {
	n := &t[i]
	return t.isLeaf(i) && (n.Kind == element.KindText || n.Kind == element.KindIcon || n.Kind == element.KindBox && n.look.painted())
}

// holds reports whether node j is node i or lies beneath it.
func (t tree) holds(i, j int) bool { return i <= j && j < t[i].end }

// isHead is false for a node that can share its parent's table: a last child, since the two
// end at the same index, unless it is a template, which an alignment may go back to.
func (t tree) isHead(i int) bool {
	return t[i].parent == none || t[i].repeated || t[t[i].parent].end != t[i].end
}

// due counts the marks that must show among the nodes from one index up to another.
func (t tree) due(from, to int) (marks int) {
	for k := from; k < to; {
		if t[k].end > to {
			k++
			continue
		}
		if !t[k].optional && !t[k].repeated && !t[k].hidden {
			marks += t[k].fewest
		}
		k = t[k].end
	}
	return marks
}

// firstLeaf returns the first leaf at or beneath node i.
func (t tree) firstLeaf(i int) *node {
	for !t.isLeaf(i) {
		i++
	}
	return &t[i]
}

// sameMarkup reports whether two rendered nodes come from the same bytes and open with the same words.
func sameMarkup(a tree, i int, b tree, j int) bool {
	x, y := a.firstLeaf(i), b.firstLeaf(j)
	return samePlace(a[i].Element, b[j].Element) && samePlace(x.Element, y.Element) && x.wording.key == y.wording.key
}

func samePlace(a, b *element.Element) bool {
	return a.Source != nil && b.Source != nil && a.Source.Start == b.Source.Start && a.Source.File == b.Source.File
}

func (t tree) lastChild(i int) int {
	if t.isLeaf(i) {
		return none
	}
	last := t[i].end - 1
	for t[last].parent != i {
		last = t[last].parent
	}
	return last
}

// forced returns the pin that says where the node is linked, or nil.
func (n *node) forced() *Pin {
	for k := range n.pins {
		if !n.pins[k].Forbid {
			return &n.pins[k]
		}
	}
	return nil
}

// isPhrase reports whether the node is a text long enough to be known by part of its words.
func (n *node) isPhrase() bool {
	const shortest = 16
	return n.Kind == element.KindText && n.wording.letters >= shortest
}
