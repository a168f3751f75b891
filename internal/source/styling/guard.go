package styling

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// guard is a condition that should hold for one item of a list alone. Only rendering can tell whether it does.
type guard []comparison

type comparison struct {
	subject string
	field
}

// field is a literal that no other entry of a list has. A plain string's has no name.
type field struct {
	name, value string
	isNumber    bool
}

func (g guard) spell(quote byte) string {
	terms := make([]string, len(g))
	for i, c := range g {
		if terms[i] = c.subject + " === " + script.Quote(c.value, quote); c.isNumber {
			terms[i] = c.subject + " === " + c.value
		}
	}
	return strings.Join(terms, " && ")
}

// placeAt returns a tag, or the call that is some levels out from it.
func placeAt(trace *render.Trace, depth int) render.Place {
	if depth == 0 {
		return trace.Place
	}
	return trace.Calls[depth-1].Place
}

// guardsAt returns the conditions that could pick a tag's item, in the names that are known at a depth.
func guardsAt(trace *render.Trace, depth int) (guards []guard) {
	place := placeAt(trace, depth)
	var all guard
	for i, pattern := range loopsAround(place) {
		if i < len(trace.Entries) {
			if c, ok := firstNamed(trace.Entries[i], func(f field) string { return nameIn(pattern, f) }); ok {
				all = append(all, c)
				guards = append(guards, slices.Clone(all))
			}
		}
	}
	if len(guards) == 0 && len(trace.Entries) > 0 && depth < len(trace.Calls) {
		if c, ok := firstNamed(trace.Entries[0], func(f field) string { return propFor(trace.Calls[depth].Markup, place, f) }); ok {
			guards = append(guards, guard{c})
		}
	}
	return guards
}

func firstNamed(entry render.Entry, name func(field) string) (comparison, bool) {
	for _, f := range uniqueFields(entry.Item) {
		if subject := name(f); subject != "" {
			return comparison{subject, f}, true
		}
	}
	return comparison{}, false
}

// uniqueFields puts first those that are not shown, as rewording the item leaves them alone.
func uniqueFields(item *script.Node) []field {
	fields := fieldsOf(item)
	for _, other := range item.Parent.Children {
		if other != item {
			theirs := fieldsOf(other)
			fields = slices.DeleteFunc(fields, func(f field) bool { return slices.Contains(theirs, f) })
		}
	}
	preferred := []string{"label", "title", "name", "path", "to", "href", "slug", "key", "id"}
	slices.SortStableFunc(fields, func(a, b field) int { return slices.Index(preferred, b.name) - slices.Index(preferred, a.name) })
	return fields
}

func fieldsOf(item *script.Node) (fields []field) {
	const longest = 48
	add := func(name string, value *script.Node) {
		if text, ok := value.Literal(); ok && len(text) <= longest && !strings.ContainsAny(text, "\"'`&<>{}\\\n") {
			fields = append(fields, field{name: name, value: text})
		} else if value.Is("number") {
			fields = append(fields, field{name, value.Text(), true})
		}
	}
	add("", item)
	for _, pair := range item.Children {
		if key := pair.Get("key"); key.Is("property_identifier") {
			add(key.Text(), pair.Get("value"))
		}
	}
	return fields
}

// loopsAround returns the patterns that the loops around a tag bind their items to, innermost first.
func loopsAround(place render.Place) (patterns []*script.Node) {
	for node := place.Markup; node != nil; node = place.File.Around(node) {
		if node.Kind == markup.Each {
			patterns = append(patterns, node.Item)
		}
		if node.Parent != nil || node.Script == nil {
			continue
		}
		for code := node.Script; code != nil && place.File.Holder(code) == nil; code = code.Parent {
			if code.Parent.Is("arguments") && code.Parent.Parent.Get("function").Get("property").Text() == "map" {
				patterns = append(patterns, cmp.Or(code.Get("parameter"), code.Get("parameters").First().Get("pattern")))
			}
		}
	}
	return patterns
}

// nameIn returns how a field is reached from a loop's pattern, or "".
func nameIn(pattern *script.Node, f field) string {
	switch {
	case pattern.Is("identifier"):
		return strings.TrimSuffix(pattern.Text()+"."+f.name, ".")
	case pattern.Is("object_pattern") && slices.ContainsFunc(pattern.Children, func(n *script.Node) bool { return n.Text() == f.name }):
		return f.name
	default:
		return ""
	}
}

// propFor returns how a component reaches a field that its call hands in, or "". Only a name
// that the component reads already is sure to be part of its props' type.
func propFor(call *markup.Node, inside render.Place, f field) string {
	root := inside.Markup
	for inside.File.Around(root) != nil {
		root = inside.File.Around(root)
	}
	for _, attr := range call.Attrs {
		if len(attr.Parts) != 1 || attr.Name == "key" {
			continue
		}
		name := ""
		switch expr := attr.Parts[0].Expr; {
		case attr.Name == "...":
			name = f.name
		case expr.Is("identifier"):
			name = strings.TrimSuffix(attr.Name+"."+f.name, ".")
		case f.name != "" && expr.Get("property").Text() == f.name:
			name = attr.Name
		}
		if name != "" && !strings.Contains(name, "-") && regexp.MustCompile(`[{(\s]`+regexp.QuoteMeta(name)+`\s*[}),]`).Match(root.Of(inside.File.Text)) {
			return name
		}
	}
	return ""
}
