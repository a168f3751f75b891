package mirror

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/render"
)

// Instance names one use of a piece of markup: the markup, the calls that lead to it and the data
// entries that it is rendered for. It is the same in every view of one version that shows that use.
func Instance(view *render.View, e *element.Element) string {
	trace := view.Traces[e]
	if trace == nil {
		return ""
	}
	var name strings.Builder
	fmt.Fprint(&name, e.Source.File, e.Source.Start)
	for _, call := range trace.Calls {
		if call.File != nil {
			fmt.Fprint(&name, " in ", call.File.Path, call.Markup.Start)
		}
	}
	for _, entry := range trace.Entries {
		fmt.Fprint(&name, " for ", entry.File.Path, entry.Item.Start)
	}
	return name.String()
}

// ThenWithout returns the track after an edit that should have removed the uses of markup that some elements of
// a view are. Of identical neighbours only this can tell which went; if more has changed, it is [Track.Then].
func (t *Track) ThenWithout(after, of *render.View, removed []*element.Element) *Track {
	byStart := map[int][]*element.Element{}
	for _, e := range removed {
		byStart[e.Source.Start] = append(byStart[e.Source.Start], e)
	}
	isRemoved := func(child *element.Element) bool {
		return slices.ContainsFunc(byStart[child.Source.Start], func(e *element.Element) bool {
			return e.Kind == child.Kind && Instance(of, e) == Instance(t.View, child)
		})
	}
	return t.ThenArranged(after, func(parent *element.Element) []*element.Element {
		return slices.DeleteFunc(slices.Clone(parent.Children), isRemoved)
	})
}

// SameUse reports whether elements of two views are one use of a piece of markup, though one view may start further out.
func SameUse(viewA *render.View, a *element.Element, viewB *render.View, b *element.Element) bool {
	if !SameMarkup(a, b) {
		return false
	}
	callsA, entriesA, _ := strings.Cut(Instance(viewA, a), " for ")
	callsB, entriesB, _ := strings.Cut(Instance(viewB, b), " for ")
	return entriesA == entriesB && (strings.HasPrefix(callsA+" ", callsB+" ") || strings.HasPrefix(callsB+" ", callsA+" "))
}

// SameMarkup reports whether two elements of one version are written by the same bytes.
func SameMarkup(a, b *element.Element) bool {
	return a.Source != nil && b.Source != nil && a.Source.File == b.Source.File && a.Source.Start == b.Source.Start
}
