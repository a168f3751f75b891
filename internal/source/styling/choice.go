package styling

import (
	"html"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// unquotable are the characters that keep classes from moving between an attribute and a string.
const unquotable = "\"'`\\{}&"

// swap is what an edit does to the classes that are written on one tag or call.
type swap struct {
	render.Place
	// removed are the classes that go, by the string that holds them.
	removed    map[*render.Piece][]string
	old, added []string
}

// guardedClasses returns the edits of classes, each made for one item of a list alone. Those at calls come first, as the loop is there.
func (t *target) guardedClasses(edits []Edit) (guarded []Edit) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return b.Depth - a.Depth })
	for _, e := range edits {
		if s, ok := t.swapOf(e); ok {
			for _, g := range guardsAt(t.trace, e.Depth) {
				if splices := s.under(g); splices != nil {
					guarded = append(guarded, Edit{Patch: edit.Patch{s.File.Path: splices}, Depth: e.Depth})
				}
			}
		}
	}
	return guarded
}

// swapOf fails for an edit that reaches beyond the attributes of its place.
func (t *target) swapOf(e Edit) (swap, bool) {
	if e.Depth > len(t.trace.Calls) {
		return swap{}, false
	}
	s := swap{Place: placeAt(t.trace, e.Depth), removed: map[*render.Piece][]string{}, added: strings.Fields(e.attributed)}
	opening := edit.Span{Start: s.Markup.Start, End: s.Markup.AttrsEnd}
	for _, splice := range e.Patch[s.File.Path] {
		i := slices.IndexFunc(t.trace.Classes, func(p render.Piece) bool { return p.Path == s.File.Path && p.Holds(splice.Span) })
		if !opening.Holds(splice.Span) || i < 0 && e.attributed == "" {
			return s, false
		}
		if i >= 0 {
			piece, old := &t.trace.Classes[i], strings.Fields(string(splice.Of(s.File.Text)))
			if s.old, s.added = append(s.old, old...), append(s.added, strings.Fields(splice.Text)...); len(old) > 0 {
				s.removed[piece] = append(s.removed[piece], old...)
			}
		}
	}
	all := strings.Join(slices.Concat(s.old, s.added), "")
	return s, len(e.Patch) == 1 && all != "" && !strings.ContainsAny(all, unquotable)
}

// under returns the splices that make the swap where a guard holds; nil if the attribute takes no condition.
func (s swap) under(g guard) []edit.Splice {
	quote := scriptQuote(s.File)
	test, literal := g.spell(quote), func(classes ...string) string {
		return script.Quote(strings.TrimSpace(strings.Join(classes, " ")), quote)
	}
	var splices []edit.Splice
	for piece, classes := range s.removed {
		kept := withoutClasses(string(piece.Of(s.File.Text)), classes)
		if arm := s.armAt(piece.Span); arm != nil && len(s.removed) == 1 {
			choice := test + " ? " + literal(append(strings.Fields(kept), s.added...)...) + " : " + arm.Text()
			if arm.Field == "consequence" {
				choice = "(" + choice + ")"
			}
			return []edit.Splice{edit.Replace(arm.Span, choice)}
		}
		splices = append(splices, edit.Replace(piece.Span, kept))
	}
	if own, others := s.armsOf(test); own != nil {
		for _, arm := range append(others, own) {
			text, _ := arm.Literal()
			if arm == own {
				splices = append(splices, edit.Replace(arm.Span, literal(append([]string{text}, s.added...)...)))
			} else {
				splices = append(splices, edit.Replace(arm.Span, literal(append([]string{text}, s.old...)...)))
			}
		}
		return splices
	}
	return s.withChoice(test+" ? "+literal(s.added...)+" : "+literal(s.old...), splices)
}

// withoutClasses takes classes out of a string, each with the space on one side of it.
func withoutClasses(text string, classes []string) string {
	var kept strings.Builder
	rest, lead := text, text[:len(text)-len(strings.TrimLeft(text, markup.Space))]
	for word := range strings.FieldsSeq(text) {
		space, after, _ := strings.Cut(rest, word)
		if rest = after; slices.Contains(classes, word) {
			continue
		}
		if kept.Len() == 0 {
			space = lead
		}
		kept.WriteString(space + word)
	}
	return kept.String() + rest
}

// expressions yields all the code in the attributes that give a tag its classes.
func (s swap) expressions(yield func(*script.Node) bool) {
	for _, attr := range s.Markup.Attrs {
		for _, part := range attr.Parts {
			for n := range part.Expr.All() {
				if givesClasses(attr) && !yield(n) {
					return
				}
			}
		}
	}
}

