package style

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/element"
)

// Declared returns the facets that a CSS property sets; none if the design has no use for it.
func Declared(name string) Facets {
	side, isBorder := strings.CutPrefix(name, "border")
	switch {
	case name == "background":
		return Background | Backdrop
	case name == "font":
		return FontWeight | FontSize | LineHeight | FontFamily
	case name == "display":
		return Display | Shown
	case name == "flex":
		return Grow | Basis
	case name == "place-items":
		return Align
	case name == "place-content":
		return Justify
	case isBorder && cssRow("border"+side+"-width") != nil:
		return cssRow("border"+side+"-width").Facets | cssRow("border"+side+"-color").Facets
	case cssRow(name) != nil:
		return cssRow(name).Facets
	default:
		return 0
	}
}

func cssRow(name string) *Row {
	return findRow(func(row *Row) bool { return row.CSS == name && name != "" })
}

// Declaration returns what a CSS declaration sets.
func (d *Dialect) Declaration(name, value string) []Setting {
	facets, row, words := Declared(name), cssRow(name), splitWords(value)
	whole := word{value, 0}
	switch {
	case facets == 0 || len(words) == 0:
		return nil
	case strings.Contains(value, "{"): // a template's hole
		return Unknown(facets, value)
	case name == "background":
		return d.background(whole)
	case name == "font":
		return d.font(value, words)
	case name == "flex":
		return d.flex(whole, words)
	case name == "place-items":
		return implied(d.Declaration("align-items", words[0].text))
	case name == "place-content":
		return implied(d.Declaration("justify-content", words[len(words)-1].text))
	case row == nil:
		return d.border(facets&Borders, facets&BorderColor, words)
	case row.kind == kindKeyword:
		k, ok := findKeyword(func(k keyword) bool { return facets.Holds(k.facet) && strings.EqualFold(k.css, value) })
		if !ok && value == Inherit {
			return []Setting{{Facets: facets, Value: element.Text(Inherit), End: len(value)}}
		} else if !ok {
			return []Setting{{Facets: facets &^ Shown, Value: element.Opaque(value), End: len(value)}}
		}
		return k.settings(len(value))
	case facets.Count() == 1:
		return []Setting{d.readWord(facets, row.kind, whole)}
	case len(words) > facets.Count() || len(splitAt(value, "/")) > 1:
		return Unknown(facets, value)
	}
	settings := make([]Setting, len(words))
	for i, facet := range Sides(facets) {
		if i >= len(words) { // a missing side repeats its opposite, or the only one
			i = max(0, i-2) % len(words)
		} else {
			settings[i] = d.readWord(0, row.kind, words[i])
		}
		settings[i].Facets |= facet
	}
	return settings
}

// Sides returns facets in the order that their CSS shorthand lists them.
func Sides(facets Facets) (sides []Facets) {
	for _, facet := range facets.All() {
		sides = append(sides, facet)
	}
	if len(sides) == 2 && sides[1]&(PaddingLeft|MarginLeft|BorderLeft|LeftColor) != 0 {
		slices.Reverse(sides)
	}
	return sides
}

// Shorthand joins the words for [Sides], without those that CSS would repeat.
func Shorthand(words []string) string {
	for n := len(words); n > 1 && words[n-1] == words[max(0, n-3)]; n-- {
		words = words[:n-1]
	}
	return strings.Join(words, " ")
}

// Unknown returns settings for a value that cannot be read.
func Unknown(facets Facets, text string) []Setting {
	return []Setting{{Facets: facets, Value: element.Opaque(text)}}
}

func (d *Dialect) readWord(facets Facets, k kind, w word) Setting {
	s := d.read(k, w.text, 0)
	s.Facets, s.Start, s.End = facets, w.start, w.start+len(w.text)
	return s
}

func (k keyword) settings(end int) []Setting {
	s := Setting{Facets: k.facet, End: end}
	if k.design != "" {
		s.Value = element.Text(k.design)
	}
	if k.facet == Display {
		return []Setting{s, {Facets: Shown, Value: element.Text("true"), End: end}}
	}
	return []Setting{s}
}

func (d *Dialect) background(value word) []Setting {
	color := d.readWord(Background, kindColor, value)
	if value.text == "none" {
		color.Value = element.Value{}
	}
	return []Setting{color, {Facets: Backdrop}}
}

// implied leaves settings with no word of their own, so that a longhand is added to change them.
func implied(settings []Setting) []Setting {
	for i := range settings {
		settings[i].Start, settings[i].End = 0, 0
	}
	return settings
}

// flex reads `flex: 0 0 200px`, whose last word may be a basis.
func (d *Dialect) flex(whole word, words []word) []Setting {
	basis, last := Setting{Facets: Basis}, words[len(words)-1]
	if _, unit, _ := SplitUnit(last.text); unit != "" && last.text != "initial" || strings.Contains(last.text, "(") {
		basis = d.readWord(Basis, kindSize, last)
	}
	return []Setting{d.readWord(Grow, kindCount, whole), basis}
}

// border reads `border` and its forms for one side.
func (d *Dialect) border(sides, colors Facets, words []word) []Setting {
	width, color := Setting{Facets: sides}, Setting{Facets: colors, Value: element.Text(Inherit)}
	for _, w := range words {
		switch s := d.readWord(sides, kindLine, w); {
		case w.text == "none" || w.text == "0":
			return []Setting{{Facets: sides}}
		case slices.Contains([]string{"solid", "dashed", "dotted", "double"}, w.text):
			width.Value = cmp.Or(width.Value, element.Number(3))
		case s.Value.Type == element.TypeNumber:
			width = s
		default:
			color = d.readWord(colors, kindColor, w)
		}
	}
	if width.End == 0 && color.Value.Type == element.TypeOpaque {
		return Unknown(sides|colors, color.Value.Text)
	}
	return []Setting{width, color}
}

// font reads `font: italic 600 14px/1.5 Inter, sans-serif`.
func (d *Dialect) font(value string, words []word) []Setting {
	if value == Inherit {
		return []Setting{{Facets: Declared("font"), Value: element.Text(Inherit)}}
	}
	weight := Setting{Facets: FontWeight, Value: element.Number(400)}
	for i, w := range words[:len(words)-1] {
		if _, ok := ParseWeight(w.text); ok {
			weight = d.readWord(FontWeight, kindWeight, w)
			continue
		}
		sizeText, leadingText, hasLeading := strings.Cut(w.text, "/")
		size, leading := d.readWord(FontSize, kindFontSize, word{sizeText, w.start}), Setting{Facets: LineHeight}
		if hasLeading {
			leading = d.readWord(LineHeight, kindLeading, word{leadingText, size.End + 1})
		}
		if at := words[i+1].start; size.Value.Type == element.TypeNumber && value[at] != '/' {
			return []Setting{weight, size, leading, d.readWord(FontFamily, kindFamily, word{value[at:], at})}
		}
	}
	return Unknown(Declared("font"), value)
}
