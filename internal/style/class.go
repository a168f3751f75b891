package style

import (
	"slices"
	"strconv"
	"strings"

	"s2c/internal/element"
)

// Class is one Tailwind class, taken apart.
type Class struct {
	Variants []string
	// Lead and Tail stand around the utility: its variants, and the `!` at either end.
	Lead, Tail string
	Utility    string
	// Row is nil for a class that the design has no use for.
	Row *Row
	// Suffix follows the row's prefix, as in `4` or `[#fff]/50`.
	Suffix   string
	Settings []Setting
	// Facets are those of all the settings.
	Facets Facets
}

// Important reports whether the class is marked with `!`.
func (c *Class) Important() bool { return c.Tail != "" || strings.HasSuffix(c.Lead, "!") }

// Class reads a class. One that is cut short, as `bg-` is before a run-time value, sets opaque values.
func (d *Dialect) Class(text string) *Class {
	c, parts := &Class{}, splitAt(text, ":")
	if len(parts) == 0 {
		return c
	}
	for _, variant := range parts[:len(parts)-1] {
		c.Variants = append(c.Variants, variant.text)
	}
	last := parts[len(parts)-1]
	c.Utility = strings.TrimPrefix(last.text, "!")
	c.Lead = text[:last.start+len(last.text)-len(c.Utility)]
	if utility, ok := strings.CutSuffix(c.Utility, "!"); ok {
		c.Utility, c.Tail = utility, "!"
	}
	d.readUtility(c)
	for _, s := range c.Settings {
		c.Facets |= s.Facets
	}
	return c
}

func (d *Dialect) readUtility(c *Class) {
	if k, ok := findKeyword(func(k keyword) bool { return k.class == c.Utility && k.class != "" }); ok {
		c.Row, c.Settings = RowOf(k.facet), k.settings(0)
		return
	}
	if inner, ok := bracketed(c.Utility); ok {
		name, value, _ := strings.Cut(inner, ":")
		if c.Settings = d.Declaration(name, value); c.Settings != nil {
			c.Row = cssRow(name)
		}
		return
	}
	if hasAnyPrefix(c.Utility, "bg-gradient- bg-linear- bg-radial bg-conic bg-opacity- bg-[url( bg-[image: bg-(image: bg-[linear- bg-[radial-") {
		c.Row, c.Settings = RowOf(Backdrop), Unknown(Backdrop, c.Utility)
		return
	}
	utility, negative := strings.CutPrefix(c.Utility, "-")
	var nearest *Row // of the rows whose prefix fits, the first with the longest
	for i := range rows {
		row := &rows[i]
		rest, ok := strings.CutPrefix(utility, row.Class)
		if !ok || row.Class == "" || rest != "" && rest[0] != '-' {
			continue
		}
		c.Suffix = strings.TrimPrefix(rest, "-")
		if c.Settings = d.readSuffix(row, c.Suffix); c.Settings != nil && rest != "-" {
			if c.Row = row; negative && c.Settings[0].Value.Type == element.TypeNumber {
				c.Settings[0].Value, c.Suffix = element.Number(-c.Settings[0].Value.Float()), ""
			}
			return
		}
		if nearest == nil || len(row.Class) > len(nearest.Class) {
			nearest = row
		}
	}
	if c.Settings, c.Suffix = nil, ""; nearest != nil && !setsSomethingElse(nearest, utility[len(nearest.Class):]) {
		c.Row, c.Settings = nearest, Unknown(nearest.Facets, c.Utility)
	}
}

// setsSomethingElse tells a utility that only shares a row's prefix from a value that a plugin or the running code supplies.
func setsSomethingElse(row *Row, rest string) bool {
	return rest == "" || row.kind == kindCount || row.kind == kindShadow && rest != "-" ||
		hasAnyPrefix(rest[1:], "auto cover contain center top bottom left right no-repeat repeat clip origin blend fixed local scroll "+
			"size position [size: [length: [position: wrap nowrap balance pretty ellipsis shadow opacity solid dashed dotted double "+
			"hidden none collapse separate spacing offset inset reverse stretch features")
}