func givesClasses(attr *markup.Attr) bool { return isClassAttribute(attr) || attr.Name == "class:list" }

// armAt returns the string that a span is the inside of, if it is an arm of a ternary.
func (s swap) armAt(inside edit.Span) *script.Node {
	for n := range s.expressions {
		if n.Is("string") && n.Holds(inside) && n.Parent.Is("ternary_expression") && n.Field != "condition" {
			return n
		}
	}
	return nil
}

// armsOf finds a chain of ternaries between strings that has a test already, and returns that test's arm and the others.
func (s swap) armsOf(test string) (own *script.Node, others []*script.Node) {
	for top := range s.expressions {
		if !top.Is("ternary_expression") || top.Parent.Is("ternary_expression") {
			continue
		}
		n := top
		for own, others = nil, nil; n.Get("consequence").Is("string"); n = n.Get("alternative") {
			if n.Get("condition").Text() == test {
				own = n.Get("consequence")
			} else {
				others = append(others, n.Get("consequence"))
			}
		}
		if own != nil && n.Is("string") {
			return own, append(others, n)
		}
	}
	return nil, nil
}

// withChoice adds an expression to the tag's classes, along with the splices that take the old ones out.
func (s swap) withChoice(choice string, removals []edit.Splice) []edit.Splice {
	file, expr := s.File, boundValue(s.Markup, givesClasses)
	at := slices.IndexFunc(s.Markup.Attrs, givesClasses)
	switch {
	case at < 0 || expr == nil && file.Syntax == markup.Vue:
		added := addAttribute(s.Place, binding(file, classAttributeName(file), choice))[file.Path]
		if at >= 0 && s.rest(s.Markup.Attrs[at], removals) == "" {
			return []edit.Splice{edit.Replace(s.Markup.Attrs[at].Span, binding(file, "class", choice))}
		}
		return append(removals, added...)
	case expr == nil:
		return s.withChoiceInQuotes(s.Markup.Attrs[at], choice, removals)
	case expr.Is("template_string"):
		return append(removals, edit.Insert(expr.End-1, " ${"+choice+"}"))
	case expr.Is("array"):
		return withItem(file, expr, choice, removals)
	case joinsClasses(expr):
		return withItem(file, expr.Get("arguments"), choice, removals)
	case file.Syntax == markup.Vue:
		return append(removals, edit.Insert(expr.Start, "["), edit.Insert(expr.End, ", "+choice+"]"))
	case expr.Is("string", "ternary_expression", "member_expression"):
		return append(removals, edit.Insert(expr.Start, "`${"), edit.Insert(expr.End, "} ${"+choice+"}`"))
	default:
		return nil
	}
}

// rest returns what stands between an attribute's quotes once some splices are made.
func (s swap) rest(attr *markup.Attr, splices []edit.Splice) string {
	text, err := edit.Apply(s.File.Text[:attr.End], splices...)
	if err != nil || len(attr.Parts) == 0 {
		return ""
	}
	return strings.TrimSpace(string(text[attr.Parts[0].Start : len(text)-1]))
}

func (s swap) withChoiceInQuotes(attr *markup.Attr, choice string, removals []edit.Splice) []edit.Splice {
	if attr.Quote == 0 || slices.ContainsFunc(removals, func(r edit.Splice) bool { return !attr.Holds(r.Span) }) {
		return nil
	}
	switch rest := s.rest(attr, removals); {
	case rest == "":
		return []edit.Splice{edit.Replace(attr.Span, binding(s.File, attr.Name, choice))}
	case s.File.Syntax == markup.Svelte:
		return append(removals, edit.Insert(attr.End-1, " {"+choice+"}"))
	case strings.ContainsAny(rest, "`\\$") || html.UnescapeString(rest) != rest:
		return nil
	default:
		return []edit.Splice{edit.Replace(attr.Span, binding(s.File, attr.Name, "`"+rest+" ${"+choice+"}`"))}
	}
}

// withItem puts a choice after the last string of a list, so that classes from a caller still come last.
func withItem(file *markup.File, list *script.Node, choice string, removals []edit.Splice) []edit.Splice {
	if len(list.Children) == 0 {
		return nil
	}
	after := list.Children[0]
	for _, item := range list.Children {
		if item.Is("string", "ternary_expression") {
			after = item
		}
		if len(removals) == 1 && removals[0].Text == "" && item.Is("string") && item.Holds(removals[0].Span) {
			return []edit.Splice{edit.Replace(item.Span, choice)}
		}
	}
	return append(removals, edit.Insert(after.End, ","+edit.Break(file.Text, after.Start, " ")+choice))
}
