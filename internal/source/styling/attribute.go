package styling

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

func isClassAttribute(attr *markup.Attr) bool {
	return attr.Name == "class" || attr.Name == "className"
}

// addToClassAttribute covers a tag with no string of classes that could take more. It returns nil if there is no safe way.
func addToClassAttribute(place render.Place, classes string) edit.Patch {
	file, attrs := place.File, place.Markup.Attrs
	i := slices.IndexFunc(attrs, isClassAttribute)
	if i < 0 || file.Syntax == markup.Vue && !slices.ContainsFunc(attrs, func(attr *markup.Attr) bool { return isClassAttribute(attr) && file.Text[attr.Start] == 'c' }) {
		return addAttribute(place, classAttribute(file, classes))
	}
	attr, patch := attrs[i], edit.Patch{}
	if len(attr.Parts) == 0 && attr.Quote != 0 {
		patch.Add(file.Path, edit.Insert(attr.End-1, inQuotes(classes, attr.Quote)))
		return patch
	}
	if len(attr.Parts) != 1 || file.Syntax == markup.Vue || attr.Parts[0].Expr == nil {
		return nil
	}
	quote := commonQuote(file.Text)
	literal := string(quote) + inQuotes(classes, quote) + string(quote)
	switch expr := attr.Parts[0].Expr; {
	case expr.Is("template_string"):
		patch.Add(file.Path, edit.Insert(expr.Start+1, classes+" "))
	case joinsClasses(expr):
		patch.Add(file.Path, edit.Insert(expr.Get("arguments").Start+1, literal+", "))
	case expr.Is("identifier", "member_expression") && bytes.Contains(file.Text, []byte("import { cn }")):
		patch.Add(file.Path, edit.Replace(expr.Span, "cn("+literal+", "+expr.Text()+")"))
	case expr.Is("identifier", "member_expression"):
		patch.Add(file.Path, edit.Replace(expr.Span, "`"+classes+" ${"+expr.Text()+" ?? "+string([]byte{quote, quote})+"}`"))
	default:
		return nil
	}
	return patch
}

// addAttribute goes before any spread, so that callers can still override it.
func addAttribute(place render.Place, attribute string) edit.Patch {
	text, attrs := place.File.Text, place.Markup.Attrs
	splice := edit.Insert(place.Markup.AttrsEnd, " "+attribute)
	if spread := place.Markup.Attr("..."); spread != nil {
		splice = edit.Insert(spread.Start, attribute+edit.Break(text, spread.Start, " "))
	} else if len(attrs) > 0 {
		last := attrs[len(attrs)-1]
		splice = edit.Insert(last.End, edit.Break(text, last.Start, " ")+attribute)
	}
	return edit.Patch{place.File.Path: {splice}}
}

func joinsClasses(expr *script.Node) bool {
	return expr.Is("call_expression") && slices.Contains([]string{"cn", "clsx", "cx", "classNames", "twMerge"}, expr.Get("function").Text())
}

func classAttributeName(file *markup.File) string {
	if file.Syntax == markup.JSX && (bytes.Contains(file.Text, []byte("className")) || !bytes.Contains(file.Text, []byte(" class="))) {
		return "className"
	}
	return "class"
}

func classAttribute(file *markup.File, classes string) string {
	name, text := classAttributeName(file), string(file.Text)
	quote := byte('"')
	if strings.Contains(text, name+"='") && !strings.Contains(text, name+`="`) {
		quote = '\''
	}
	return name + "=" + string(quote) + inQuotes(classes, quote) + string(quote)
}

func styleAttribute(file *markup.File, entries []entry) string {
	if file.Syntax == markup.JSX {
		return "style={" + styleObject(file, entries, commonQuote(file.Text)) + "}"
	}
	return `style="` + styleText(entries, '"') + `"`
}

func styleObject(file *markup.File, entries []entry, quote byte) string {
	members := make([]string, len(entries))
	for i, e := range entries {
		members[i] = e.asMember(quote, file.Syntax != markup.JSX)
	}
	return "{ " + strings.Join(members, ", ") + " }"
}

func styleText(entries []entry, quote byte) string {
	declarations := make([]string, len(entries))
	for i, e := range entries {
		declarations[i] = e.name + ": " + escapeValue(e.value, quote)
	}
	return strings.Join(declarations, "; ")
}
