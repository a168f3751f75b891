package codemod

import (
	"slices"

	"s2c/internal/element"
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

// inputsOf follows a name such as title, from `title` or `item.title`, outwards through the calls to an entry.
func inputsOf(trace *render.Trace, name string) (inputs []input) {
	for _, call := range trace.Calls {
		i := slices.IndexFunc(call.Markup.Attrs, func(attr *markup.Attr) bool { return name != "" && pascal(attr.Name) == pascal(name) })
		if i >= 0 {
			inputs = append(inputs, input{file: call.File, attr: call.Markup.Attrs[i]})
			name = lastName(codeOf(call.Markup.Attrs[i]))
		}
	}
	for _, entry := range trace.Entries {
		if pair := member(entry.Item, name); pair != nil {
			return append(inputs, input{file: entry.File, pair: pair})
		}
	}
	return inputs
}

// propInputs returns the attribute that an element shows, and the inputs behind it.
func propInputs(trace *render.Trace, kind element.Kind) []input {
	if attr := propOf(trace, kind); attr != nil {
		return append([]input{{file: trace.File, attr: attr}}, inputsOf(trace, lastName(codeOf(attr)))...)
	}
	if kind == element.KindText && trace.Markup.Attr("...") != nil {
		return inputsOf(trace, "placeholder")
	}
	return nil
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

// isProp reports whether an element has no markup, but shows an attribute of its parent's: a placeholder, say.
func isProp(view *render.View, e *element.Element) bool {
	trace, outer := view.Traces[e], view.Traces[e.Parent]
	return e.Kind == element.KindText && len(trace.Run) == 0 || outer != nil && outer.Place == trace.Place && len(outer.Calls) == len(trace.Calls)
}

// propOf returns the attribute of its tag that a text or icon shows, or nil if that is not certain.
func propOf(trace *render.Trace, kind element.Kind) (prop *markup.Attr) {
	names := []string{"Placeholder", "Label", "Title", "Description", "Value", "DefaultValue"}
	if kind == element.KindIcon {
		names = []string{"Icon", "LeadingIcon", "TrailingIcon"}
	}
	count := 0
	for _, attr := range trace.Markup.Attrs {
		if slices.ContainsFunc(trace.Text, func(p render.Piece) bool { return p.Path == trace.File.Path && attr.Holds(p.Span) }) {
			return attr
		}
		// A field shows its placeholder rather than its value.
		if slices.Contains(names, pascal(attr.Name)) && (attr.Name != "value" || trace.Markup.Attr("placeholder") == nil) {
			prop, count = attr, count+1
		}
	}
	if count > 1 {
		return nil
	}
	return prop
}
