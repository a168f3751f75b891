package style

import (
	"slices"
	"strings"

	"s2c/internal/element"
)

// Dialect is what classes and declarations mean in one project and theme.
type Dialect struct {
	// Tokens are the project's own, without `--`.
	Tokens *element.Tokens
	Theme  element.Theme
	// Raw returns a token's value as it is written.
	Raw func(name string, in element.Theme) string
	// Plain has a key for each custom property, unlike the names in Tailwind's config. It is
	// true for those that lie outside Tailwind's theme, and so name no class.
	Plain map[string]bool
	// Sass is true for the tokens that are Sass variables.
	Sass map[string]bool
	Rem  float64
	// Legacy is true for Tailwind 3.
	Legacy bool
	// Prefix is what every utility starts with, as `tw-` does in version 3 and the variant `tw` in version 4.
	Prefix string
}

func (d *Dialect) defaults() *defaults {
	if d.Legacy {
		return legacyDefaults()
	}
	return currentDefaults()
}

// themed reports whether a token is the project's own and gives classes their name.
func (d *Dialect) themed(name string) bool {
	// Version 4 reads its defaults through variables, which any rule can override. Bare `rounded` and `shadow` have none.
	overridesDefault := !d.Legacy && d.defaults().values[name] != "" && name != "radius" && name != "shadow"
	return d.Tokens.Get(name) != nil && !d.Sass[name] && (!d.Plain[name] || overridesDefault)
}

// named reads the token, of the project's theme or of Tailwind's, that a class names.
func (d *Dialect) named(k kind, name string) (Setting, bool) {
	if d.themed(name) {
		return d.token(k, name, 0), true
	}
	text, ok := d.defaults().values[name]
	if !ok || d.isReset(name) {
		return Setting{}, false
	}
	return d.read(k, text, 0), true
}

// isReset reports whether the theme does away with a default, as `--color-*: initial` does.
func (d *Dialect) isReset(name string) bool {
	if slices.Contains([]string{"color-transparent", "radius-none", "radius-full", "leading-none"}, name) {
		return false // built in
	}
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '-') {
		if _, ok := d.Plain[name[:end]+"-*"]; ok && (name[:end] != "font" || !strings.HasPrefix(name, "font-weight-")) {
			return true
		}
	}
	_, all := d.Plain["*"]
	return all
}

// token reads one of the project's tokens.
func (d *Dialect) token(k kind, name string, depth int) Setting {
	s := Setting{Value: d.Tokens.Value(name, d.Theme)}
	want := element.TypeNumber
	if k == kindColor {
		want = element.TypeColor
	}
	if s.Value.Type != want || k == kindLeading { // only its unit tells a line height from a multiple
		s = d.read(k, d.Raw(name, d.Theme), depth+1)
	}
	s.Value.Ref = name
	return s
}

// tokenName returns the token that a class's suffix stands for in a namespace.
func tokenName(namespace, suffix string) string {
	return strings.TrimSuffix(namespace+"-"+suffix, "-")
}

// step returns the pixels in one step of the spacing scale.
func (d *Dialect) step() float64 {
	s, _ := d.named(kindSpace, "spacing")
	return s.Value.Float()
}
