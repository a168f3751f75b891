package link

import (
	"cmp"
	"slices"

	"s2c/internal/element"
)

// view is one rendered view. A survey says what it shares with the screen; only one that is aligned is indexed.
type view struct {
	root  *element.Element
	index int
	size  int
	// keys counts, for the wordings that the screen has too, the elements that are not yet taken.
	keys map[uint64]int
	// components are the boxes whose names share a word with a layer's.
	components []component
	// triedEnd is where the last part ends that was aligned with the view in vain. Its own parts would fare no better.
	triedEnd int
	comparer *comparer
}

type component struct {
	at    int
	names naming
}

func (a *aligner) survey(root *element.Element, index int, keys map[uint64]int) *view {
	v := &view{root: root, index: index, keys: map[uint64]int{}}
	walk(root, 0, func(e *element.Element) {
		if key := keyOf(e); key != 0 {
			if _, ok := keys[key]; ok {
				v.keys[key]++
			}
		} else if e.Source != nil && len(e.Source.Names) > 0 && v.size > 0 {
			if names := a.words.namesOf(e); names.mask != 0 {
				v.components = append(v.components, component{v.size, names})
			}
		}
		v.size++
	})
	return v
}

// open indexes a view the first time that it is needed.
func (a *aligner) open(v *view) *comparer {
	if v.comparer != nil {
		return v.comparer
	}
	c := &comparer{design: a.design, source: newTree(v.root, a.words)}
	c.steps = stepsOf(c.source)
	c.spokenDesign, c.spokenSource = v.spoken(c.design), v.spoken(c.source)
	v.comparer, c.taken = c, make([]bool, len(c.source))
	return c
}

// take keeps source node j, and the boxes around it, from other parts of the screen.
func (v *view) take(j int) {
	c := v.comparer
	if key := c.source[j].wording.key; !c.taken[j] && v.keys[key] > 0 {
		v.keys[key]--
	}
	for ; j != none && !c.taken[j]; j = c.source[j].parent {
		c.taken[j] = true
	}
}

func (v *view) spoken(t tree) []bool {
	spoken := make([]bool, len(t))
	for i := range t {
		_, spoken[i] = v.keys[t[i].wording.key]
	}
	return spoken
}

// votes weighs the wordings that the part at node i shares with a view.
func (a *aligner) votes(i int, v *view) (votes int) {
	counted := map[uint64]bool{}
	for k := i; k < a.design[i].end; k++ {
		n := &a.design[k]
		if v.keys[n.wording.key] > 0 && !counted[n.wording.key] {
			counted[n.wording.key] = true
			votes += compareWords(&n.wording, &n.wording).proof
		}
		if pin := n.forced(); pin != nil && v.holds(pin) {
			votes += pinPoints
		}
	}
	return votes
}

func (v *view) holds(pin *Pin) (found bool) {
	walk(v.root, 0, func(e *element.Element) { found = found || pin.names(e) })
	return found
}

// candidate is a part of a view that a part of the screen may stand for.
type candidate struct {
	view        *view
	root, votes int
	// isComponent is true when the layer is named after what lies at root.
	isComponent bool
}

func (a *aligner) candidates(i int) []candidate {
	n := &a.design[i]
	// Only a specimen stands for a component itself. A button on a page, never built, does not.
	isSpecimen := n.Reusable || i < a.shelfEnd && n.Origins == nil
	var pages, components []candidate
	for _, v := range a.views {
		if pin := n.forced(); pin != nil && !v.holds(pin) {
			continue
		}
		// Sample data shares few words with its page, so the first view is always tried, and any
		// other that is not so much larger than the screen as to have a word of it by chance.
		votes := a.votes(i, v)
		if votes >= soundProof && i >= v.triedEnd || i == 0 && (v.index == 0 || votes > 0 && v.size < 12*len(a.design)) {
			pages = append(pages, candidate{view: v, votes: votes})
		}
		if n.Kind == element.KindBox && (isSpecimen || i == 0 && isProper(n.Name) && votes < 3*soundProof) {
			components = v.appendNamesakes(components, n)
		}
	}
	if components != nil && isSpecimen {
		return foremost(components)
	}
	return append(foremost(pages), foremost(components)...)
}

// appendNamesakes appends the components that a frame is named after.
func (v *view) appendNamesakes(list []candidate, frame *node) []candidate {
	for _, c := range v.components {
		switch r := frame.names.resemblance(&c.names); {
		case c.at == 1 && c.names.variant() != "":
			if c.names.variant() == frame.Name {
				list = append(list, candidate{v, c.at, 300, true})
			}
		case !r.ofComponent():
		case c.at == 1: // a view of the component alone shows it as it is defined
			list = append(list, candidate{v, c.at, 2 * r.percent, true})
		case r.name.size > 1: // one use of a Button says too little about which is meant
			list = append(list, candidate{v, c.at, r.percent, true})
		}
	}
	return list
}

// foremost returns the few candidates that come close to the one with most votes.
func foremost(list []candidate) []candidate {
	slices.SortStableFunc(list, func(x, y candidate) int { return cmp.Compare(y.votes, x.votes) })
	for k, c := range list {
		if k == mostViews || c.votes*4 < list[0].votes*3 {
			return list[:k]
		}
	}
	return list
}
