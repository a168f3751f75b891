package mirror

import (
	"maps"
	"slices"
	"sync"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/source/render"
)

// Track follows the elements of a linked view through edits to the code. What it tells never changes.
type Track struct {
	// View is the view as it is after the last edit.
	View *render.View

	previous *Track
	// step pairs the elements of previous.View with those of View. back gives the reverse, which an edit to values seldom needs.
	step map[*element.Element]*element.Element
	back func() map[*element.Element]*element.Element
	// changed and keepsPlaces are asked for by each screen that shows the view.
	changed     []*element.Element
	keepsPlaces bool
	// now and first remember what Of and Original found, so that neither goes through all the edits each time.
	now, first map[*element.Element]*element.Element
}

// NewTrack starts at a view that a screen is linked to.
func NewTrack(view *render.View) *Track { return &Track{View: view} }

// Then returns the track after an edit that may have changed anything.
func (t *Track) Then(after *render.View) *Track {
	return t.then(after, link.Follow(t.View.Root, after.Root))
}

// ThenInPlace returns the track after an edit that should have changed only values, or nil if it changed more.
func (t *Track) ThenInPlace(after *render.View) *Track {
	pairs := make(map[*element.Element]*element.Element, 1+len(t.View.Traces))
	if !Zip(t.View.Root, after.Root, func(a, b *element.Element) { pairs[a] = b }) {
		return nil
	}
	return t.then(after, pairs)
}

// ThenArranged returns the track after an edit that should have given each element the children
// that a function lists, where nil is a new one. If it did something else, it is [Track.Then].
func (t *Track) ThenArranged(after *render.View, children func(*element.Element) []*element.Element) *Track {
	pairs := make(map[*element.Element]*element.Element, 1+len(t.View.Traces))
	var zip func(a, b *element.Element) bool
	zip = func(a, b *element.Element) bool {
		if a == nil {
			return true
		}
		pairs[a] = b
		return a.Kind == b.Kind && a.Props[element.Content] == b.Props[element.Content] && slices.EqualFunc(children(a), b.Children, zip)
	}
	if !zip(t.View.Root, after.Root) {
		return t.Then(after)
	}
	return t.then(after, pairs)
}

func (t *Track) then(after *render.View, pairs map[*element.Element]*element.Element) *Track {
	pairs[t.View.Root] = after.Root
	next := &Track{View: after, previous: t, step: pairs, keepsPlaces: true}
	next.now, next.first = map[*element.Element]*element.Element{}, map[*element.Element]*element.Element{}
	next.back = sync.OnceValue(func() map[*element.Element]*element.Element {
		back := make(map[*element.Element]*element.Element, len(pairs))
		for old, now := range pairs {
			back[now] = old
		}
		return back
	})
	next.compare(t.View.Root)
	return next
}

// compare notes what the last edit did to a subtree of the view before it, and returns what became of its root.
func (t *Track) compare(before *element.Element) *element.Element {
	after := t.step[before]
	if after != nil && len(differing(before, after)) > 0 {
		t.changed = append(t.changed, before)
	}
	t.keepsPlaces = t.keepsPlaces && after != nil && after.Kind == before.Kind && len(after.Children) == len(before.Children)
	for i, child := range before.Children {
		now := t.compare(child)
		t.keepsPlaces = t.keepsPlaces && now == after.Children[i]
	}
	return after
}

// Of returns what has become of an element of any earlier view on the track; nil if it is gone.
func (t *Track) Of(old *element.Element) *element.Element {
	switch {
	case old == nil || t.shows(old):
		return old
	case t.previous == nil:
		return nil
	case t.previous.previous == nil:
		return t.step[old]
	}
	now, isKnown := t.now[old]
	if !isKnown {
		now = t.step[t.previous.Of(old)]
		t.now[old] = now
	}
	return now
}

// Original returns the element of the linked view that one of any view on the track comes from; nil for a new one.
func (t *Track) Original(e *element.Element) *element.Element {
	if t.previous == nil || e == nil {
		return e
	}
	if !t.shows(e) {
		return t.previous.Original(e)
	}
	if t.previous.previous == nil {
		return t.back()[e]
	}
	first, isKnown := t.first[e]
	if !isKnown {
		first = t.previous.Original(t.back()[e])
		t.first[e] = first
	}
	return first
}

func (t *Track) shows(e *element.Element) bool { return t.View.Traces[e] != nil || e == t.View.Root }

// Swapped returns the track with two like subtrees of View in each other's roles.
func (t *Track) Swapped(a, b *element.Element) *Track {
	pairs := maps.Clone(t.step)
	Zip(a, b, func(a, b *element.Element) {
		if old := t.back()[a]; old != nil {
			pairs[old] = b
		}
		if old := t.back()[b]; old != nil {
			pairs[old] = a
		}
	})
	return t.previous.then(t.View, pairs)
}

// Kept counts the elements that came through the last edit.
func (t *Track) Kept() int { return len(t.step) }

// Added returns the roots of the subtrees that the last edit added.
func (t *Track) Added() []*element.Element { return unpaired(t.View.Root, t.back()) }

// Removed returns the roots of the subtrees, in the view before it, that the last edit removed.
func (t *Track) Removed() []*element.Element { return unpaired(t.previous.View.Root, t.step) }

// unpaired passes through a wrapper, which holds something that stayed.
func unpaired(e *element.Element, pairs map[*element.Element]*element.Element) (roots []*element.Element) {
	whole := pairs[e] == nil
	for _, child := range e.Children {
		inner := unpaired(child, pairs)
		whole = whole && len(inner) == 1 && inner[0] == child
		roots = append(roots, inner...)
	}
	if whole {
		return []*element.Element{e}
	}
	return roots
}

// Changed yields each element that the last edit gave other properties, before and after.
func (t *Track) Changed(yield func(before, after *element.Element) bool) {
	for _, before := range t.changed {
		if !yield(before, t.step[before]) {
			return
		}
	}
}

// KeepsPlaces reports whether the last edit left every element where it was, and added none.
func (t *Track) KeepsPlaces() bool { return t.keepsPlaces }

// Zip visits two trees side by side, and reports whether they have the same shape.
func Zip(a, b *element.Element, visit func(a, b *element.Element)) bool {
	if a.Kind != b.Kind || len(a.Children) != len(b.Children) {
		return false
	}
	visit(a, b)
	for i, child := range a.Children {
		if !Zip(child, b.Children[i], visit) {
			return false
		}
	}
	return true
}

// Positions numbers the elements of a tree in document order.
func Positions(root *element.Element) map[*element.Element]int {
	positions := map[*element.Element]int{}
	for e := range root.All() {
		positions[e] = len(positions)
	}
	return positions
}

// Holds reports whether inner is outer or lies inside it.
func Holds(outer, inner *element.Element) bool {
	for inner != nil && inner != outer {
		inner = inner.Parent
	}
	return inner != nil
}
