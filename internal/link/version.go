package link

import (
	"cmp"
	"slices"

	"s2c/internal/element"
)

// version is an element as one rendering of a view has it.
type version struct {
	*element.Element
	parent, partner *version
	children        []*version
	// exact is a hash of the whole subtree. content is one of its words
	// and icons alone, and 0 when it has none.
	exact, content uint64
	sortedLeaves   []*version
}

// digests has what follows from each map of properties. Most elements share theirs, within a view and with its other versions.
type digests map[digestKey]digest

type digestKey struct {
	props uintptr
	kind  element.Kind
}

type digest struct{ props, content uint64 }

func (known digests) of(e *element.Element) digest {
	key := digestKey{e.PropsID(), e.Kind}
	d, ok := known[key]
	if !ok {
		for property, value := range e.Props {
			d.props += hashBytes(hashBytes(hashBytes(0, string(property)), value.Text), value.Ref) // a sum, in any order
		}
		d.content = keyOf(e)
		known[key] = d
	}
	return d
}

func (v *version) read(e *element.Element, parent *version, depth int, known digests) *version {
	d := known.of(e)
	v.Element, v.parent, v.content = e, parent, d.content
	v.exact = hashBytes(hashBytes(d.props, string(e.Kind)), v.tag())
	if e.Source != nil {
		for _, name := range e.Source.Names {
			v.exact = hashBytes(v.exact, name)
			if e.Props[element.Content].Text == element.Hole { // only the expression tells two holes apart
				v.content = hashBytes(v.content, name)
			}
		}
	}
	if depth == deepest {
		return v
	}
	children := make([]version, len(e.Children))
	v.children = make([]*version, len(e.Children))
	for k, child := range e.Children {
		v.children[k] = children[k].read(child, v, depth+1, known)
		v.exact = mix(v.exact, v.children[k].exact)
		if content := v.children[k].content; content != 0 {
			v.content = mix(v.content, content)
		}
	}
	return v
}

func hashBytes(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = hash*hashPrime + uint64(text[i])
	}
	return mix(hash, uint64(len(text)))
}

func exactOf(v *version) uint64   { return v.exact }
func contentOf(v *version) uint64 { return v.content }

// styleOf is a hash of a subtree's tags and styles, whatever it says.
func styleOf(v *version) uint64 {
	look := ownStyleOf(v)
	for _, child := range v.children {
		look = mix(look, styleOf(child))
	}
	return look
}

func ownStyleOf(v *version) (look uint64) {
	for property, value := range v.Props {
		if property != element.Content {
			look += hashBytes(hashBytes(0, string(property)), cmp.Or(value.Ref, value.Text)) // a token's value may change in the same edit
		}
	}
	return hashBytes(hashBytes(look, string(v.Kind)), v.tag())
}

// isBranch is false for a run of text, which is best followed through its tag.
func isBranch(v *version) bool { return v.Kind != element.KindText }

func (v *version) tag() string {
	if v.Source == nil {
		return ""
	}
	return v.Source.Tag
}

func (v *version) each(visit func(*version)) {
	visit(v)
	for _, child := range v.children {
		child.each(visit)
	}
}

// loose returns the unpaired elements beneath v that pass a test, in document order.
func (v *version) loose(wanted func(*version) bool) (list []*version) {
	v.each(func(e *version) {
		if e != v && e.partner == nil && wanted(e) {
			list = append(list, e)
		}
	})
	return list
}

func unpaired(list []*version) []*version {
	return slices.DeleteFunc(slices.Clone(list), func(v *version) bool { return v.partner != nil })
}

// throughWrappers returns v's unpaired children, and the unpaired tags up to depth levels beneath those.
func (v *version) throughWrappers(depth int) (list []*version) {
	for _, child := range unpaired(v.children) {
		list = append(list, child)
		if depth > 0 {
			list = append(list, slices.DeleteFunc(child.throughWrappers(depth-1), func(e *version) bool { return !isBranch(e) })...)
		}
	}
	return list
}

