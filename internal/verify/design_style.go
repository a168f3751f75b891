package verify

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/prose"
	"s2c/internal/style"
)

var (
	borderWidths = []string{"border-top-width", "border-right-width", "border-bottom-width", "border-left-width"}
	// keywordNames are the computed styles that hold a word, and designWords the design's for those that it spells otherwise.
	keywordNames = map[element.Property]string{
		element.Direction: "flex-direction", element.Justify: "justify-content", element.Align: "align-items", element.TextAlign: "text-align",
	}
	designWords = map[string][]string{
		"row": {"horizontal"}, "row-reverse": {"horizontal"}, "column": {"vertical"}, "column-reverse": {"vertical"},
		"normal": {"start"}, "stretch": {"start"}, "flex-start": {"start"}, "flex-end": {"end"}, "start": {"left"}, "end": {"right"},
		"space-between": {"space_between"}, "space-around": {"space_around"}, "space-evenly": {"space_around"},
	}
)

// MeasuredStyles returns the names of the styles that an [Instance] must hold.
func MeasuredStyles() []string {
	names := slices.Concat(borderWidths, []string{"display", "opacity", "font-family", "line-height", "letter-spacing", "box-shadow", "outline-style"})
	for computed := range maps.Values(computedNames) {
		names = append(names, computed...)
	}
	return slices.AppendSeq(names, maps.Values(keywordNames))
}

// missed says how the instance departs from one value of the design. What styles cannot tell is no miss.
func (i Instance) missed(property element.Property, want element.Value) string {
	switch property {
	case element.Content:
		if !i.says(want.Text, prose.Line) {
			return missedText(want.Text, prose.Line(cmp.Or(i.Texts...)))
		}
	case element.Visible:
		if want.Text == "false" {
			return "it is shown, and not hidden"
		}
	case element.Opacity:
		return i.missedNumber("opacity", want.Float(), "", 0.01)
	case element.LetterSpacing:
		return i.missedNumber("letter-spacing", want.Float(), "px", 0.06)
	case element.LineHeight:
		return i.missedNumber("line-height", want.Float()*i.number("font-size"), "px", pixelTolerance)
	case element.FontFamily:
		// A loader may name the font Inter Variable, or __Inter_d65c78.
		if got := style.FirstItem(i.Styles["font-family"]); !strings.Contains(prose.Squeezed(strings.ReplaceAll(got, "_", "")), prose.Squeezed(want.Text)) {
			return fmt.Sprintf("font-family is %s, not %s", got, want.Text)
		}
	case element.Direction, element.Justify, element.Align, element.TextAlign:
		return i.missedKeyword(property, want.Text)
	case element.Stroke, element.StrokeWidth:
		return i.missedStroke(property, want)
	default:
		return i.missedComputed(property, want)
	}
	return ""
}

// number reads a style, where normal counts as 0.
func (i Instance) number(name string) float64 {
	n, _, _ := style.SplitUnit(i.Styles[name])
	return n
}

func (i Instance) missedNumber(name string, want float64, unit string, tolerance float64) string {
	if math.Abs(i.number(name)-want) <= tolerance {
		return ""
	}
	return fmt.Sprintf("%s is %s, not %s%s", name, i.Styles[name], element.FormatNumber(want, 2), unit)
}

func (i Instance) missedKeyword(property element.Property, want string) string {
	name := keywordNames[property]
	got := i.Styles[name]
	hasEffect := property == element.TextAlign || strings.HasSuffix(i.Styles["display"], "flex")
	if !hasEffect || want == "none" || got == want || slices.Contains(designWords[got], want) {
		return ""
	}
	return fmt.Sprintf("%s is %s, not %s", name, got, want)
}

func (i Instance) missedStroke(property element.Property, want element.Value) string {
	hasBorder := slices.ContainsFunc(borderWidths, func(name string) bool { return i.number(name) > 0 })
	switch {
	case !hasBorder && (i.Styles["box-shadow"] != "none" || i.Styles["outline-style"] != "none"): // a ring may draw it
		return ""
	case property == element.Stroke:
		return i.missedComputed(property, want)
	}
	for side, width := range want.Sides() {
		if miss := i.missedNumber(borderWidths[side], width, "px", pixelTolerance); miss != "" {
			return miss
		}
	}
	return ""
}

// missedComputed judges as the overlay's check does.
func (i Instance) missedComputed(property element.Property, want element.Value) string {
	text := want.Text
	switch {
	case want.Type == element.TypeText: // such as a size that fits its content
		return ""
	case want.Type != element.TypeColor && property != element.FontWeight:
		text = ""
		for _, length := range want.Sides() {
			if property == element.Radius { // any larger radius draws the same, and is measured as this
				length = min(length, i.Width/2, i.Height/2)
			}
			text += element.FormatNumber(length, 2) + "px "
		}
	}
	return missedStyle(property, text, page.Measurement{Styles: i.Styles, Rect: page.Rect{Width: i.Width, Height: i.Height}})
}
