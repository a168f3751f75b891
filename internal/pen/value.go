package pen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zeebo/blake3"

	"s2c/internal/element"
	"s2c/internal/jsontree"
	"s2c/internal/style"
)

// values reads JSON values as a node in one file and theme sees them.
type values struct {
	doc   *Document
	theme element.Theme
}

// variable resolves a reference. A `$` proves nothing by itself: prices start with one too.
func (v values) variable(node *jsontree.Node) (element.Value, bool) {
	if raw := node.Raw(); len(raw) < 2 || raw[1] != '$' && raw[1] != '\\' {
		return element.Value{}, false // as for most, at no cost
	}
	name, ok := strings.CutPrefix(strings.TrimPrefix(node.String(), `\`), "$")
	if name = v.doc.prefix + name; !ok || v.doc.tokens.Get(name) == nil {
		return element.Value{}, false
	}
	value := v.doc.tokens.Value(name, v.theme)
	if value.Absent() {
		value = element.Opaque("no value in this theme")
	}
	value.Ref = name
	return value, true
}

func (v values) text(node *jsontree.Node) element.Value {
	if value, ok := v.variable(node); ok {
		return value
	}
	if node.IsString() {
		return element.Text(node.String())
	}
	return opaque(node)
}

func (v values) number(node *jsontree.Node) element.Value {
	if value, ok := v.variable(node); ok {
		return value
	}
	if node.IsNumber() {
		return element.Number(node.Float())
	}
	return opaque(node)
}

func (v values) size(node *jsontree.Node) element.Value {
	switch word, _, _ := strings.Cut(node.String(), "("); word {
	case "fit_content":
		return element.Value{}
	case "fill_container":
		return element.Text(word)
	default:
		return v.number(node)
	}
}

func (v values) weight(node *jsontree.Node) element.Value {
	value := v.text(node)
	if weight, ok := style.ParseWeight(value.Text); ok {
		weight.Ref = value.Ref
		return weight
	}
	return value
}

// sides reads one value, a list of two or four, or an object of sides.
func (v values) sides(node *jsontree.Node) element.Value {
	items := node.Children()
	if node.IsObject() {
		items = []*jsontree.Node{node.Get("top"), node.Get("right"), node.Get("bottom"), node.Get("left")}
	}
	if len(items) == 0 {
		return v.number(node)
	}
	var sides [4]float64
	var spelt [4]string
	refers := false
	for i := range sides {
		side := v.number(items[i%len(items)])
		sides[i], spelt[i] = side.Float(), element.Number(side.Float()).Text
		if side.Ref != "" {
			spelt[i], refers = "$"+side.Ref, true
		}
	}
	value := element.Sides(sides)
	if refers {
		value.Ref = strings.TrimPrefix(strings.Join(slices.Compact(spelt[:]), " "), "$")
	}
	return value
}

// enabled returns the fills or effects, given as one or as a list, that are switched on.
func enabled(node *jsontree.Node) []*jsontree.Node {
	items := []*jsontree.Node{node}
	if node.IsArray() {
		items = slices.Clone(node.Children())
	}
	return slices.DeleteFunc(items, func(item *jsontree.Node) bool { return item == nil || item.Get("enabled").Is("false") })
}

func (v values) paint(node *jsontree.Node) element.Value {
	fills := enabled(node)
	switch {
	case len(fills) == 0:
		return element.Value{}
	case len(fills) > 1:
		return opaque(node)
	case fills[0].Get("type").String() == "color" && opaque(fills[0].Get("blendMode")).Absent():
		return v.paint(fills[0].Get("color"))
	case fills[0].String() == "transparent":
		return element.Value{}
	}
	if value, ok := v.variable(fills[0]); ok {
		return value
	}
	if value, ok := style.ParseColor(fills[0].String()); ok {
		return value
	}
	return opaque(fills[0])
}

// effects reads shadows as CSS would list them.
func (v values) effects(node *jsontree.Node) element.Value {
	var shadows []style.Shadow
	for _, effect := range enabled(node) {
		color := v.paint(effect.Get("color"))
		if effect.Get("type").String() != "shadow" || color.Type != element.TypeColor {
			return opaque(node)
		}
		length := func(node *jsontree.Node) float64 { return v.number(node).Float() }
		shadows = append(shadows, style.Shadow{
			Inset: effect.Get("shadowType").String() == "inner", Color: color,
			X: length(effect.Get("offset").Get("x")), Y: length(effect.Get("offset").Get("y")),
			Blur: length(effect.Get("blur")), Spread: length(effect.Get("spread")),
		})
	}
	return style.ShadowValue(shadows)
}

// opaque reads a value that is only ever compared. Defaults count as absent, as the editor leaves them out.
func opaque(node *jsontree.Node) element.Value {
	canonical := jsontext.Value(slices.Clone(node.Raw()))
	if node == nil || canonical.Canonicalize(jsontext.AllowDuplicateNames(true)) != nil {
		return element.Value{}
	}
	text := string(canonical)
	switch text {
	case "false", "null", "0", "[]", "{}", `"auto"`, `"normal"`, `"none"`, `"top"`, `"miter"`, `"butt"`, `"nonzero"`:
		return element.Value{}
	}
	if node.IsString() {
		return opaqueText(node.String())
	}
	// Format 2.20 renamed the image modes.
	text = strings.Replace(text, `"mode":"fill"`, `"mode":"cover"`, 1)
	return opaqueText(strings.Replace(text, `"mode":"fit"`, `"mode":"contain"`, 1))
}

// opaqueText shortens long values, such as path data, and keeps them distinct.
func opaqueText(text string) element.Value {
	const longest = 120
	if text == "" {
		return element.Value{}
	}
	if len(text) > longest {
		sum := blake3.Sum256([]byte(text))
		text = fmt.Sprintf("%s… (%x)", strings.ToValidUTF8(text[:longest/2], ""), sum[:6])
	}
	return element.Opaque(text)
}

// encode spells a value for a file. like is the value that it replaces, or nil.
func (d *Document) encode(value element.Value, like *jsontree.Node) jsontree.JSON {
	if name, local := strings.CutPrefix(value.Ref, d.prefix); local && d.tokens.Get(value.Ref) != nil {
		return jsontree.Quote("$" + name)
	}
	switch old := like.String(); {
	case value.Type == element.TypeNumber && (!like.IsString() || strings.HasPrefix(old, "$")):
		return jsontree.JSON(strconv.FormatFloat(value.Float(), 'f', -1, 64))
	case value.Type == element.TypeColor && strings.HasPrefix(old, "#") && strings.ContainsAny(old, "abcdef"):
		return jsontree.Quote(strings.ToLower(value.Text))
	default:
		return jsontree.Quote(value.Text)
	}
}
