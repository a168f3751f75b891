package sync

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/prose"
	"s2c/internal/source/markup"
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
			j.tellOfSave("a stylesheet of " + view.before.Target.File + " came or went, so what that restyles shows as drift")
		}
		u.tellValues(view)
		u.tellOtherStyles(view)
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
	return string(upToAttrsEnd(trace.File, trace.Markup))
}

func upToAttrsEnd(file *markup.File, tag *markup.Node) []byte {
	return file.Text[tag.Start:max(tag.Start, tag.AttrsEnd)]
}

// tellOtherStyles tells of edits to classes and inline styles that change no property of a design, such as a margin or italics.
func (u untold) tellOtherStyles(view editedView) {
	explained := map[*element.Element]bool{}
	for before := range view.Changed {
		for e := before; e != nil; e = e.Parent {
			explained[e] = true
		}
		for _, child := range before.Children {
			explained[child] = true // its margin may make the gap
		}
	}
	for before := range view.before.Root.All() {
		old, after := view.before.Traces[before], view.Of(before)
		if old == nil || after == nil || explained[before] || view.View.Traces[after] == nil || before.Kind == element.KindText {
			continue
		}
		now := view.View.Traces[after]
		if len(old.Inline)+len(now.Inline) == 0 && slices.EqualFunc(old.Classes, now.Classes, saysSame) && slices.EqualFunc(old.CSS, now.CSS, saysSame) {
			continue
		}
		from, to := stylesOf(old), stylesOf(now)
		if at := spotOf(element.SetStyle, before); !slices.Equal(from, to) && !u.spots[at] && !u.stylesAtRunTime(view.before, before, element.Fill) {
			u.spots[at] = true
			u.tell(view.change(after, "style", wordsBeyond(from, to), wordsBeyond(to, from)), "this changes nothing at "+placeInCode(after)+" that s2c carries to a design")
		}
	}
}

func saysSame(a, b render.Piece) bool { return a.Text == b.Text }

// stylesOf returns, sorted, the classes and inline styles of a tag, but for the variants for a state or a width.
func stylesOf(trace *render.Trace) (styles []string) {
	for _, piece := range trace.Classes {
		if !piece.Runtime {
			styles = append(styles, slices.DeleteFunc(strings.Fields(piece.Text), func(class string) bool { return strings.Contains(class, ":") })...)
		}
	}
	for _, piece := range trace.CSS {
		styles = append(styles, strings.Split(prose.Unspaced(piece.Text), ";")...)
	}
	for _, member := range trace.Inline {
		if member.Value != nil {
			styles = append(styles, member.Name+":"+strings.Trim(member.Value.Text(), `"'`))
		}
	}
	slices.Sort(styles)
	return slices.DeleteFunc(slices.Compact(styles), func(style string) bool { return style == "" })
}

func wordsBeyond(words, others []string) element.Value {
	if words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) }); len(words) == 0 {
		return element.Value{}
	}
	return element.Text(strings.Join(words, " "))
}
