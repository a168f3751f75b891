package sync

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/render"
	"s2c/state"
)

// An edit that shows on a linked screen and does not reach the design is reported as ignored. Nothing is
// left pending, as nobody could settle it, and the model is not asked. Edits to logic stay silent.

// editedView is a linked view that the user's edits have changed.
type editedView struct {
	*mirror.Track
	screen *mirror.Screen
	before *render.View
}

// spot is what one kind of edit did to one piece of markup, on whichever screen.
type spot struct {
	op          element.Op
	file, words string
	start       int
}

func spotOf(op element.Op, e *element.Element) spot {
	if op == element.SetText {
		op = element.SetStyle
	}
	return spot{op, e.Source.File, e.Props[element.Content].Text, e.Source.Start}
}

// step is a change of value, which an element may just have inherited.
type step struct {
	property element.Property
	from, to string
}

// untold finds those edits, and tells of each once.
type untold struct {
	*job
	spots map[spot]bool
	steps map[step]bool
}

// tellUncarried is given the edits that became changes, and those that were passed over.
func (j *job) tellUncarried(views []editedView, carried, passed []sourceEdit) {
	u := untold{j, map[spot]bool{}, map[step]bool{}}
	for _, e := range carried {
		u.cover(e)
	}
	for _, e := range passed {
		if e.Source.Source != nil && !u.spots[spotOf(e.Op(), e.Source)] {
			if reason := j.whyPassedOver(e); reason != "" {
				u.tell(e.Change, reason)
			}
		}
		u.cover(e)
	}
	for _, view := range views {
		if !j.keepsItsSheets(view.before) {
			j.tellOnce("a stylesheet of " + view.before.Target.File + " came or went, so what that restyles shows as drift")
		}
		u.tellValues(view)
		if !view.KeepsPlaces() {
			u.tellArrivalsAndDepartures(view)
			u.tellRegrouping(view)
		}
	}
}

func (u untold) cover(e sourceEdit) {
	u.steps[step{e.Property, e.From.Text, e.To.Text}] = true
	for inner := range e.Source.All() {
		if inner.Source != nil {
			u.spots[spotOf(e.Op(), inner)] = true
		}
		if e.Op() == element.SetStyle {
			break
		}
	}
}

// isFirst reports whether nothing has been carried or told of an element or its parts, and notes that it now is.
func (u untold) isFirst(op element.Op, root *element.Element) bool {
	for e := range root.All() {
		if e.Source != nil && u.spots[spotOf(op, e)] {
			return false
		}
	}
	u.spots[spotOf(op, root)] = true
	return true
}

func (u untold) tell(change element.Change, reason string) {
	u.settle(&task{Pending: state.Pending{Change: change, Side: state.Code}, err: needless(reason)})
}

func (v editedView) change(source *element.Element, property element.Property, from, to element.Value) element.Change {
	return element.Change{Key: element.Key{Property: property}, Subject: v.screen.Design.Label() + " › " + mirror.Label(source), From: from, To: to}
}

func placeInCode(e *element.Element) string {
	return fmt.Sprintf("%s:%d", e.Source.File, e.Source.Line)
}

// whyPassedOver returns why an edit to linked source calls for a person, or "" if it is logic or the design has it.
func (j *job) whyPassedOver(e sourceEdit) string {
	track := j.userTrack(e.view)
	switch e.Op() {
	case element.Delete:
		if isReallyGone(track, e.Source) && j.markupGrowth(e.view, e.Source) >= 0 && !j.showsElsewhere(e) {
			return "it no longer shows, but its markup at " + placeInCode(e.Source) + " is not deleted; delete that, or the node"
		}
	case element.Insert:
		switch {
		case !hasFixedWords(e.Source) || j.isDecoration(track.View, e.Source) || isRegrouped(track, e.Source):
		case showsAtTimes(e.Source):
			if j.markupGrowth(track.View, e.Source) > 0 {
				return placeInCode(e.Source) + " shows only under a condition or for run-time data; draw it by hand if this screen should show it"
			}
		case j.markupGrowth(track.View, e.Source) <= 0 && !j.wasDrawnAllAlong(e):
			return placeInCode(e.Source) + " shows now, but its markup is not new; draw it by hand"
		}
	default:
		isLogic := !isPlainEdit(e.Property, e.From, e.To) || j.stylesAtRunTime(e.view, e.Source, e.Property)
		if !isLogic && j.keepsItsSheets(e.view) && !mirror.Agree(e.Property, e.Link.Design.Get(e.Property), e.To) {
			return "it is not certain what " + placeInCode(e.Source) + " now means for this node; change the design by hand"
		}
	}
	return ""
}

func hasFixedWords(e *element.Element) bool {
	return strings.ContainsFunc(mirror.Words(e), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// isPlainEdit is false where a value has become, or ceased to be, a run-time one, and for a size that follows from a layout.
func isPlainEdit(property element.Property, from, to element.Value) bool {
	if property == element.Width || property == element.Height {
		return from.Type == element.TypeNumber || to.Type == element.TypeNumber
	}
	return from.Type != element.TypeOpaque && to.Type != element.TypeOpaque && strings.Count(from.Text, element.Hole) == strings.Count(to.Text, element.Hole)
}

func notLinked(e *element.Element) string {
	return fmt.Sprintf("%[1]s has no certain link; if a node stands for it, run `s2c link NODE --pin %[1]s`", placeInCode(e))
}

func (u untold) tellValues(view editedView) {
	read := mirror.Variables(u.variableOf).Read
	for before, after := range view.Changed {
		if before.Source == nil || after.Source == nil || u.spots[spotOf(element.SetStyle, before)] {
			continue
		}
		for _, property := range differingProperties(before, after) {
			from, to := read(before, property), read(after, property)
			made := step{property, from.Text, to.Text}
			isEcho := u.steps[made] && (property == element.Content || tagText(view.before, before) == tagText(view.View, after))
			if isEcho {
				break
			}
			if from != to && isPlainEdit(property, from, to) && (property == element.Content || u.keepsItsSheets(view.before) && !u.stylesAtRunTime(view.before, before, property)) {
				u.spots[spotOf(element.SetStyle, before)], u.steps[made] = true, true
				u.tell(view.change(after, property, from, to), notLinked(after))
				break
			}
		}
	}
}

// tagText returns that of an element, or of the tag around a text.
func tagText(view *render.View, e *element.Element) string {
	if e.Kind == element.KindText {
		e = e.Parent
	}
	trace := view.Traces[e]
	if trace == nil || trace.Markup == nil {
		return ""
	}
	return string(trace.File.Text[trace.Markup.Start:max(trace.Markup.Start, trace.Markup.AttrsEnd)])
}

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
