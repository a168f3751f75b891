package style

import (
	"math"
	"slices"
	"strings"

	"s2c/internal/element"
)

// deepestValue bounds functions and variables inside each other, and so ends cycles.
const deepestValue = 12

// read returns what one CSS value means; what it cannot tell is opaque.
func (d *Dialect) read(k kind, text string, depth int) Setting {
	text = strings.TrimSpace(text)
	unknown := Setting{Value: element.Opaque(text)}
	if k == kindFamily {
		text = FirstItem(text)
	}
	function, arguments := splitCall(text)
	_, variable := SassVariable(text)
	switch word := strings.ToLower(text); {
	case depth > deepestValue || text == "":
		return unknown
	case word == Inherit || word == "currentcolor":
		return Setting{Value: element.Text(Inherit)}
	case d.Sass[variable]:
		return d.token(k, variable, depth)
	case function == "var":
		name := strings.TrimPrefix(arguments[0], "--")
		if d.Tokens.Get(name) != nil {
			return d.token(k, name, depth)
		}
		if s, ok := d.named(k, name); ok {
			return s
		}
		if len(arguments) > 1 {
			return d.read(k, strings.Join(arguments[1:], ","), depth+1)
		}
		return unknown
	}
	if s, ok := d.readLiteral(k, text, depth); ok {
		return s
	}
	return unknown
}

func (d *Dialect) readLiteral(k kind, text string, depth int) (s Setting, ok bool) {
	number, unit, isNumber := SplitUnit(text)
	switch {
	case k == kindColor:
		s.Value, ok = d.readColor(text, depth)
	case k == kindShadow:
		s.Value, ok = d.readShadows(text, depth)
	case k == kindFamily && IsQuoted(text):
		s.Value, ok = element.Text(Unquote(text)), true
	case k == kindFamily:
		s.Value, ok = element.Text(text), IsWords(text)
	case k == kindWeight:
		s.Value, ok = ParseWeight(text)
	case k == kindCount:
		s.Value, ok = readCount(text)
	case slices.Contains([]string{"auto", "normal", "none", "fit-content", "max-content", "min-content"}, text):
		ok = true
	case !isNumber:
		if s.Value, ok = ParseNumber(text, d.Rem); !ok {
			s.Value, ok = d.calculate(text, depth)
		}
	case k == kindSize && number == 100 && (unit == "%" || strings.HasSuffix(unit, "vw") || strings.HasSuffix(unit, "vh")):
		s.Value, ok = element.Text(FillContainer), true
	case k == kindRadius && unit == "%":
		s.Value, ok = element.Number(Round), number >= 50
	case unit == "%":
		s.Value, s.Relative = element.Number(number/100), k == kindFontSize || k == kindLeading
		ok = s.Relative || k == kindOpacity
	case unit == "em", unit == "" && k == kindLeading:
		s.Value, s.Relative, ok = element.Number(number), true, true
	default:
		s.Value, ok = ParseNumber(text, d.Rem)
	}
	return s, ok
}

// calculate evaluates calc(), min() and max() of plain lengths.
func (d *Dialect) calculate(text string, depth int) (element.Value, bool) {
	operand := func(text string) element.Value {
		if s := d.read(kindSpace, text, depth+1); !s.Relative {
			return s.Value.Literal()
		}
		return element.Value{}
	}
	function, arguments := splitCall(text)
	if function != "min" && function != "max" || len(arguments) != 2 {
		return Calculate(text, operand)
	}
	a, b := operand(arguments[0]), operand(arguments[1])
	if (function == "min") != (a.Float() < b.Float()) {
		a, b = b, a
	}
	return a, a.Type == element.TypeNumber && b.Type == element.TypeNumber
}

// readCount reads the share of `flex` and the number of a grid's columns, of which it only matters whether there are several.
func readCount(text string) (element.Value, bool) {
	words := splitWords(text)
	if function, arguments := splitCall(words[0].text); function == "repeat" {
		if arguments[0] == "1" {
			return element.Number(1), true
		}
		return element.Number(2), true
	}
	if number, unit, ok := SplitUnit(words[0].text); ok && unit == "" || text == "none" || text == "initial" {
		return element.Number(number), true
	}
	return element.Number(float64(len(words))), true
}

func (d *Dialect) readColor(text string, depth int) (element.Value, bool) {
	switch function, arguments := splitCall(text); {
	case function == "color-mix" && len(arguments) == 3 && arguments[2] == "transparent":
		if words := splitWords(arguments[1]); len(words) == 2 {
			return fade(d.read(kindColor, words[0].text, depth+1).Value, words[1].text)
		}
	case function == "rgba" && len(arguments) == 2 && strings.Contains(arguments[0], "$"):
		return fade(d.read(kindColor, arguments[0], depth+1).Value, arguments[1])
	case function != "" && strings.HasPrefix(arguments[0], "var("):
		channels, alpha, faded := strings.Cut(strings.Join(arguments, "/"), "/")
		color := d.read(kindColor, channels, depth+1).Value
		if faded && !strings.Contains(alpha, "<alpha-value>") {
			return fade(color, strings.TrimSpace(alpha))
		}
		return color, color.Type == element.TypeColor
	}
	return ParseColor(text)
}

// fade multiplies a colour's alpha. The result is no longer the value of a token.
func fade(color element.Value, alpha string) (element.Value, bool) {
	share, unit, ok := SplitUnit(alpha)
	if unit == "%" {
		share /= 100
	}
	c := color.RGBA()
	c[3] = uint8(math.Round(float64(c[3]) * min(1, max(0, share))))
	return element.Color(c), ok && color.Type == element.TypeColor
}

func (d *Dialect) readShadows(text string, depth int) (element.Value, bool) {
	if text == "none" {
		return element.Value{}, true
	}
	var shadows []Shadow
	for _, layer := range splitAt(text, ",") {
		var shadow Shadow
		lengths := []*float64{&shadow.X, &shadow.Y, &shadow.Blur, &shadow.Spread}
		for _, w := range splitWords(layer.text) {
			if length, ok := ParseNumber(w.text, d.Rem); ok && len(lengths) > 0 {
				*lengths[0], lengths = length.Float(), lengths[1:]
			} else if w.text == "inset" {
				shadow.Inset = true
			} else if shadow.Color = d.read(kindColor, w.text, depth+1).Value; shadow.Color.Type != element.TypeColor {
				return element.Value{}, false
			}
		}
		if len(lengths) > 2 || shadow.Color.Absent() {
			return element.Value{}, false
		}
		shadows = append(shadows, shadow)
	}
	return ShadowValue(shadows), true
}
