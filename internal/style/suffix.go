package style

import (
	"math"
	"slices"
	"strings"

	"s2c/internal/element"
)

// Join returns the utility that gives a row the value of a suffix.
func (r *Row) Join(suffix string) string {
	if r.Class == "" || suffix == "" {
		return r.Class + suffix
	}
	return r.Class + "-" + suffix
}

// Suffix spells a design's value for a row's classes: by the project's theme, or else by
// Tailwind's scale, or else as an arbitrary value.
func (d *Dialect) Suffix(row *Row, value element.Value, m Manner) (suffix string, err error) {
	if row.kind == kindKeyword {
		word, err := keywordFor(row, value)
		return word.class, err
	}
	if value.Ref != "" && !d.Sass[value.Ref] && d.Tokens.Get(value.Ref) != nil {
		suffix = d.tokenSuffix(row, value.Ref, m)
	} else if suffix, err = d.literalSuffix(row, value.Literal(), m); err != nil {
		return "", err
	}
	if parts := Split(m.Like, "/"); row.kind == kindFontSize && len(parts) == 2 {
		suffix += "/" + parts[1]
	}
	return suffix, nil
}

func (d *Dialect) literalSuffix(row *Row, value element.Value, m Manner) (string, error) {
	if err := ensureSpellable(row, value); err != nil {
		return "", err
	}
	if value.Absent() && row.kind != kindLeading {
		return nothing(row), nil
	}
	if suffix, ok := d.namedSuffix(row, value, m); ok {
		return suffix, nil
	}
	if c := value.RGBA(); row.kind == kindColor && c[3] != math.MaxUint8 {
		percent := element.FormatNumber(float64(c[3])/2.55, 0)
		solid := element.Color(element.RGBA{c[0], c[1], c[2], math.MaxUint8})
		faded, _ := fade(solid, percent+"%")
		if suffix, ok := d.namedSuffix(row, solid, m); ok && faded == value && d.onScale(kindOpacity, percent) {
			return suffix + "/" + percent, nil
		}
	}
	if row.kind == kindFamily {
		return d.arbitraryFamily(value.Text)
	}
	like, _ := bracketed(m.Like)
	if row.kind == kindLeading {
		like = ""
	}
	text, err := d.Value(row, value, Manner{Like: like, FontSize: m.FontSize})
	return "[" + strings.ReplaceAll(strings.ReplaceAll(text, ", ", ","), " ", "_") + "]", err
}

func (d *Dialect) arbitraryFamily(name string) (string, error) {
	words := strings.ReplaceAll(name, " ", "_")
	if !IsName(words) || strings.Contains(name, "_") {
		return "", element.Refuse("the font name %q cannot be part of a class; add it to the theme", name)
	}
	// Version 3 takes several bare words for a weight.
	if _, isWeight := ParseWeight(name); isWeight || !IsWords(name) || d.Legacy && words != name {
		words = "'" + words + "'"
	}
	return "[" + words + "]", nil
}

// namedSuffix looks for a class that has exactly the value.
func (d *Dialect) namedSuffix(row *Row, value element.Value, m Manner) (string, bool) {
	gives := func(suffix string) bool {
		s, ok := d.readName(row, suffix)
		if s.Relative && row.kind != kindLeading {
			s.Value = element.Number(s.Value.Float() * m.FontSize)
			ok = ok && (m.FontSize > 0 || suffix == "normal")
		}
		return ok && s.Value.Equal(value) && (s.Relative || row.kind != kindLeading)
	}
	if own := slices.DeleteFunc(d.themeSuffixes(row), func(suffix string) bool { return !gives(suffix) }); len(own) > 0 {
		usual := slices.MaxFunc(own, func(a, b string) int { return m.Uses[row.Join(a)] - m.Uses[row.Join(b)] })
		return d.inIdiom(row, usual, m), true
	}
	scale := d.scale(row, value)
	if i := slices.IndexFunc(scale, gives); i >= 0 {
		return scale[i], true
	}
	return "", false
}

const legacySpacing = "0 0.5 1 1.5 2 2.5 3 3.5 4 5 6 7 8 9 10 11 12 14 16 20 24 28 32 36 40 44 48 52 56 60 64 72 80 96"

// legacyScales are the only numbers that Tailwind 3 has classes for.
var legacyScales = map[kind]string{
	kindSpace: legacySpacing, kindSize: legacySpacing, kindLine: "0 1 2 4 8", kindLeading: "3 4 5 6 7 8 9 10",
	kindOpacity: "0 5 10 15 20 25 30 35 40 45 50 55 60 65 70 75 80 85 90 95 100",
}

func (d *Dialect) onScale(k kind, number string) bool {
	return !d.Legacy || legacyScales[k] == "" || slices.Contains(strings.Fields(legacyScales[k]), number)
}

// scale returns the suffixes of Tailwind's own that might have a value.
func (d *Dialect) scale(row *Row, value element.Value) (suffixes []string) {
	offer := func(number float64) {
		if number == math.Round(number*2)/2 {
			suffixes = append(suffixes, element.Number(number).Text)
		}
	}
	switch row.kind {
	case kindSpace, kindSize:
		offer(value.Float() / d.step())
		if suffixes = append(suffixes, "px", "full", "auto"); row.Facets == MaxWidth {
			return append(d.defaultSuffixes("container"), suffixes...)
		}
	case kindLine:
		if suffixes = []string{""}; value.Float() == math.Round(value.Float()) {
			offer(value.Float())
		}
	case kindOpacity:
		offer(math.Round(value.Float() * 100))
	case kindCount:
		return []string{value.Text}
	default:
		return append(d.defaultSuffixes(namespaces[row.kind][0]), "none")
	}
	return suffixes
}

func (d *Dialect) defaultSuffixes(namespace string) (suffixes []string) {
	for _, name := range d.defaults().names {
		if suffix, ok := suffixIn(namespace, name); ok {
			suffixes = append(suffixes, suffix)
		}
	}
	return suffixes
}
