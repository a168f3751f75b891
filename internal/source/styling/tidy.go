package styling

import (
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// Tidy returns a patch that undoes one comparison among a tag's classes whose arms have come to be the same; nil if there is none.
func Tidy(trace *render.Trace) edit.Patch {
	for depth := range len(trace.Calls) + 1 {
		s := swap{Place: placeAt(trace, depth)}
		for n := range s.expressions {
			then, isPlain := n.Get("consequence").Literal()
			otherwise, isPlainToo := n.Get("alternative").Literal()
			classes := strings.Fields(otherwise)
			if isPlain && isPlainToo && len(classes) > 0 && n.Get("condition").Is("binary_expression") && !strings.ContainsAny(otherwise, unquotable) &&
				slices.Equal(slices.Sorted(strings.FieldsSeq(then)), slices.Sorted(slices.Values(classes))) {
				return edit.Patch{s.File.Path: s.inPlaceOf(n, otherwise)}
			}
		}
	}
	return nil
}

// inPlaceOf returns the splices that put plain classes where a ternary is.
func (s swap) inPlaceOf(choice *script.Node, classes string) []edit.Splice {
	attr := s.Markup.Attrs[slices.IndexFunc(s.Markup.Attrs, func(attr *markup.Attr) bool { return attr.Holds(choice.Span) })]
	whole := func(classes string) []edit.Splice {
		return []edit.Splice{edit.Replace(attr.Span, classAttribute(s.File, classes))}
	}
	static := slices.IndexFunc(s.Markup.Attrs, func(other *markup.Attr) bool { return other != attr && isClassAttribute(other) && other.Quote != 0 })
	part := slices.IndexFunc(attr.Parts, func(part *markup.Node) bool { return part.Expr == choice })
	switch hole := choice.Parent; {
	case hole.Is("template_substitution"):
		text := strings.Trim(strings.Replace(hole.Parent.Text(), hole.Text(), classes, 1), "`")
		if hole.Parent == attr.Parts[0].Expr && static < 0 && !strings.ContainsAny(text, unquotable) {
			return whole(text)
		}
		return []edit.Splice{edit.Replace(hole.Span, classes)}
	case part < 0:
		return []edit.Splice{edit.Replace(choice.Span, choice.Get("alternative").Text())}
	case len(attr.Parts) > 1:
		return []edit.Splice{edit.Replace(attr.Parts[part].Span, classes)}
	case static >= 0:
		space := len(strings.TrimRight(string(s.File.Text[:attr.Start]), markup.Space))
		return []edit.Splice{edit.Insert(s.Markup.Attrs[static].End-1, " "+classes), edit.Replace(edit.Span{Start: space, End: attr.End}, "")}
	default:
		return whole(classes)
	}
}
