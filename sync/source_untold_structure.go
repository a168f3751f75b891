package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
)

func (u untold) tellArrivalsAndDepartures(view editedView) {
	for _, added := range view.Added() {
		if hasFixedWords(added) && u.isFirst(element.Insert, added) && !isRegrouped(view.Track, added) && u.markupGrowth(view.View, added) > 0 {
			reason := "what holds " + placeInCode(added) + " has no certain link to a frame; draw it by hand"
			u.tell(view.change(added, element.Presence, element.Value{}, element.Text(string(added.Kind))), reason)
		}
	}
	for _, removed := range view.Removed() {
		if hasFixedWords(removed) && u.isFirst(element.Delete, removed) && isReallyGone(view.Track, removed) && u.markupGrowth(view.before, removed) < 0 {
			reason := placeInCode(removed) + " had no certain link; if a node stands for it, delete that by hand"
			u.tell(view.change(removed, element.Presence, element.Text(string(removed.Kind)), element.Value{}), reason)
		}
	}
}

// tellRegrouping tells of wrappers that came or went, and of unlinked elements that changed places.
func (u untold) tellRegrouping(view editedView) {
	box := element.Text(string(element.KindBox))
	for _, wrapper := range wrappersIn(view.View.Root, view.Original) {
		if at := spotOf(element.Insert, wrapper); !u.spots[at] {
			u.spots[at] = true
			u.tell(view.change(wrapper, element.Presence, element.Value{}, box), placeInCode(wrapper)+" is put around elements that were there; frame them in the design by hand")
		}
	}
	for _, wrapper := range wrappersIn(view.before.Root, view.Of) {
		if at := spotOf(element.Delete, wrapper); !u.spots[at] {
			u.spots[at] = true
			u.tell(view.change(wrapper, element.Presence, box, element.Value{}), placeInCode(wrapper)+" is gone from around elements that stay; ungroup them in the design by hand")
		}
	}
	positions := mirror.Positions(view.View.Root)
	for parent := range view.before.Root.All() {
		stayed := slices.DeleteFunc(slices.Clone(parent.Children), func(child *element.Element) bool { return view.Of(child) == nil })
		isInOrder := slices.IsSortedFunc(stayed, func(a, b *element.Element) int { return positions[view.Of(a)] - positions[view.Of(b)] })
		if now := view.Of(parent); !isInOrder && now != nil && now.Source != nil && u.isFirst(element.Move, parent) {
			u.tell(view.change(now, element.Order, element.Value{}, element.Value{}), "what moved in "+placeInCode(now)+" has no certain link; reorder the design by hand")
		}
	}
}

// wrappersIn returns the boxes that only one version has, around elements that both have, and that make a difference to the eye.
func wrappersIn(root *element.Element, other func(*element.Element) *element.Element) (wrappers []*element.Element) {
	for e := range root.All() {
		if e.Kind != element.KindBox || e.Source == nil || other(e) != nil || isForeign(e) {
			continue
		}
		isSet := func(property element.Property) bool { return e.Get(property) != element.Default(property) }
		shows := len(e.Children) > 1 || slices.ContainsFunc([]element.Property{element.Fill, element.Stroke, element.Shadow, element.Padding, element.Opacity}, isSet)
		if shows && slices.ContainsFunc(slices.Collect(e.All()), func(inner *element.Element) bool { return other(inner) != nil }) {
			wrappers = append(wrappers, e)
		}
	}
	return wrappers
}
