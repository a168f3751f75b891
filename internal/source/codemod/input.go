package codemod

import (
	"slices"

	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// input is where one instance is handed a value: an attribute of a call, or a member of a data entry.
type input struct {
	file *markup.File
	attr *markup.Attr
	pair *script.Node
}

// inputsOf follows an expression such as `title` or `item.title` outwards, by name.
func inputsOf(trace *render.Trace, code *script.Node) (inputs []input) {
	for _, call := range trace.Calls {
		name := lastName(code)
		i := slices.IndexFunc(call.Markup.Attrs, func(attr *markup.Attr) bool { return name != "" && pascal(attr.Name) == pascal(name) })
		if i >= 0 {
			inputs = append(inputs, input{file: call.File, attr: call.Markup.Attrs[i]})
			code = codeOf(call.Markup.Attrs[i])
		}
	}
	for _, entry := range trace.Entries {
		if pair := member(entry.Item, lastName(code)); pair != nil {
			return append(inputs, input{file: entry.File, pair: pair})
		}
	}
	return inputs
}

// lastName returns b for `b` and for `a.b`, and "" for anything else.
func lastName(code *script.Node) string {
	if code.Is("identifier") {
		return code.Text()
	}
	return code.Get("property").Text()
}

// codeOf returns the expression that is an attribute's whole value, or nil.
func codeOf(attr *markup.Attr) *script.Node {
	if attr == nil || len(attr.Parts) != 1 {
		return nil
	}
	return attr.Parts[0].Expr
}

func member(object *script.Node, name string) *script.Node {
	for _, pair := range object.Children {
		if key, ok := pair.Key(); ok && key == name {
			return pair
		}
	}
	return nil
}
