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
	namespace, _, _ := strings.Cut(name, "-")
	if strings.HasPrefix(name, "font-weight-") {
		namespace = "font-weight"
	}
	_, all := d.Plain["*"]
	_, own := d.Plain[namespace+"-*"]
	return all || own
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

// Holds reports whether a class's variants hold at a width while nothing is hovered, focused
// or open. Of two classes that hold, Tailwind puts the one of greater order last.
func (d *Dialect) Holds(variants []string, width float64) (order int, ok bool) {
	const wide, themed = 1 << 16, 1 << 20
	for _, variant := range variants {
		name, below := strings.CutPrefix(variant, "max-")
		limit, _ := d.named(kindSpace, "breakpoint-"+strings.TrimPrefix(name, "min-"))
		if text, isArbitrary := strings.CutPrefix(strings.TrimPrefix(name, "min-"), "["); isArbitrary {
			limit = d.read(kindSpace, strings.TrimSuffix(text, "]"), 0)
		}
		if limit.Relative {
			limit.Value = element.Number(limit.Value.Float() * RootFontSize)
		}
		switch pixels := limit.Value.Float(); {
		case limit.Value.Type != element.TypeNumber:
			if !d.Theme.Has(variant) {
				return 0, false
			}
			order += themed
		case below != (width < pixels):
			return 0, false
		case below:
			order += wide - int(pixels)
		default:
			order += wide + int(pixels)
		}
	}
	return order, true
}
