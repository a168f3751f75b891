package pen

import (
	"slices"
	"strconv"
	"strings"

	"s2c/internal/element"
	"s2c/internal/jsontree"
	"s2c/internal/style"
)

// isLegacy reports whether the file is from before format 2.12, with stroke objects and icon_font nodes.
func (d *Document) isLegacy() bool {
	majorText, rest, _ := strings.Cut(d.Version(), ".")
	minorText, _, _ := strings.Cut(rest, ".")
	major, _ := strconv.Atoi(majorText)
	minor, _ := strconv.Atoi(minorText)
	return major < 2 || major == 2 && minor < 12
}

// keyOf returns the key that holds a property in a type of node, or "" if such a node cannot have it.
func keyOf(property element.Property, nodeType string) string {
	only := func(key string, types ...string) string {
		if slices.Contains(types, nodeType) {
			return key
		}
		return ""
	}
	switch key := string(property); property {
	case element.Visible:
		return "enabled"
	case element.Shadow:
		return "effect"
	case element.Opacity, element.Width, element.Height:
		return key
	case element.TextColor:
		return only("fill", "text", "icon", "icon_font")
	case element.Fill, element.Stroke, element.StrokeWidth:
		return only(key, "frame", "rectangle", "ellipse", "line", "polygon", "path")
	case element.Radius:
		return only(key, "frame", "rectangle", "polygon")
	case element.Direction, element.Gap, element.Padding, element.Justify, element.Align:
		return only(key, "frame")
	case element.Content, element.FontFamily, element.FontSize, element.FontWeight, element.LineHeight, element.LetterSpacing, element.TextAlign:
		return only(key, "text")
	case element.Icon:
		return only("icon", "icon") + only("iconFontName", "icon_font")
	default:
		return ""
	}
}

// spell encodes a property's value. like is the JSON that it replaces, or nil.
func (v values) spell(property element.Property, value element.Value, like *jsontree.Node) (jsontree.JSON, error) {
	d := v.doc
	if value.Ref != "" {
		return d.encode(value, like), nil
	}
	if !fits(property, value) {
		return "", element.Refuse("a design cannot have %q as its %s", value.Text, property)
	}
	switch property {
	case element.Visible:
		return jsontree.JSON(value.Text), nil
	case element.Padding, element.Radius, element.StrokeWidth:
		return v.spellSides(property, value, like), nil
	case element.Shadow:
		return v.spellShadows(value)
	case element.FontWeight:
		if value.Equal(element.Default(property)) {
			return jsontree.Quote("normal"), nil
		}
		return jsontree.Quote(value.Text), nil
	case element.Content:
		if name, ok := strings.CutPrefix(value.Text, "$"); ok && d.tokens.Get(d.prefix+name) != nil {
			return "", element.Refuse("the editor would read %q as a variable", value.Text)
		}
		return jsontree.Quote(value.Text), nil
	}
	if value.Type == element.TypeNumber {
		return jsontree.JSON(value.Text), nil
	}
	return d.encode(value, like), nil
}

// fits reports whether the format allows a literal value for a property.
func fits(property element.Property, value element.Value) bool {
	among := func(words ...string) bool { return slices.Contains(words, value.Text) }
	switch property {
	case element.Fill, element.TextColor, element.Stroke:
		return value.Type == element.TypeColor
	case element.Padding, element.Radius, element.StrokeWidth:
		return value.Type == element.TypeNumber || value.Type == element.TypeSides
	case element.Width, element.Height:
		return value.Type == element.TypeNumber || among("fill_container")
	case element.Direction:
		return among("horizontal", "vertical")
	case element.Justify:
		return among("start", "center", "end", "space_between", "space_around")
	case element.Align:
		return among("start", "center", "end")
	case element.TextAlign:
		return among("left", "center", "right", "justify")
	case element.Visible:
		return among("true", "false")
	case element.Content, element.FontFamily, element.Icon, element.Shadow:
		return value.Known() && !strings.Contains(value.Text, element.Hole)
	default:
		return value.Type == element.TypeNumber
	}
}

// spellSides writes the shortest form. A side that keeps its size keeps its variable.
func (v values) spellSides(property element.Property, value element.Value, like *jsontree.Node) jsontree.JSON {
	var sides [4]jsontree.JSON
	for i, size := range value.Sides() {
		sides[i] = jsontree.JSON(element.Number(size).Text)
		if old := like.Children(); like.IsArray() && len(old) > 0 && v.number(old[i%len(old)]).Equal(element.Number(size)) {
			sides[i] = old[i%len(old)].JSON()
		}
	}
	switch paired := sides[0] == sides[2] && sides[1] == sides[3]; {
	case paired && sides[0] == sides[1]:
		return sides[0]
	case paired && property == element.Padding:
		return jsontree.Array(sides[:2]...)
	case property != element.StrokeWidth:
		return jsontree.Array(sides[:]...)
	}
	var members []jsontree.Member
	for i, name := range []string{"top", "right", "bottom", "left"} {
		if sides[i] != "0" {
			members = append(members, jsontree.Member{Key: name, Value: sides[i]})
		}
	}
	return jsontree.Object(members...)
}

// spellShadows reads back what [style.ShadowValue] writes.
func (v values) spellShadows(value element.Value) (jsontree.JSON, error) {
	var effects []jsontree.JSON
	for shadow := range strings.SplitSeq(value.Text, ", ") {
		shadowType := "outer"
		if rest, inset := strings.CutPrefix(shadow, "inset "); inset {
			shadow, shadowType = rest, "inner"
		}
		parts := strings.Fields(strings.ReplaceAll(shadow, "px", ""))
		color, ok := style.ParseColor(shadow[strings.LastIndexByte(shadow, ' ')+1:])
		if !ok || len(parts) != 5 {
			return "", element.Refuse("a design cannot have %q as its shadow", value.Text)
		}
		length := func(key string, i int) jsontree.Member {
			return jsontree.Member{Key: key, Value: jsontree.JSON(parts[i])}
		}
		members := []jsontree.Member{
			quoted("type", "shadow"), quoted("shadowType", shadowType), quoted("color", color.Text),
			{Key: "offset", Value: jsontree.Object(length("x", 0), length("y", 1))}, length("blur", 2), length("spread", 3),
		}
		effects = append(effects, jsontree.Object(slices.DeleteFunc(members, func(m jsontree.Member) bool { return m.Value == "0" })...))
	}
	if len(effects) == 1 {
		return effects[0], nil
	}
	return jsontree.Array(effects...), nil
}

func quoted(key, text string) jsontree.Member {
	return jsontree.Member{Key: key, Value: jsontree.Quote(text)}
}

// resolve gives a value the variable's own value where this file can refer to that variable,
// and makes it a literal otherwise. No value becomes the property's default.
func (v values) resolve(property element.Property, value element.Value) element.Value {
	if strings.HasPrefix(value.Ref, v.doc.prefix) && v.doc.tokens.Get(value.Ref) != nil {
		resolved := v.doc.tokens.Value(value.Ref, v.theme)
		resolved.Ref = value.Ref
		return resolved
	}
	if value.Absent() {
		return element.Default(property)
	}
	return value.Literal()
}
