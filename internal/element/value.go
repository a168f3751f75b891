package element

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Type says how a [Value] is read.
type Type string

// The types of value. The zero Type marks a value that is absent.
const (
	TypeColor  Type = "color"  // #RRGGBB or #RRGGBBAA, in upper case
	TypeNumber Type = "number" // pixels, where it is a length
	TypeSides  Type = "sides"  // four numbers, clockwise from the top or top left
	TypeText   Type = "text"
	TypeOpaque Type = "opaque" // compared, but not understood
)

// Value is a token's or property's value in a spelling that both sides share,
// so that equal values have equal Text.
type Value struct {
	Type Type   `json:"type,omitempty"`
	Text string `json:"text,omitempty"`
	// Ref names the token that the value was taken from, if any.
	Ref string `json:"ref,omitempty"`
}

// RGBA is a colour at the 8 bits a channel that designs store.
type RGBA [4]uint8

// Color returns c as a value.
func Color(c RGBA) Value {
	text := fmt.Sprintf("#%X", c[:])
	if c[3] == math.MaxUint8 {
		text = text[:7]
	}
	return Value{Type: TypeColor, Text: text}
}

// Number returns n as a value, without the float noise that editors leave.
func Number(n float64) Value { return Value{Type: TypeNumber, Text: FormatNumber(n, 4)} }

// Sides returns four numbers as a value: a plain number when they are equal.
func Sides(sides [4]float64) Value {
	if sides == [4]float64{sides[0], sides[0], sides[0], sides[0]} {
		return Number(sides[0])
	}
	words := make([]string, len(sides))
	for i, side := range sides {
		words[i] = Number(side).Text
	}
	return Value{Type: TypeSides, Text: strings.Join(words, " ")}
}

// Text returns a string as a value.
func Text(text string) Value { return Value{Type: TypeText, Text: text} }

// Opaque returns a value that can only be compared with others of its side.
func Opaque(text string) Value { return Value{Type: TypeOpaque, Text: text} }

// FormatNumber spells n with at most the given decimals.
func FormatNumber(n float64, decimals int) string {
	if whole := int32(n); float64(whole) == n {
		return strconv.Itoa(int(whole))
	}
	scale := math.Pow10(decimals)
	rounded := math.Round(n*scale) / scale
	if rounded == 0 {
		return "0" // never "-0"
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Absent reports whether there is no value.
func (v Value) Absent() bool { return v.Type == "" }

// Known reports whether the value is present and understood.
func (v Value) Known() bool { return !v.Absent() && v.Type != TypeOpaque }

// Equal reports whether two values look the same, wherever they came from.
func (v Value) Equal(other Value) bool {
	return v.Text == other.Text && v.Absent() == other.Absent()
}

// Literal returns the value without its reference.
func (v Value) Literal() Value { return Value{Type: v.Type, Text: v.Text} }

// RGBA returns the channels of a colour.
func (v Value) RGBA() RGBA {
	packed, _ := strconv.ParseUint((strings.TrimPrefix(v.Text, "#") + "FF00000000")[:8], 16, 32)
	return RGBA{uint8(packed >> 24), uint8(packed >> 16), uint8(packed >> 8), uint8(packed)}
}

// Float returns a number's value, and 0 for anything else.
func (v Value) Float() float64 {
	n, _ := strconv.ParseFloat(v.Text, 64)
	return n
}

// Sides returns the four numbers of a sides value, or one number four times.
func (v Value) Sides() (sides [4]float64) {
	words := strings.Fields(v.Text)
	for i := 0; i < len(sides) && len(words) > 0; i++ {
		sides[i], _ = strconv.ParseFloat(words[i%len(words)], 64)
	}
	return sides
}

// Plain returns the value as JSON output shows it.
func (v Value) Plain() any {
	switch v.Type {
	case "":
		return nil
	case TypeNumber:
		return v.Float()
	case TypeSides:
		return v.Sides()
	default:
		return v.Text
	}
}
