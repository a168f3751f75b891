package render

import (
	"slices"

	"s2c/internal/source/script"
)

// initialData returns what useState starts with if that is a list of data; anything else is there to be replaced.
func (r *renderer) initialData(first value, s *scope) value {
	if _, isLazy := first.(function); isLazy {
		first = r.apply(first, nil, s)
	}
	if items, ok := first.(list); ok && len(items) > 0 {
		if _, isRecord := items[0].get().(*object); isRecord {
			return items
		}
	}
	return unknown{}
}

// changeable returns a list whose items may go, and may be joined by others.
func changeable(v value) value {
	if items, ok := v.(list); ok {
		return append(items.optional(), runtimeList()...)
	}
	return v
}

// usesOf returns the other places in a block that spell a declared name.
func usesOf(declared, block *script.Node) (uses []*script.Node) {
	name := declared.Text()
	for n := range block.Mentioning(name) {
		if n != declared && n.Text() == name && n.Is("identifier", "shorthand_property_identifier") {
			uses = append(uses, n)
		}
	}
	return uses
}

// isFilledLater reports whether a variable starts as [] or {} and gets its contents in a way that is not followed.
func isFilledLater(declarator, block *script.Node) bool {
	first := declarator.Get("value")
	for first.Is("as_expression") {
		first = first.First()
	}
	if !first.Is("array", "object") || len(first.Children) > 0 {
		return false
	}
	return slices.ContainsFunc(usesOf(declarator.Get("name"), block), func(use *script.Node) bool {
		switch outer := use.Parent; {
		case outer.Is("member_expression") && first.Is("array"):
			return slices.Contains([]string{"unshift", "splice"}, outer.Get("property").Text())
		case outer.Is("member_expression", "subscript_expression"):
			return outer.Field == "left" || outer.Parent.Is("update_expression")
		default: // it may be filled under another name
			return outer.Is("arguments", "variable_declarator") || outer.Is("assignment_expression") && use.Field == "right"
		}
	})
}
