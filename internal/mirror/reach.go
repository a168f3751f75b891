package mirror

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
)

// Touches reports whether a patch changes or borders on a span of a file.
func Touches(patch edit.Patch, path string, span edit.Span) bool {
	return slices.ContainsFunc(patch[path], func(s edit.Splice) bool { return s.Start <= span.End && span.Start <= s.End })
}

// EditsEntry reports whether a patch is made in a data entry that an element is rendered for.
func EditsEntry(patch edit.Patch, trace *render.Trace) bool {
	return slices.ContainsFunc(trace.Entries, func(entry render.Entry) bool { return Touches(patch, entry.File.Path, entry.Item.Span) })
}

// EditsOutside reports whether a patch is made at the call of a level, further out, or in a data entry.
func EditsOutside(patch edit.Patch, trace *render.Trace, level int) bool {
	return EditsEntry(patch, trace) ||
		slices.ContainsFunc(trace.Calls[level:], func(c render.Call) bool { return c.File != nil && Touches(patch, c.File.Path, c.Markup.Span) })
}

// GoesWith reports whether removing e may take another element along: the other arm of its
// condition, or a wrapper that holds nothing else.
func GoesWith(gone, e *element.Element) bool {
	return gone.Parent == e.Parent && gone.Source.Optional && e.Source.Optional || Holds(gone, e) && Words(gone) == Words(e)
}

// KeepsElements reports whether the last edit neither added nor removed an element.
func (t *Track) KeepsElements() bool { return len(t.Removed())+len(t.Added()) == 0 }

// The refusals of an edit that did not do just what was meant.
const (
	ErrNoReadBack     = element.Refusal("the edit did not read back as intended, so it was not made; make it by hand")
	ErrLogicDependsOn = element.Refusal("the code's logic depends on this value, so the edit would change more than it")
)
