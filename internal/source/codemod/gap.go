package codemod

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

// gap is a place where new markup can go.
type gap struct {
	file *markup.File
	// Span is what the markup replaces; mostly nothing.
	edit.Span
	// lead and trail stand around it, and indent opens its lines.
	lead, trail, indent string
}

// fill returns the splice that puts in markup whose lines are indented as given.
func (g gap) fill(text, indent string) edit.Splice {
	return edit.Replace(g.Span, g.lead+reindented(text, indent, g.indent)+g.trail)
}

// gapBeside sets new markup apart from a neighbour as that is from what precedes it.
func gapBeside(f *markup.File, neighbour edit.Span, before bool) gap {
	g := gap{file: f, indent: edit.Indent(f.Text, neighbour.Start)}
	above := withComment(f, neighbour).Start
	space := f.Text[len(bytes.TrimRight(f.Text[:above], markup.Space)):above]
	separator := edit.Break(f.Text, neighbour.Start, string(space))
	if bytes.Count(space, []byte("\n")) > 1 && g.indent != "" {
		separator = edit.Newline(f.Text) + separator
	}
	if before {
		g.Span, g.trail = edit.Span{Start: above, End: above}, separator
	} else {
		g.Span, g.lead = edit.Span{Start: neighbour.End, End: neighbour.End}, separator
	}
	return g
}

// gapIn finds the place in parent that follows after, or its first place if after is nil.
func gapIn(view *render.View, parent, after *element.Element) (gap, error) {
	if err := ensureSingle(view, parent, after); err != nil {
		return gap{}, err
	}
	neighbour := after
	for neighbour != nil && neighbour.Parent != parent {
		neighbour = neighbour.Parent
	}
	switch {
	case after != nil && neighbour == nil:
		return gap{}, element.Refuse("%s is not inside %s in the code", after.Label(), parent.Label())
	case len(parent.Children) == 0:
		return gapInEmpty(view, parent)
	case after == nil:
		neighbour = parent.Children[0]
	}
	trace, outer := view.Traces[neighbour], unitsOf(view.Traces[parent])
	for _, u := range unitsOf(trace) {
		holdsParent := slices.Contains(outer, u) || view.Traces[parent] != nil && u.Span == view.Traces[parent].Markup.Span
		namesSlot := u.parent != nil && slices.ContainsFunc(u.parent.Children, func(n *markup.Node) bool { return n.Span == u.Span && isSlotContent(n) })
		if u.parent != nil && !holdsParent && !namesSlot {
			return gapBeside(u.file, u.Span, after == nil), nil
		}
	}
	return gap{}, element.Refuse("the code has no place for other markup beside %s; add it there", neighbour.Label())
}

func gapInEmpty(view *render.View, parent *element.Element) (gap, error) {
	trace, err := traceOf(view, parent)
	if err != nil {
		return gap{}, err
	}
	site := sitesOf(trace)[0]
	f, node := site.File, site.Markup
	if parent.Kind != element.KindBox || markup.IsVoid(trace.Markup.Tag) || len(node.Children) > 0 {
		return gap{}, element.Refuse("it is not clear where the markup at %s takes children; add them there", where(f, node.Start))
	}
	indent := edit.Indent(f.Text, node.Start)
	g := gap{file: f, indent: indent + indentStep(f), trail: edit.Newline(f.Text) + indent}
	g.lead = edit.Newline(f.Text) + g.indent
	if node.Inner == (edit.Span{}) {
		g.Span = edit.Span{Start: node.AttrsEnd, End: node.End}
		g.lead, g.trail = ">"+g.lead, g.trail+"</"+node.Tag+">"
	} else { // after any comments
		comments := strings.TrimRight(string(node.Inner.Of(f.Text)), markup.Space)
		g.Span = edit.Span{Start: node.Inner.Start + len(comments), End: node.Inner.End}
	}
	return g, nil
}
