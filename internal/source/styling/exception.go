package styling

import (
	"cmp"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// Exceptions returns the ways to change a property of one tag alone, for when those of
// [Styler.Edits] reach others too: a class or a style of its own, under a condition if it is
// an item of a list. As with those, only rendering again can tell which of them does.
func (s *Styler) Exceptions(view *render.View, e *element.Element, property element.Property, from, to element.Value) []Edit {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p, c := s.resume(view), change{property, cmp.Or(from, element.Default(property)), to}
	t := p.target(e)
	wants, err := t.plan(c)
	if err != nil || len(wants) == 0 {
		return nil
	}
	byClass, _ := t.edits(slices.Clone(wants))
	var own []Edit
	if t.takesUtilities() {
		own, _ = t.addClassesAt(t.trace.Place, 0, wants, false)
	}
	edits := slices.Concat(own, t.guardedClasses(append(byClass, own...)))
	// A page of utilities takes no inline styles just to get around one of them.
	if g := t.cascade.winner(wants[0].facet); len(own) == 0 && (g == nil && !t.takesUtilities() || g != nil && (g.class == nil || g.at > 0)) {
		if entries, err := t.entries(wants, t.usualLength()); err == nil {
			edits = append(edits, t.ownStyles(wants, entries)...)
		}
	}
	return edits
}

// ownStyles returns the ways to give declarations to the tag alone.
func (t *target) ownStyles(wants []want, entries []entry) []Edit {
	edits := t.addDeclarations(wants, entries)
	handsOn := t.trace.Markup.Attr("...") != nil || t.trace.File.Syntax == markup.Vue
	for depth := 0; depth == 0 || handsOn && depth <= len(t.trace.Calls) && t.trace.Calls[depth-1].IsRoot; depth++ {
		place := placeAt(t.trace, depth)
		if depth == 0 && !isHTML(place.Markup.Tag) && len(t.trace.Classes)+len(t.trace.Modules) == 0 {
			continue // a library's component may take no style
		}
		if place.Markup.Attr("style") == nil {
			edits = append(edits, Edit{Patch: addAttribute(place, styleAttribute(place.File, entries)), Depth: depth})
		}
		for _, g := range guardsAt(t.trace, depth) {
			if patch := guardedStyle(place, g, entries); patch != nil {
				edits = append(edits, Edit{Patch: patch, Depth: depth})
			}
		}
	}
	return edits
}

// guardedStyle returns nil where the tag's style is written in a way that takes no condition.
func guardedStyle(place render.Place, g guard, entries []entry) edit.Patch {
	file, quote := place.File, scriptQuote(place.File)
	value := styleObject(file, entries, quote)
	if file.Syntax == markup.Svelte {
		value = string(quote) + styleText(entries, quote) + string(quote)
	}
	choice := g.spell(quote) + " ? " + value + " : undefined"
	expr := boundValue(place.Markup, func(attr *markup.Attr) bool { return attr.Name == "style" })
	last := expr
	for last.Is("ternary_expression") {
		last = last.Get("alternative")
	}
	switch {
	case expr == nil && (place.Markup.Attr("style") == nil || file.Syntax == markup.Vue):
		return addAttribute(place, binding(file, "style", choice))
	case last.Text() == "undefined":
		return edit.Patch{file.Path: {edit.Replace(last.Span, choice)}}
	case expr.Is("object") && len(expr.Children) > 0:
		member := expr.Children[len(expr.Children)-1]
		return edit.Patch{file.Path: {edit.Insert(member.End, ","+edit.Break(file.Text, member.Start, " ")+"...("+g.spell(quote)+" && "+value+")")}}
	default:
		return nil
	}
}

// scriptQuote returns the quote for a string in an attribute's expression.
func scriptQuote(file *markup.File) byte {
	if file.Syntax == markup.Vue || file.Syntax == markup.Svelte {
		return '\''
	}
	return commonQuote(file.Text)
}

// boundValue returns the expression that is the whole value of one of a tag's attributes, or nil.
func boundValue(tag *markup.Node, is func(*markup.Attr) bool) *script.Node {
	for _, attr := range tag.Attrs {
		if is(attr) && len(attr.Parts) == 1 && attr.Parts[0].Expr != nil {
			return attr.Parts[0].Expr
		}
	}
	return nil
}

// binding spells an attribute whose value is an expression.
func binding(file *markup.File, name, expression string) string {
	if file.Syntax == markup.Vue {
		return ":" + name + `="` + expression + `"`
	}
	return name + "={" + expression + "}"
}
