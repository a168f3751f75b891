package style

import (
	"slices"
	"strconv"
	"strings"

	"s2c/internal/element"
)

// RootFontSize is the pixels in a rem unless a stylesheet says otherwise.
const RootFontSize = 16

// SplitUnit cuts a CSS dimension such as `0.5rem` in two.
func SplitUnit(text string) (number float64, unit string, ok bool) {
	text = strings.ToLower(text)
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
	number, err := strconv.ParseFloat(digits, 64)
	return number, text[len(digits):], err == nil && !strings.ContainsAny(digits, "x_")
}

// unitSize returns what one of a unit is in a design: pixels, milliseconds or degrees.
// Units that depend on where they are used, such as em and %, have no size.
func unitSize(unit string, rem float64) float64 {
	switch unit {
	case "", "px", "ms", "deg":
		return 1
	case "rem":
		return rem
	case "s":
		return 1000
	default:
		return 0
	}
}

// ParseNumber reads a CSS dimension in the design's units.
func ParseNumber(text string, rem float64) (element.Value, bool) {
	if pixels, ok := SassPixels(text); ok {
		text = pixels
	}
	number, unit, ok := SplitUnit(text)
	size := unitSize(unit, rem)
	return element.Number(number * size), ok && size != 0
}

// FormatNumber spells a number in a unit that ParseNumber accepts.
func FormatNumber(number element.Value, unit string, rem float64) string {
	return element.FormatNumber(number.Float()/unitSize(unit, rem), 8) + unit
}

// Calculate evaluates a calc() of one operation on two operands, the form that themes use
// to derive one length from another.
func Calculate(text string, operand func(string) element.Value) (element.Value, bool) {
	inner, ok := strings.CutPrefix(text, "calc(")
	words := strings.Fields(strings.TrimSuffix(inner, ")"))
	if !ok || len(words) != 3 {
		return element.Value{}, false
	}
	left, right := operand(words[0]), operand(words[2])
	a, b := left.Float(), right.Float()
	result, ok := map[string]float64{"+": a + b, "-": a - b, "*": a * b, "/": a / b}[words[1]]
	return element.Number(result), ok && left.Type == element.TypeNumber && right.Type == element.TypeNumber && (b != 0 || words[1] != "/")
}

// weightNames are the font weights from 100 to 900.
var weightNames = []string{"thin", "extralight", "light", "normal", "medium", "semibold", "bold", "extrabold", "black"}

// ParseWeight reads a font weight given as a number or by name.
func ParseWeight(text string) (element.Value, bool) {
	if i := slices.Index(weightNames, strings.ToLower(text)); i >= 0 {
		return element.Number(float64(100 * (i + 1))), true
	}
	weight, unit, ok := SplitUnit(text)
	return element.Number(weight), ok && unit == ""
}