func hasAnyPrefix(text, prefixes string) bool {
	return slices.ContainsFunc(strings.Fields(prefixes), func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// readSuffix returns nil when the suffix is no value for the row.
func (d *Dialect) readSuffix(row *Row, suffix string) []Setting {
	name, modifier := suffix, ""
	if parts := splitAt(suffix, "/"); len(parts) == 2 && (row.kind == kindColor || row.kind == kindFontSize) {
		name, modifier = parts[0].text, parts[1].text
	}
	s, ok := d.readName(row, name)
	if !ok {
		return nil
	}
	s.Facets = row.Facets
	switch {
	case row.kind == kindFontSize && modifier != "":
		leading, _ := d.readName(RowOf(LineHeight), modifier)
		leading.Facets = LineHeight
		return []Setting{s, leading}
	case modifier != "":
		alpha, isArbitrary := bracketed(modifier)
		if !isArbitrary {
			alpha = modifier + "%"
		}
		if s.Value, ok = fade(s.Value, alpha); !ok {
			s.Value = element.Opaque(suffix)
		}
	}
	return []Setting{s}
}

func (d *Dialect) readName(row *Row, name string) (Setting, bool) {
	if text, ok := bracketed(name); ok {
		return d.readArbitrary(row.kind, text)
	}
	for _, namespace := range namespaces[row.kind] {
		if s, ok := d.named(row.kind, tokenName(namespace, name)); ok && (name != "" || row.kind == kindRadius || row.kind == kindShadow) {
			return s, true
		}
	}
	if text := d.bare(row, name); text != "" {
		return d.read(row.kind, text, 0), true
	}
	return Setting{}, false
}

// bare returns the CSS for a suffix that names no token, or "".
func (d *Dialect) bare(row *Row, name string) string {
	k := row.kind
	number, err := strconv.ParseFloat(name, 64)
	switch isNumber := err == nil && strings.Trim(name, "0123456789.") == ""; {
	case isNumber && (k == kindSpace || k == kindSize || k == kindLeading):
		return pixels(number * d.step())
	case isNumber && k == kindOpacity:
		return name + "%"
	case isNumber && (k == kindLine || k == kindCount):
		return name
	case name == "" && row.Facets == RingWidth && d.Legacy:
		return "3"
	case name == "" && (k == kindLine || strings.HasSuffix(row.Class, "grow")), name == "px" && (k == kindSpace || k == kindSize),
		name == "auto" && row.Class == "flex":
		return "1"
	case k == kindColor && (name == "current" || name == Inherit):
		return Inherit
	case k == kindSize && (name == "full" || name == "screen" || name == "dvh" || name == "svh"):
		return "100%"
	case k == kindSize && (name == "fit" || name == "max" || name == "min"), name == "auto" && (k == kindSize || k == kindSpace),
		name == "none" && (k == kindSize || k == kindShadow || k == kindCount), name == "initial" && row.Class == "flex":
		return "none"
	default:
		return ""
	}
}

// readArbitrary guesses as Tailwind does: by the hint, or else by the look of the value.
func (d *Dialect) readArbitrary(k kind, text string) (Setting, bool) {
	if hint, rest, ok := strings.Cut(text, ":"); ok && IsName(hint) {
		fits := k == kindColor == (hint == "color") && k == kindFamily == strings.HasSuffix(hint, "-name")
		return d.read(k, rest, 0), fits
	}
	s := d.read(k, text, 0)
	isVariable := strings.HasPrefix(text, "var(")
	switch k {
	case kindColor:
		return s, s.Value.Known() || isVariable || hasAnyPrefix(text, "# rgb hsl okl color")
	case kindWeight:
		return s, s.Value.Known() || isVariable
	default:
		return s, true
	}
}

// bracketed returns the CSS inside `[…]`, or the variable that `(--x)` and `[--x]` stand for.
func bracketed(text string) (css string, ok bool) {
	if len(text) < 3 || !slices.Contains([]string{"[]", "()"}, text[:1]+text[len(text)-1:]) {
		return "", false
	}
	css = text[1 : len(text)-1]
	hint := css[:strings.IndexByte(css, ':')+1]
	if name := css[len(hint):]; strings.HasPrefix(name, "--") && IsName(name) {
		return hint + "var(" + name + ")", true
	}
	if function, _ := splitCall(css[len(hint):]); function == "var" {
		return css, true
	}
	return strings.NewReplacer(`\_`, "_", "_", " ").Replace(css), true
}
