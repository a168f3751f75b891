package tokens

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/css"
)

// sharesVariables reports whether a file is a Sass sheet whose variables are meant for other sheets.
func sharesVariables(file string, text []byte) bool {
	name := strings.ToLower(path.Base(file))
	return strings.EqualFold(path.Ext(name), ".scss") && bytes.Contains(text, []byte("$")) &&
		slices.ContainsFunc([]string{"var", "token", "theme", "color", "colour", "palette", "settings"}, func(word string) bool { return strings.Contains(name, word) }) &&
		!strings.Contains(name, ".module.")
}

// readVariables takes the Sass variables at the top of a sheet.
func (f *file) readVariables(sheet *css.Rule) {
	for _, property := range sheet.Declarations {
		if name, ok := strings.CutPrefix(property.Name, "$"); ok {
			raw, span := strings.TrimSpace(strings.TrimSuffix(property.Value, "!default")), property.ValueSpan
			span.End = span.Start + len(raw)
			f.add(&declaration{name: name, raw: raw, span: span, themes: []element.Theme{""}, global: true, property: property})
		}
	}
}

// sigil returns what stands before a declaration's name.
func (d *declaration) sigil() string {
	if d.property != nil && strings.HasPrefix(d.property.Name, "$") {
		return "$"
	}
	return "--"
}

// Sass returns the tokens that are Sass variables only, and so out of reach of var() and classes.
func (s *Set) Sass() map[string]bool {
	names := map[string]bool{}
	for name, all := range s.declarations {
		if !slices.ContainsFunc(all, func(d *declaration) bool { return d.sigil() != "$" }) {
			names[name] = true
		}
	}
	return names
}
