package tokens

import (
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/script"
	"s2c/internal/style"
)

// namespaces pairs each section of a Tailwind v3 theme with its prefix in v4.
var namespaces = [...]struct{ section, prefix string }{
	{"colors", "color"}, {"spacing", "spacing"}, {"borderRadius", "radius"}, {"fontWeight", "font-weight"},
	{"fontFamily", "font"}, {"fontSize", "text"}, {"lineHeight", "leading"}, {"letterSpacing", "tracking"},
	{"boxShadow", "shadow"}, {"screens", "breakpoint"},
}

// readConfig takes the literal values under `theme` and `theme.extend`.
func (f *file) readConfig() {
	for pair := range script.Parse(f.path, f.text, edit.Span{End: len(f.text)}).All() {
		if key, _ := pair.Key(); key == "prefix" && !pair.Parent.Parent.Is("pair") {
			f.prefix, _ = pair.Get("value").Literal()
		}
		if prefix := sectionPrefix(pair); prefix != "" {
			f.readSection(prefix, pair.Get("value"))
			if replacesScale(pair) {
				f.replaced = append(f.replaced, prefix)
			}
		}
	}
}

// replacesScale reports whether a section lies outside `extend` and spreads nothing in, such as Tailwind's defaults.
func replacesScale(section *script.Node) bool {
	holder, _ := section.Parent.Parent.Key()
	entries := section.Get("value")
	return holder == "theme" && !slices.ContainsFunc(entries.Children, func(n *script.Node) bool { return n.Is("spread_element") })
}

// Replaced returns the namespaces, such as "color" or "color-gray", whose defaults a Tailwind v3 config does away with.
func (s *Set) Replaced() (prefixes []string) {
	for _, f := range s.files {
		if !s.ignores(f) {
			prefixes = append(prefixes, f.replaced...)
		}
	}
	return prefixes
}

func sectionPrefix(pair *script.Node) string {
	section, _ := pair.Key()
	for _, namespace := range namespaces {
		if namespace.section == section && pair.Is("pair") {
			if holder, _ := pair.Parent.Parent.Key(); holder == "theme" || holder == "extend" {
				return namespace.prefix
			}
		}
	}
	return ""
}

func (f *file) readSection(prefix string, object *script.Node) {
	if !object.Is("object") {
		return
	}
	for _, pair := range object.Children {
		key, ok := pair.Key()
		if !ok {
			continue
		}
		name, value := strings.TrimSuffix(prefix+"-"+key, "-DEFAULT"), pair.Get("value")
		f.readSection(name, value)
		if value.Is("array") && len(value.Children) > 0 {
			value = value.Children[0] // a font before its fallbacks, or a size before its line height
		}
		d := &declaration{name: name, raw: value.Text(), span: value.Span, themes: []element.Theme{""}, global: true, pair: pair}
		if text, isString := value.Literal(); isString || value.Is("number") {
			if isString {
				d.raw = text
			}
			f.add(d)
		} else if !value.Is("object") { // computed, as `gray: colors.slate` is
			f.replaced = append(f.replaced, name)
		}
	}
}

// literal spells CSS text as the kind of literal that the declaration has.
func (d *declaration) literal(raw string) string {
	if quote := d.file.text[d.span.Start]; d.pair != nil && strings.IndexByte("'\"`", quote) >= 0 {
		return script.Quote(raw, quote)
	}
	return raw
}

func (d *declaration) quote() byte {
	if d.file.text[d.span.Start] == '"' {
		return '"'
	}
	return '\''
}

// addPair returns the splice that adds an entry to d's section of the config.
func (d *declaration) addPair(name, raw string) (edit.Splice, error) {
	top := d.pair
	for sectionPrefix(top.Parent.Parent) == "" {
		top = top.Parent.Parent
	}
	key, ok := strings.CutPrefix(name, sectionPrefix(top.Parent.Parent)+"-")
	if !ok {
		return edit.Splice{}, element.Refuse("it has no section in %s", d.file.path)
	}
	if strings.Contains(key, "-") || !style.IsWords(key) {
		key = script.Quote(key, d.quote())
	}
	value := d.literal(raw)
	if d.pair.Get("value").Is("array") && strings.HasPrefix(name, "font-") {
		value = "[" + value + "]"
	}
	return edit.Insert(top.End, ","+edit.Break(d.file.text, top.Start, " ")+key+": "+value), nil
}

// removePair returns the splice that deletes d from the config, with its comma.
func (d *declaration) removePair() edit.Splice {
	span, rest := d.pair.Span, string(d.file.text[d.pair.End:edit.LineEnd(d.file.text, d.pair.End)])
	if after, comma := strings.CutPrefix(strings.TrimLeft(rest, " "), ","); comma {
		span.End += len(rest) - len(strings.TrimLeft(after, " "))
	}
	return edit.Remove(d.file.text, span)
}
