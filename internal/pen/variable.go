package pen

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/jsontree"
	"s2c/internal/style"
)

func (d *Document) variables() *jsontree.Node { return d.tree.Root.Get("variables") }

// variable finds a token's definition, and the file that holds it.
func (d *Document) variable(name string) (*jsontree.Node, *Document) {
	for _, part := range d.parts() {
		if local, ok := strings.CutPrefix(name, part.prefix); ok && part.variables().Get(local) != nil {
			return part.variables().Get(local), part
		}
	}
	return nil, d
}

func (d *Document) readTokens() *element.Tokens {
	tokens := &element.Tokens{}
	for _, part := range d.parts() {
		for _, axis := range part.themes.axes() {
			if !slices.ContainsFunc(tokens.Axes, func(known element.Axis) bool { return slices.Contains(known, axis[0]) }) {
				tokens.Axes = append(tokens.Axes, axis)
			}
		}
		for _, variable := range part.variables().Children() {
			for _, entry := range entries(variable) {
				value := part.tokenValue(variable.Get("type").String(), entry.Get("value"))
				tokens.Add(part.prefix+variable.Key, element.Entry{Theme: part.themes.of(entry.Get("theme")), Value: value})
			}
		}
	}
	return tokens
}

// entries returns the objects that hold a variable's values: its themed list, or itself.
func entries(variable *jsontree.Node) []*jsontree.Node {
	if list := variable.Get("value"); list.IsArray() {
		return list.Children()
	}
	return []*jsontree.Node{variable}
}

func (d *Document) tokenValue(variableType string, node *jsontree.Node) element.Value {
	if name, ok := strings.CutPrefix(node.String(), "$"); ok {
		if target, _ := d.variable(d.prefix + name); target != nil {
			return element.Value{Ref: d.prefix + name}
		}
	}
	color, isColor := style.ParseColor(node.String())
	switch {
	case variableType == "color" && isColor:
		return color
	case variableType == "string" && node.IsString():
		return element.Text(node.String())
	case node.IsNumber():
		return element.Number(node.Float())
	default:
		return element.Opaque(string(node.Raw()))
	}
}

// SetToken gives a variable a value in one theme, creating the variable if need be.
// Where that theme shares its entry with base, it gets an entry of its own.
func (d *Document) SetToken(name string, in, base element.Theme, value element.Value) (edit.Patch, error) {
	variable, file := d.variable(name)
	if variable == nil {
		return d.addVariable(name, in, base, value)
	}
	declared := variable.Get("type").String()
	if declared == "string" && value.Type == element.TypeNumber {
		value = element.Text(value.Text)
	}
	if declared != variableType(value) {
		return nil, element.Refuse("the design's variable is a %s, and %s is not", declared, value.Text)
	}
	list, token := entries(variable), d.tokens.Get(name)
	if token == nil || len(token.Entries) != len(list) {
		return nil, element.Refuse("the design defines the variable twice or with no value")
	}
	match := token.Match(in)
	like := list[max(0, match)].Get("value")
	var splice edit.Splice
	switch encoded := file.encode(value, like); {
	case match >= 0 && (in == base || match != token.Match(base)):
		splice = like.Replace(encoded)
	case list[0] == variable:
		splice = like.Replace(jsontree.Array(file.entry(like.JSON(), "", ""), file.entry(encoded, in, base)))
	default:
		// Right after the entry it takes over from, so that later, narrower entries still win.
		splice = variable.Get("value").InsertItem(match+1, file.entry(encoded, in, base))
	}
	return edit.Patch{file.Path: {splice}}, nil
}

func (d *Document) entry(value jsontree.JSON, in, base element.Theme) jsontree.JSON {
	members := []jsontree.Member{{Key: "value", Value: value}}
	if in != base {
		members = append(members, jsontree.Member{Key: "theme", Value: d.themes.encode(in, base)})
	}
	return jsontree.Object(members...)
}

func variableType(value element.Value) string {
	if value.Type == element.TypeText {
		return "string"
	}
	return string(value.Type)
}

func (d *Document) addVariable(name string, in, base element.Theme, value element.Value) (edit.Patch, error) {
	if strings.Contains(name, ":") {
		return nil, element.Refuse("a variable's name cannot hold a colon")
	}
	encoded := d.encode(value, nil)
	if in != base {
		encoded = jsontree.Array(d.entry(encoded, in, base))
	}
	variable := jsontree.Object(jsontree.Member{Key: "type", Value: jsontree.Quote(variableType(value))}, jsontree.Member{Key: "value", Value: encoded})
	if !d.variables().IsObject() {
		return edit.Patch{d.Path: {d.tree.Root.Set("variables", jsontree.Object(jsontree.Member{Key: name, Value: variable}))}}, nil
	}
	return edit.Patch{d.Path: {d.variables().Set(name, variable)}}, nil
}

// RemoveToken deletes a variable that nothing refers to.
func (d *Document) RemoveToken(name string) (edit.Patch, error) {
	variable, err := d.ownVariable(name)
	if err != nil {
		return nil, err
	}
	if uses := d.references(name); len(uses) > 0 {
		return nil, element.Refuse("the design still uses it (%s:%d)", d.Path, edit.Line(d.tree.Text, uses[0].Start))
	}
	return edit.Patch{d.Path: {d.variables().Remove(variable)}}, nil
}

// RenameToken renames a variable together with every reference to it.
func (d *Document) RenameToken(name, to string) (edit.Patch, error) {
	variable, err := d.ownVariable(name)
	if err != nil {
		return nil, err
	}
	patch := edit.Patch{d.Path: {variable.Rename(to)}}
	for _, use := range d.references(name) {
		patch.Add(d.Path, edit.Replace(use, string(jsontree.Quote("$" + to)[1:])))
	}
	return patch, nil
}

func (d *Document) ownVariable(name string) (*jsontree.Node, error) {
	variable, file := d.variable(name)
	if file != d || variable == nil {
		return nil, element.Refuse("it belongs to the library %s, which other designs may use", file.Path)
	}
	return variable, nil
}

// Uses reports whether any node or variable refers to the named variable.
func (d *Document) Uses(name string) bool {
	return slices.ContainsFunc(d.parts(), func(part *Document) bool {
		local, ok := strings.CutPrefix(name, part.prefix)
		return ok && len(part.references(local)) > 0
	})
}

// references returns the span of each `$name"` that makes up a whole string.
func (d *Document) references(name string) (spans []edit.Span) {
	text, needle := d.tree.Text, []byte(jsontree.Quote("$" + name)[1:])
	for from := 0; ; {
		at := bytes.Index(text[from:], needle)
		if at < 0 {
			return spans
		}
		start := from + at
		from = start + len(needle)
		if before := bytes.TrimSuffix(text[:start], []byte(`\\`)); bytes.HasSuffix(before, []byte(`"`)) && !bytes.HasSuffix(before, []byte(`\"`)) {
			spans = append(spans, edit.Span{Start: start, End: from})
		}
	}
}
