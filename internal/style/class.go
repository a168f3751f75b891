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
	// Row is nil for a class that is no plain value of one row, and so cannot be respelt.
	Row *Row
	// Suffix follows the row's prefix, as in `4` or `[#fff]/50`.
	Suffix   string
	Settings []Setting
	// Facets are those of all the settings.
	Facets Facets

	// place orders classes before their breadth and names do.
	place  int
	legacy bool
}

// Important reports whether the class is marked with `!`.
func (c *Class) Important() bool {
	return c.Tail != "" || strings.HasPrefix(c.Lead[strings.LastIndexByte(c.Lead, ':')+1:], "!")
}

// Class reads a class. One that is cut short, as `bg-` is before a run-time value, sets opaque values.
func (d *Dialect) Class(text string) *Class {
	c, parts := &Class{legacy: d.Legacy}, splitAt(text, ":")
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
	if !d.cutPrefix(c) {
		return c
	}
	d.readUtility(c)
	for _, s := range c.Settings {
		c.Facets |= s.Facets
	}
	return c
}

// cutPrefix moves the project's prefix into the lead. It fails for a class that lacks it.
func (d *Dialect) cutPrefix(c *Class) (ok bool) {
	switch {
	case d.Prefix == "":
		return true
	case d.Legacy:
		utility, negative := strings.CutPrefix(c.Utility, "-")
		if utility, ok = strings.CutPrefix(utility, d.Prefix); ok && negative {
			utility = "-" + utility
		}
		c.Lead, c.Utility = c.Lead+d.Prefix, utility
		return ok
	case len(c.Variants) > 0 && c.Variants[0] == d.Prefix:
		c.Variants = c.Variants[1:]
		return true
	default:
		return false
	}
}

func (d *Dialect) readUtility(c *Class) {
	if i := slices.IndexFunc(keywords, func(k keyword) bool { return k.class == c.Utility && k.class != "" }); i >= 0 {
		if c.Row, c.Settings = RowOf(keywords[i].facet), keywords[i].settings(0); d.Legacy {
			c.place = i
		}
		return
	}
	if d.readOddity(c) {
		return
	}
	utility, negative := strings.CutPrefix(c.Utility, "-")
	var nearest *Row // of the rows whose prefix fits, the first with the longest
	for i := range rows {
		row := &rows[i]
		rest, ok := strings.CutPrefix(utility, row.Class)
		if !ok || row.Class == "" || rest != "" && rest[0] != '-' || d.Legacy && strings.HasSuffix(row.CSS, "-size") && row.kind == kindSize {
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
	switch c.Settings, c.Suffix = nil, ""; {
	case nearest == nil || setsSomethingElse(nearest, utility[len(nearest.Class):]):
	case nearest.kind == kindShadow: // its colour or strength
		c.Settings, c.place = Unknown(BoxShadow, c.Utility), afterAll
	default:
		c.Row, c.Settings = nearest, Unknown(nearest.Facets, c.Utility)
	}
}

// setsSomethingElse tells a utility that only shares a row's prefix from a value that a plugin or the running code supplies.
func setsSomethingElse(row *Row, rest string) bool {
	return rest == "" || row.kind == kindCount || row.Class+rest == "inline-table" ||
		hasAnyPrefix(rest[1:], "auto cover contain center top bottom left right no-repeat repeat clip origin blend fixed local scroll "+
			"size position [size: [length: [position: wrap nowrap balance pretty ellipsis shadow opacity solid dashed dotted double "+
			"collapse separate spacing offset inset reverse stretch features")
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
	case row.kind == kindFontSize && d.Legacy && s.Value.Ref == "" && name[0] != '[':
		return []Setting{s, {Facets: LineHeight}} // its own, which `md:text-xl` puts in place of `leading-6`
	case modifier != "":
		alpha, isArbitrary := bracketed(modifier)
		if !isArbitrary {
			alpha = modifier + "%"
		}
		if s.Value, ok = fade(s.Value, alpha); !ok || !isArbitrary && !d.onScale(kindOpacity, modifier) {
			s.Value = element.Opaque(suffix)
		}
	}
	return []Setting{s}
}

func (d *Dialect) readName(row *Row, name string) (Setting, bool) {
	if text, ok := bracketed(name); ok {
		return d.readArbitrary(row.kind, text)
	}
	if screen, ok := strings.CutPrefix(name, "screen-"); ok && row.Facets == MaxWidth {
		return d.named(row.kind, "breakpoint-"+screen)
	}
	for _, namespace := range namespaces[row.kind] {
		if namespace == "container" && row.Facets != MaxWidth && (d.Legacy || row.Facets&(Height|MinHeight|MaxHeight) != 0) {
			break
		}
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
	case isNumber && !d.onScale(k, name), isNumber && (k == kindSpace || k == kindSize) && d.step() == 0:
		return ""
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
	case k == kindColor && (name == "current" || name == Inherit && row.Facets == Color):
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
	case kindShadow:
		return s, s.Value.Type != element.TypeOpaque || s.Value.Ref != ""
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
