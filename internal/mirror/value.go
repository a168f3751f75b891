package mirror

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/prose"
)

// Variables returns the design's variable for a token of the code, or "".
type Variables func(token string) string

// Properties returns those that both sides hold for a kind of element.
func Properties(kind element.Kind) []element.Property {
	switch kind {
	case element.KindText:
		return []element.Property{
			element.Content, element.TextColor, element.FontFamily, element.FontSize, element.FontWeight,
			element.LineHeight, element.LetterSpacing, element.TextAlign, element.Width, element.Opacity, element.Visible,
		}
	case element.KindIcon:
		return []element.Property{element.Icon, element.TextColor, element.Width, element.Height, element.Opacity, element.Visible}
	case element.KindBox:
		return []element.Property{
			element.Fill, element.Stroke, element.StrokeWidth, element.Radius, element.Shadow, element.Direction, element.Gap,
			element.Padding, element.Justify, element.Align, element.Width, element.Height, element.Opacity, element.Visible,
		}
	default:
		return nil
	}
}

// sameProps is quick for most, as elements that look alike share one map.
func sameProps(a, b *element.Element) bool {
	return a.PropsID() == b.PropsID() || maps.Equal(a.Props, b.Props)
}

func differing(before, after *element.Element) []element.Property {
	if sameProps(before, after) {
		return nil
	}
	return slices.DeleteFunc(Properties(after.Kind), func(p element.Property) bool { return element.SameProperty(before.Get(p), after.Get(p)) })
}

// Read returns a property of a rendered element in the design's terms.
func (v Variables) Read(source *element.Element, property element.Property) element.Value {
	value := source.Get(property)
	if value.Ref != "" {
		value.Ref = v(value.Ref)
	}
	if property == element.Content {
		value.Text = strings.TrimSpace(value.Text)
	}
	return value
}

// pill is the radius from which all corners are as round as they can be.
const pill = 999

// Agree reports whether the code shows what the design says. Through one token they do, even
// if the token has drifted; text does if it fits the code's run-time parts, in any letter case.
func Agree(property element.Property, design, code element.Value) bool {
	switch {
	case design.Equal(code), design.Ref != "" && design.Ref == code.Ref:
		return true
	case property == element.Content:
		_, fits := samples(design.Text, code.Text)
		return fits
	case property == element.FontFamily: // Fontsource loads Geist as "Geist Variable"
		return strings.EqualFold(design.Text, strings.TrimSuffix(code.Text, " Variable"))
	case property == element.Radius:
		return design.Float() >= pill && code.Float() >= pill
	case property == element.Fill || property == element.Stroke:
		return isClear(design) && isClear(code)
	default:
		return false
	}
}

func isClear(paint element.Value) bool {
	return paint.Absent() || paint.Type == element.TypeColor && paint.RGBA()[3] == 0
}

// samples returns what stands in a design's text for each hole of the code's.
func samples(text, pattern string) ([]string, bool) {
	text, pattern = prose.Line(text), prose.Line(pattern)
	if !strings.Contains(pattern, element.Hole) {
		return nil, strings.EqualFold(text, pattern)
	}
	expression, err := regexp.Compile("(?i)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), element.Hole, "(.*?)") + "$")
	if err != nil {
		return nil, false
	}
	match := expression.FindStringSubmatch(text)
	return match[min(1, len(match)):], match != nil
}

// IsSided reports whether a property has a value for each side or corner.
func IsSided(property element.Property) bool {
	return property == element.Padding || property == element.Radius || property == element.StrokeWidth
}

// Carry returns what a value becomes on one side when the other goes from one value to another:
// the new value, but for the sides that stayed, and with the samples and capitals of text.
// It is opaque when that cannot be told.
func Carry(property element.Property, own, from, to element.Value) element.Value {
	switch {
	case property == element.Content && own.Known() && to.Known():
		return carryText(own.Text, from.Text, to.Text)
	case IsSided(property) && own.Known() && from.Known() && to.Known():
		sides, before, after := own.Sides(), from.Sides(), to.Sides()
		for i := range sides {
			if before[i] != after[i] || before == after {
				sides[i] = after[i]
			}
		}
		if sides != after {
			return element.Sides(sides)
		}
	}
	return to
}

func carryText(own, from, to string) element.Value {
	parts := strings.Split(to, element.Hole)
	filled, fits := samples(own, from)
	if len(parts) > 1 && (!fits || len(filled) != len(parts)-1) {
		return element.Opaque(strings.Join(parts, "…"))
	}
	shouts := own == strings.ToUpper(own) && own != strings.ToLower(own) && from != strings.ToUpper(from) && fits
	text := own[:len(own)-len(strings.TrimLeft(own, " "))]
	for i, part := range parts {
		if shouts {
			part = strings.ToUpper(part)
		}
		if text += part; i < len(parts)-1 {
			text += filled[i]
		}
	}
	return element.Text(text + own[len(strings.TrimRight(own, " ")):])
}

// IsBlank reports whether a subtree shows nothing: no words, no drawing and no paint.
func IsBlank(root *element.Element) bool {
	if root == nil {
		return false
	}
	for e := range root.All() {
		if e.Kind == element.KindVector || !isClear(e.Props[element.Fill]) || !isClear(e.Props[element.Stroke]) {
			return false
		}
	}
	return Words(root) == ""
}

// Words returns the text and icons of a subtree, by which to know it on the other side.
func Words(root *element.Element) string {
	var words []string
	for e := range root.All() {
		words = append(words, strings.Fields(strings.ToLower(e.Props[element.Content].Text+e.Props[element.Icon].Text))...)
	}
	return strings.Join(words, " ")
}
