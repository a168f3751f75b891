package style

import (
	"cmp"
	"strings"

	"s2c/internal/element"
)

// Manner is how the code around a new value is written.
type Manner struct {
	// Like is the CSS value, or the suffix of the class, that the new one replaces.
	Like string
	// FontSize is what an em is there, in pixels; 0 if that is unknown.
	FontSize float64
	// Uses counts the utilities of the page, so that the usual one of several is chosen.
	Uses map[string]int
}

// Value spells a design's value for a row's CSS property.
func (d *Dialect) Value(row *Row, value element.Value, m Manner) (string, error) {
	if lead, _ := SassVariable(m.Like); d.Sass[value.Ref] && lead != "" {
		return lead + value.Ref, nil
	}
	if name := value.Ref; !d.Sass[name] && d.Tokens.Get(name) != nil {
		return d.variable(row.kind, name), nil
	}
	if err := ensureSpellable(row, value); err != nil {
		return "", err
	}
	switch k := row.kind; {
	case k == kindKeyword:
		word, err := keywordFor(row, value)
		return word.css, err
	case value.Absent():
		return nothing(row), nil
	case k == kindColor:
		return FormatColor(value, m.Like), nil
	case k == kindFamily:
		return spellFamily(value.Text, m.Like), nil
	case value.Text == FillContainer:
		return "100%", nil
	case value.Type != element.TypeNumber, k == kindWeight, k == kindOpacity, k == kindCount:
		return value.Text, nil
	default:
		return d.spellLength(k, value, m), nil
	}
}

// nothing returns the CSS that takes a value away.
func nothing(row *Row) string {
	switch k := row.kind; {
	case k == kindColor:
		return "transparent"
	case k == kindShadow, row.Facets == MaxWidth:
		return "none"
	case k == kindLeading, k == kindTracking:
		return "normal"
	default:
		return "auto"
	}
}

func ensureSpellable(row *Row, value element.Value) error {
	fits := value.Type == element.TypeNumber
	switch row.kind {
	case kindColor:
		fits = value.Type == element.TypeColor || value.Absent() && row.Facets != Color
	case kindKeyword, kindFamily:
		fits = value.Type == element.TypeText && value.Text != ""
	case kindShadow:
		fits = value.Absent() || value.Type == element.TypeText && !strings.ContainsAny(value.Text, ";{}<>\"'`\\[]")
	case kindSize, kindLeading:
		fits = fits || value.Absent() || row.kind == kindSize && value.Text == FillContainer
	}
	if !fits {
		return element.Refuse("%s has no plain counterpart in CSS; make this edit in the code", cmp.Or(value.Text, "an empty value"))
	}
	return nil
}

func keywordFor(row *Row, value element.Value) (keyword, error) {
	k, ok := findKeyword(func(k keyword) bool { return k.facet == row.Facets && k.design == value.Text })
	if !ok {
		return k, element.Refuse("CSS has no %s of %q; make this edit in the code", row.CSS, value.Text)
	}
	return k, nil
}

// variable refers to a token in CSS.
func (d *Dialect) variable(k kind, name string) string {
	raw := d.Raw(name, d.Theme)
	if _, isCustomProperty := d.Plain[name]; d.Legacy && !isCustomProperty {
		return strings.ReplaceAll(raw, "<alpha-value>", "1")
	}
	if space := ChannelSpace(raw); k == kindColor && space != "" {
		return space + "(var(--" + name + "))"
	}
	return "var(--" + name + ")"
}

// spellFamily keeps the fallbacks and the quotes of the old stack.
func spellFamily(name, like string) string {
	first := FirstItem(like)
	if IsQuoted(first) && !IsGenericFamily(name) {
		name = Quote(name, first[0])
	} else if !IsWords(name) || strings.Contains(name, " ") {
		name = Quote(name, '\'')
	}
	if IsGenericFamily(first) {
		return name + ", " + like
	}
	return name + like[len(first):]
}

func (d *Dialect) spellLength(k kind, value element.Value, m Manner) string {
	_, unit, isNumber := SplitUnit(m.Like)
	absolute := isNumber && (unit == "px" || unit == "rem")
	if k == kindLeading {
		if !absolute || m.FontSize == 0 {
			return value.Text
		}
		value = element.Number(value.Float() * m.FontSize)
	}
	pixels, isSass := SassPixels(m.Like)
	switch ems := element.Number(value.Float() / m.FontSize); {
	case value.Float() == 0:
		return "0"
	case isNumber && unit == "em" && m.FontSize > 0 && element.Number(ems.Float()*m.FontSize).Equal(value):
		return ems.Text + unit
	case isSass:
		return strings.Replace(m.Like, strings.TrimSuffix(pixels, "px"), value.Text, 1)
	case absolute:
		return FormatNumber(value, unit, d.Rem)
	default:
		return value.Text + "px"
	}
}
