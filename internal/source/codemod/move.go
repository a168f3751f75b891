package codemod

import (
	"cmp"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

// Move puts an element, with its own condition, into another parent after one of its children,
// or first if after is nil. Both must be in one file, and each name that it uses must mean the same there.
func Move(view *render.View, e, parent, after *element.Element) (edit.Patch, error) {
	trace, err := traceOf(view, e)
	if err = cmp.Or(err, ensureSingle(view, e)); err != nil {
		return nil, err
	}
	target, err := gapIn(view, parent, after)
	if err != nil {
		return nil, err
	}
	site := sitesOf(trace)[0]
	f, node := site.File, extent(site.File, site.Markup)
	span := node.Span
	if site == trace.Place && len(trace.Run) > 0 {
		node, span = site.Markup, spanOf(trace)
	}
	at := where(f, span.Start)
	switch {
	case f.Path != target.file.Path:
		return nil, element.Refuse("the markup at %s would have to move to another file, %s; move it by hand", at, target.file.Path)
	case len(trace.Entries) > 0 && trace.Entries[0].IsRoot, isProp(view, e),
		!hasSiblings(f, node), node.Kind == markup.Branch:
		return nil, element.Refuse("the markup at %s cannot leave its list, condition or component alone; move it by hand", at)
	case span.Start < target.Start && target.Start < span.End:
		return nil, element.Refuse("the markup at %s cannot move into itself", at)
	}
	if name, found := namesIn(f).stranded(span, nil, target.Start); found {
		return nil, element.Refuse("the markup at %s uses %s, which does not mean the same at its new place; move it by hand", at, name)
	}
	if span.Holds(target.Span) {
		return edit.Patch{}, nil
	}
	return edit.Patch{f.Path: {removeMarkup(f, span), target.fill(string(span.Of(f.Text)), edit.Indent(f.Text, span.Start))}}, nil
}
