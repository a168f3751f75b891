package codemod

import (
	"slices"
	"strconv"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// field is a value inside an item: an attribute in its markup, or a member of its data entry.
type field struct {
	// Span is the whole attribute, or the member's value.
	edit.Span
	// path is the same for the fields that play one part in several items.
	path, name string
	// text is a string's value, and the source of anything else.
	text     string
	isString bool
	// tag is the one that has the attribute; nil in an entry.
	tag *markup.Node
}

// attrsIn leaves out drawings and the bodies of loops, whose values are not the item's.
func attrsIn(f *markup.File, node *markup.Node, path string) (fields []field) {
	if node.Tag == "svg" || node.Kind == markup.Each {
		return nil
	}
	path += "<" + node.Tag
	for _, attr := range node.Attrs {
		text, isString := codeOf(attr).Literal()
		if len(attr.Parts) == 1 && attr.Parts[0].Kind == markup.Text {
			text, isString = attr.Parts[0].Text, true
		} else if !isString {
			text = string(attr.Of(f.Text))
		}
		fields = append(fields, field{attr.Span, path + " " + attr.Name, attr.Name, text, isString, node})
	}
	for i, child := range node.Children {
		fields = append(fields, attrsIn(f, child, path+">"+strconv.Itoa(i))...)
	}
	return fields
}

func membersIn(value *script.Node, path, name string) (fields []field) {
	if !value.Is("object", "array") {
		text, isString := value.Literal()
		if !isString {
			text = value.Text()
		}
		return []field{{Span: value.Span, path: path, name: name, text: text, isString: isString}}
	}
	for i, child := range value.Children {
		if key, isPair := child.Key(); isPair && child.Get("value") != nil {
			fields = append(fields, membersIn(child.Get("value"), path+"."+key, key)...)
		} else if value.Is("array") && !child.Is("comment") {
			fields = append(fields, membersIn(child, path+"."+strconv.Itoa(i), name)...)
		}
	}
	return fields
}

// valuesAt returns what each item that has a field says in it.
func valuesAt(fields []field, path string) (values []string) {
	for _, other := range fields {
		if other.path == path {
			values = append(values, other.text)
		}
	}
	return values
}

func countDistinct(values []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}
