package sync

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/render"
	"s2c/state"
)

// A view also changes when the code is only refactored, or half way through a rename, as the
// renderer then sees more or less of it. So what would take from the design or add to it needs
// evidence in the edit itself.

// markupGrowth returns how often more the changed files spell an element after the edit than before:
// its own markup, a text, its data entry or a call that leads to it, whichever differs first. It is 0 where
// no tag or word came or went with that, as when a box has only been given other children.
func (j *job) markupGrowth(view *render.View, e *element.Element) int {
	before, after := j.changedText(j.base), j.changedText(j.saved.base)
	growthOf := func(text []byte) int {
		if spelling := withoutSpace(text); len(spelling) > 0 {
			return bytes.Count(after, spelling) - bytes.Count(before, spelling)
		}
		return 0
	}
	own, texts, tags := spellings(view, e)
	for _, text := range slices.Concat([][]byte{own}, texts) {
		if growth := growthOf(text); growth != 0 {
			if slices.ContainsFunc(slices.Concat(texts, tags), func(piece []byte) bool { return growthOf(piece)*growth > 0 }) {
				return growth
			}
			break
		}
	}
	return 0
}

// spellings returns an element's whole markup; its texts, data entries and calls; and the tags that open it and its parts.
func spellings(view *render.View, e *element.Element) (own []byte, texts, tags [][]byte) {
	for inner := range e.All() {
		trace := view.Traces[inner]
		if trace == nil || trace.File == nil {
			continue
		}
		whole := trace.File.Text[inner.Source.Start:inner.Source.End]
		if inner == e {
			own = whole
		}
		if inner.Kind == element.KindText {
			texts = append(texts, whole)
		} else {
			tags = append(tags, []byte(tagText(view, inner)))
		}
	}
	if trace := view.Traces[e]; trace != nil {
		for _, entry := range trace.Entries {
			texts = append(texts, entry.Item.Of(entry.File.Text))
		}
		for _, call := range trace.Calls {
			if call.File != nil {
				texts = append(texts, upToAttrsEnd(call.File, call.Markup))
			}
		}
	}
	return own, texts, tags
}

func (j *job) changedText(base *state.Base) []byte {
	all, known := j.changedTexts[base]
	if known {
		return all
	}
	for _, path := range j.changed {
		if text, err := j.stored(base)(path); err == nil && isSource(path) {
			all = append(all, withoutSpace(text)...)
		}
	}
	j.changedTexts[base] = all
	return all
}

func withoutSpace(text []byte) []byte {
	return bytes.Join(bytes.FieldsFunc(text, unicode.IsSpace), nil)
}

// showsElsewhere reports whether a node that left its view is still rendered, as when a header moves into a layout.
func (j *job) showsElsewhere(e sourceEdit) bool {
	words := mirror.Words(e.Source)
	if words == "" || !j.isStillMentioned(e) {
		return false
	}
	l := j.link(e.screen.Design, j.codeAsSaved()).Certain(e.Node)
	if l == nil || mirror.Words(l.Source) != words {
		return false
	}
	return len(e.screen.Shows(j.userTrack(e.view).Original(l.Source))) == 0 // and not a neighbour that says the same
}

// isStillMentioned is false only for plain text that has left the changed files, which saves linking again.
func (j *job) isStillMentioned(e sourceEdit) bool {
	after := j.changedText(j.saved.base)
	for inner := range e.Source.All() {
		isEdited := slices.Contains(j.changed, inner.Source.File)
		if trace := e.view.Traces[inner]; !isEdited || inner.Kind == element.KindIcon ||
			inner.Kind == element.KindText && bytes.Contains(after, withoutSpace(trace.File.Text[inner.Source.Start:inner.Source.End])) {
			return true
		}
	}
	return false
}

// wasDrawnAllAlong reports whether what appeared in a view stands for nodes that had lost their source, or never had one.
func (j *job) wasDrawnAllAlong(e sourceEdit) bool {
	track, texts, drawn := j.userTrack(e.view), 0, 0
	// Linking again is dear, and can only find a node that says some of these words.
	words := mirror.Words(e.Source)
	saysSome := func(node *element.Element) bool {
		return node.Kind == element.KindText && strings.Contains(words, mirror.Words(node))
	}
	if !slices.ContainsFunc(slices.Collect(e.screen.Design.All()), saysSome) {
		return false
	}
	again := j.link(e.screen.Design, j.codeAsSaved())
	for inner := range e.Source.All() {
		if inner.Kind != element.KindText {
			continue
		}
		texts++
		for _, l := range again.Shows(inner) {
			if old := e.screen.Certain(l.Design.ID); mirror.Words(l.Design) == mirror.Words(inner) && (old == nil || track.Of(old.Source) == nil && !j.wasRemoved(e, old.Source)) {
				drawn++
			}
		}
	}
	return 2*drawn > texts
}