// gap is a run of unpaired siblings.
type gap struct {
	// after is the sibling before it that stayed in the same parent, if any.
	after *version
	run   []*version
}

func (v *version) gaps() []gap {
	gaps := []gap{{}}
	for _, child := range v.children {
		switch last := &gaps[len(gaps)-1]; {
		case child.partner == nil:
			last.run = append(last.run, child)
		case child.partner.parent == v.partner:
			gaps = append(gaps, gap{after: child})
		}
	}
	return gaps
}

// heir returns the unpaired element of the same sort that now holds most of v's children, or nil.
func (v *version) heir() *version {
	counts := map[*version]int{}
	for _, child := range v.children {
		if child.partner == nil {
			continue
		}
		heir := child.partner.parent
		if counts[heir]++; 2*counts[heir] >= len(v.children) && heir.partner == nil && isSameSort(v, heir) {
			return heir
		}
	}
	return nil
}

// kinship scores two elements that share at least half of their content, and is otherwise 0.
func kinship(a, b *version) int {
	if a.Kind != b.Kind {
		return 0
	}
	shared := sharedContent(a, b)
	if a.exact == b.exact {
		shared = 200
	}
	if shared < 50 {
		return 0
	}
	score := 2*shared + sharedStyle(a, b)
	if a.tag() == b.tag() {
		score += 50
	}
	// Children that stayed together tell a box from a wrapper that was put around it.
	if slices.ContainsFunc(a.children, func(child *version) bool { return child.partner != nil && child.partner.parent == b }) {
		score += 20
	}
	if len(a.children) == len(b.children) {
		score += 10
	}
	return score
}

// sharedContent returns how much of their words and icons two subtrees share, in percent.
func sharedContent(a, b *version) int {
	if a.content == 0 || b.content == 0 {
		return 0
	}
	if a.content == b.content {
		return 100
	}
	old, current := a.leaves(), b.leaves()
	if len(old) == 1 && len(current) == 1 {
		x, y := wordingOf(old[0].Element), wordingOf(current[0].Element)
		if old[0].content == current[0].content {
			return 100
		}
		return min(90, x.grams.likeness(&y.grams))
	}
	all, shared := len(old)+len(current), 0
	for len(old) > 0 && len(current) > 0 {
		switch x, y := old[0].content, current[0].content; {
		case x < y:
			old = old[1:]
		case x > y:
			current = current[1:]
		default:
			old, current, shared = old[1:], current[1:], shared+1
		}
	}
	return 200 * shared / all
}

// leaves returns the texts and icons at or beneath v, in the order of their contents.
func (v *version) leaves() []*version {
	if v.sortedLeaves == nil {
		v.each(func(e *version) {
			if len(e.children) == 0 && e.content != 0 {
				v.sortedLeaves = append(v.sortedLeaves, e)
			}
		})
		slices.SortFunc(v.sortedLeaves, func(a, b *version) int { return cmp.Compare(a.content, b.content) })
	}
	return v.sortedLeaves
}

// sharedStyle returns how many of their properties two elements share, in percent. A changed value counts half.
func sharedStyle(a, b *version) int {
	shared, all := 0, len(a.Props)+len(b.Props)
	for property, value := range a.Props {
		if other, ok := b.Props[property]; ok && other == value {
			shared += 2
		} else if ok {
			shared++
		}
	}
	if all == 0 {
		return 100
	}
	return 100 * shared / all
}

// isSameSort reports whether b, standing where a stood, is a after an edit rather than something else.
func isSameSort(a, b *version) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind != element.KindBox, a.content == b.content && (a.content != 0 || a.tag() == b.tag()):
		return true
	case a.tag() != b.tag():
		return false
	}
	sameChildren := slices.EqualFunc(a.children, b.children, func(x, y *version) bool {
		return x.Kind == y.Kind && (x.Kind != element.KindBox || x.tag() == y.tag())
	})
	style := sharedStyle(a, b)
	return sameChildren && style >= 50 || style == 100 && (len(a.Props) > 1 || len(a.children) == 0 || len(b.children) == 0) ||
		sharedContent(a, b) >= 30
}
