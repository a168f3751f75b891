package verify

import (
	"fmt"
	"math"
	"strings"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/style"
)

// channelTolerance allows for the rounding of a colour that is written in another space.
const channelTolerance = 2.5

// computedNames are the computed styles that show a property, in the order of its shorthand.
var computedNames = map[element.Property][]string{
	"fill":         {"background-color"},
	"color":        {"color"},
	"stroke":       {"border-top-color", "border-right-color", "border-bottom-color", "border-left-color"},
	"fontSize":     {"font-size"},
	"fontWeight":   {"font-weight"},
	"padding":      {"padding-top", "padding-right", "padding-bottom", "padding-left"},
	"gap":          {"row-gap", "column-gap", "spacing"}, // the last is measured, as margins can make a gap,
	"cornerRadius": {"border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius"},
	"width":        {"width"},
	"height":       {"height"},
}

func missedStyle(property element.Property, value string, shown page.Measurement) string {
	wanted, miss := strings.Fields(value), ""
	if len(wanted) == 0 {
		return ""
	}
	// A gap shows on one axis, and a border may have one side.
	anyWillDo := property == "gap" || property == "stroke"
	box := map[string]float64{"width": shown.Rect.Width, "height": shown.Rect.Height}
	for side, name := range computedNames[property] {
		want, got := sideOf(wanted, side), shown.Styles[name]
		size, isSize := box[name]
		switch same := isSameStyle(want, got) || isSize && isSameStyle(want, fmt.Sprintf("%fpx", size)); {
		case same && anyWillDo:
			return ""
		case !same && miss == "":
			miss = fmt.Sprintf("%s is %s, not %s", name, got, want)
		}
	}
	return miss
}

// sideOf reads a shorthand of one to four values.
func sideOf(values []string, side int) string {
	for side >= len(values) {
		side = max(0, side-2)
	}
	return values[side]
}

func isSameStyle(want, got string) bool {
	if a, ok := style.ParseColor(want); ok {
		b, ok := style.ParseColor(got)
		return ok && isSameColor(a.RGBA(), b.RGBA())
	}
	a, isNumber := style.ParseNumber(want, style.RootFontSize)
	if got == "normal" { // as a gap that is not set computes
		got = "0"
	}
	b, ok := style.ParseNumber(got, style.RootFontSize)
	if !isNumber || !ok {
		return want == got
	}
	const pill = 9999 // browsers compute an infinite radius as some large number
	return isNear(min(a.Float(), pill), min(b.Float(), pill))
}

func isSameColor(a, b element.RGBA) bool {
	// A canvas keeps colours multiplied by their alpha, so a faint one is known less exactly.
	apart := func(x, y uint8) float64 { return math.Abs(float64(x)*float64(a[3])-float64(y)*float64(b[3])) / 255 }
	return max(apart(a[0], b[0]), apart(a[1], b[1]), apart(a[2], b[2]), apart(255, 255)) <= channelTolerance
}