// wasRemoved reports whether the edit really took out the markup of a linked element.
func (j *job) wasRemoved(e sourceEdit, source *element.Element) bool {
	return e.view.Traces[source] != nil && j.markupGrowth(e.view, source) < 0
}

// showsAtTimes is true for a state or a width that a screen need not show.
func showsAtTimes(e *element.Element) bool {
	return e.Source.Optional || e.Source.Repeated || e.Get(element.Visible).Text == "false"
}

// isReallyGone is false for an element that left its view while its place still shows the like.
func isReallyGone(track *mirror.Track, removed *element.Element) bool {
	return !keepsItsTag(track, removed) && !isRegrouped(track, removed) && !becameRunTime(track, removed)
}

// keepsItsTag reports whether a text went and left its tag empty, as it does while it is retyped or its prop is renamed.
func keepsItsTag(track *mirror.Track, removed *element.Element) bool {
	tag := track.Of(removed.Parent)
	return removed.Kind == element.KindText && tag != nil && len(tag.Children) == 0
}

// isRegrouped reports whether the place of an added or removed element still says the same, as when a word is emphasised.
func isRegrouped(track *mirror.Track, e *element.Element) bool {
	for up := e.Parent; up != nil && mirror.Words(e) != ""; up = up.Parent {
		if old, now := track.Original(up), track.Of(up); old != nil && now != nil {
			return mirror.Words(old) == mirror.Words(now)
		}
	}
	return false
}

// becameRunTime reports whether what stood around a removed element now holds data or markup that cannot be followed.
func becameRunTime(track *mirror.Track, removed *element.Element) bool {
	old := removed
	for track.Of(old) == nil {
		old = old.Parent
	}
	isOpen := func(e *element.Element) bool { return e.Source != nil && e.Source.Open }
	if isOpen(track.Of(old)) && !isOpen(old) {
		return true
	}
	for _, added := range track.Added() {
		for e := range added.All() {
			if mirror.Holds(track.Of(old), added) && (e.Source.Repeated || e.Source.Open || e.Source.Optional) {
				return true
			}
		}
	}
	return false
}

// lostItsStyles reports whether a change of style only means that its source can no longer be seen,
// or can again: a class has become a run-time one, a stylesheet came or went, or every style went at once.
func (j *job) lostItsStyles(e sourceEdit, all []sourceEdit) bool {
	if e.Op() != element.SetStyle || e.Property == element.Icon {
		return false
	}
	if j.stylesAtRunTime(e.view, e.Source, e.Property) || !j.keepsItsSheets(e.view) || j.lostItsMargins(e) {
		return true
	}
	resets := 0
	for _, other := range all {
		if other.Source == e.Source && other.screen == e.screen && other.Node == e.Node && other.Op() == element.SetStyle {
			if !other.To.Absent() && other.To != element.Default(other.Property) && other.Property != element.Direction {
				return false
			}
			resets++
		}
	}
	const allAtOnce = 3
	return resets >= allAtOnce
}

// lostItsMargins reports whether a gap went only with the children whose margins made it, or with their being wrapped.
func (j *job) lostItsMargins(e sourceEdit) bool {
	track := j.userTrack(e.view)
	now := track.Of(e.Source)
	hasLeft := func(child *element.Element) bool { return !slices.Contains(now.Children, track.Of(child)) }
	return e.Property == element.Gap && e.To.Float() == 0 && tagText(e.view, e.Source) == tagText(track.View, now) && slices.ContainsFunc(e.Source.Children, hasLeft)
}

// stylesAtRunTime reports whether the user's edits changed how much of what styles an element can be followed.
func (j *job) stylesAtRunTime(view *render.View, source *element.Element, property element.Property) bool {
	track := j.userTrack(view)
	for old := source; old != nil; old = old.Parent {
		now := track.Of(old)
		if now == nil || old != source && source.Kind == element.KindBox && property != element.Width && property != element.Height {
			continue
		}
		if mirror.RuntimeClasses(track.View, now) != mirror.RuntimeClasses(view, old) || isForeign(now) != isForeign(old) {
			return true
		}
	}
	return false
}

func (j *job) keepsItsSheets(view *render.View) bool {
	return slices.Equal(j.sheetsOf(view, j.base), j.sheetsOf(j.userTrack(view).View, j.saved.base))
}

// isForeign reports whether an element, or the tag of a text, is a component that could not be followed.
func isForeign(e *element.Element) bool {
	if e.Kind == element.KindText {
		e = e.Parent
	}
	return e.Kind == element.KindBox && e.Source != nil && strings.ToLower(e.Source.Tag) != e.Source.Tag
}

// sheetsOf returns the stylesheets of a view that exist and say something.
func (j *job) sheetsOf(view *render.View, base *state.Base) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(view.Sheets)), func(sheet string) bool {
		text, _ := j.stored(base)(sheet)
		return len(bytes.TrimSpace(text)) == 0
	})
}
