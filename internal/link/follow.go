package link

import (
	"slices"

	"s2c/internal/element"
)

// Follow pairs the elements of one view before and after an edit to its code, from old to new.
// What it leaves out was deleted or inserted, or is too unclear to tell. Positions in the
// files play no part, so that reformatting or extracting a component changes nothing.
func Follow(before, after *element.Element) map[*element.Element]*element.Element {
	f := follower{pairs: map[*element.Element]*element.Element{}}
	known := digests{}
	old, current := new(version).read(before, nil, 0, known), new(version).read(after, nil, 0, known)
	if old.exact != current.exact {
		f.pairUnique(old.loose(isBranch), current.loose(isBranch), exactOf)
		f.pairHeirs(old, func(v, heir *version) bool { return v.tag() == heir.tag() && sharedStyle(v, heir) == 100 })
	}
	f.pair(old, current)
	f.pairStrays(old, current)
	return f.pairs
}

type follower struct {
	pairs map[*element.Element]*element.Element
}

// pair pairs two elements, and then what lies beneath them.
func (f *follower) pair(old, current *version) {
	old.partner, current.partner = current, old
	f.pairs[old.Element] = current.Element
	f.descend(old, current)
}

// pairUnique pairs the subtrees whose key occurs once on each side, outermost first.
func (f *follower) pairUnique(old, current []*version, key func(*version) uint64) {
	type tally struct {
		old, current int
		last         *version
	}
	tallies := make(map[uint64]tally, len(old))
	for _, v := range old {
		tallies[key(v)] = tally{old: tallies[key(v)].old + 1}
	}
	for _, v := range current {
		t := tallies[key(v)]
		tallies[key(v)] = tally{t.old, t.current + 1, v}
	}
	for _, v := range old {
		if t := tallies[key(v)]; key(v) != 0 && t.old == 1 && t.current == 1 && v.partner == nil && t.last.partner == nil {
			f.pair(v, t.last)
		}
	}
}

// descend pairs what lies beneath two paired elements, from the surest means to the least sure.
func (f *follower) descend(old, current *version) {
	if len(old.children) == len(current.children) {
		for k, child := range old.children {
			if other := current.children[k]; child.exact == other.exact && child.partner == nil && other.partner == nil {
				f.pair(child, other)
			}
		}
	}
	if old.exact == current.exact {
		return
	}
	f.pairIdentical(old, current)
	f.pairAlike(old, current)
	f.pairInPlace(old, current)
}

// pairIdentical pairs equal siblings: first those that also kept a neighbour, then the others in their order.
func (f *follower) pairIdentical(old, current *version) {
	for _, side := range []int{-1, 1, 0} {
		key := func(siblings []*version, at int) [2]uint64 {
			if at+side < 0 || at+side >= len(siblings) {
				return [2]uint64{siblings[at].exact}
			}
			return [2]uint64{siblings[at].exact, siblings[at+side].exact}
		}
		waiting := map[[2]uint64][]*version{}
		for at, v := range current.children {
			if v.partner == nil {
				waiting[key(current.children, at)] = append(waiting[key(current.children, at)], v)
			}
		}
		for at, v := range old.children {
			if queue := waiting[key(old.children, at)]; len(queue) > 0 && v.partner == nil {
				waiting[key(old.children, at)] = queue[1:]
				f.pair(v, queue[0])
			}
		}
	}
}

const (
	// mostCompared bounds the pairs of changed siblings that are compared one by one.
	mostCompared = 10_000
	// wrapperDepth is how many new or removed wrappers an element is followed through.
	wrapperDepth = 2
)

// pairAlike pairs the changed children that kept most of their content, when each is the other's only best match.
func (f *follower) pairAlike(oldParent, currentParent *version) {
	old, current := oldParent.throughWrappers(wrapperDepth), currentParent.throughWrappers(wrapperDepth)
	if len(old)*len(current) > mostCompared {
		f.pairUnique(unpaired(oldParent.children), unpaired(currentParent.children), contentOf)
		return
	}
	oldBest, currentBest := make([]favourite, len(old)), make([]favourite, len(current))
	for x, a := range old {
		for y, b := range current {
			if a.parent == oldParent || b.parent == currentParent {
				score := kinship(a, b)
				oldBest[x].consider(y, score)
				currentBest[y].consider(x, score)
			}
		}
	}
	for x, best := range oldBest {
		if !best.clear || !currentBest[best.index].clear || currentBest[best.index].index != x {
			continue
		}
		if a, b := old[x], current[best.index]; a.partner == nil && b.partner == nil {
			f.pair(a, b)
		}
	}
}

// favourite is the best candidate so far; it is clear while no other scores as much.
type favourite struct {
	index, score int
	clear        bool
}

func (f *favourite) consider(index, score int) {
	if score > f.score {
		*f = favourite{index, score, true}
	} else if score == f.score {
		f.clear = false
	}
}

// pairInPlace pairs the children that were edited where they stand: those between the
// same paired neighbours, as many on each side, that are still the same sort of element. Where a
// neighbour came or went in the same edit, one that was only reworded is known by its style.
func (f *follower) pairInPlace(old, current *version) {
	gaps := map[*version][]*version{}
	for _, g := range current.gaps() {
		gaps[g.after] = g.run
	}
	for _, edited := range old.gaps() {
		others := gaps[nil]
		if edited.after != nil {
			others = gaps[edited.after.partner]
		}
		for k := 0; k < len(edited.run) && len(edited.run) == len(others); k++ {
			if isSameSort(edited.run[k], others[k]) {
				f.pair(edited.run[k], others[k])
			}
		}
		f.pairUnique(unpaired(edited.run), unpaired(others), styleOf)
		f.pairUnique(refilled(edited.run, others), refilled(others, edited.run), ownStyleOf)
	}
}

// refilled returns the unpaired boxes with a style of their own that have a child in common with one of some others.
func refilled(run, others []*version) []*version {
	return slices.DeleteFunc(unpaired(run), func(v *version) bool {
		stayed := func(child *version) bool {
			return child.partner != nil && slices.Contains(others, child.partner.parent)
		}
		return len(v.Props) <= 1 || !slices.ContainsFunc(v.children, stayed)
	})
}

// pairHeirs pairs, innermost first, the boxes that hold the same children and pass a test.
func (f *follower) pairHeirs(old *version, fit func(v, heir *version) bool) {
	for _, v := range slices.Backward(old.loose(isBranch)) {
		if heir := v.heir(); v.partner == nil && heir != nil && heir.heir() == v && fit(v, heir) {
			f.pair(v, heir)
		}
	}
}

// pairStrays pairs what both moved and changed: by its words, or by where its children went.
func (f *follower) pairStrays(old, current *version) {
	f.pairUnique(old.loose(isBranch), current.loose(isBranch), contentOf)
	f.pairHeirs(old, func(_, _ *version) bool { return true })
	isRun := func(v *version) bool { return !isBranch(v) }
	f.pairUnique(old.loose(isRun), current.loose(isRun), contentOf)
}
