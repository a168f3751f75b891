package styling

import (
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/css"
	"s2c/internal/source/script"
	"s2c/internal/style"
)

// declaration is a CSS property and its value: in a block, in a `style` object, or as an attribute.
type declaration struct {
	path        string
	text        []byte
	name, value string
	// span is that of the value, with the quotes of an object's member.
	span edit.Span
	// quote is that of the string or template which holds the value, or 0.
	quote     byte
	statement *css.Declaration
	member    *script.Node
}

// entry is a declaration that is yet to be written.
type entry struct{ name, value string }

// redeclare changes a declaration's value, or follows it with longhands for what it cannot say.
func (t *target) redeclare(g *given, wants []want) (edit.Patch, error) {
	d, patch := g.declaration, edit.Patch{}
	dropped := style.Display | style.Backdrop
	for _, w := range wants {
		if w.drop {
			dropped |= w.facet
		}
	}
	if d.statement != nil && dropped.Holds(g.facets) {
		patch.Add(d.path, d.statement.Remove(d.text))
		return patch, nil
	}
	value, ok, err := t.revalue(g, wants)
	if err != nil {
		return nil, err
	}
	if ok {
		patch.Add(d.path, edit.Replace(d.span, d.spell(value)))
		return patch, nil
	}
	entries, err := t.entries(wants, "")
	if err != nil {
		return nil, err
	}
	return d.follow(entries)
}

// revalue returns the declaration's value with the wants in it, if it has a word for each.
func (t *target) revalue(g *given, wants []want) (value string, ok bool, err error) {
	d, words := g.declaration, map[style.Facets]string{}
	for _, facet := range g.facets.All() {
		words[facet] = d.value[g.setting(facet).Start:g.setting(facet).End]
		if g.facets.Count() > 1 && isNumeral(d.value) && d.value != "0" { // a bare number cannot stand beside other sides
			words[facet] += "px"
		}
	}
	for _, w := range wants {
		manner := t.manner(words[w.facet])
		if manner.Like == "0" { // which has no unit to follow
			manner.Like = d.value[strings.LastIndexByte(d.value, ' ')+1:]
		}
		if w.facet == style.FontSize {
			manner.FontSize = t.lookOf(t.e.Parent).number(style.FontSize)
		}
		if d.member != nil && w.facet == style.LineHeight && d.quote == 0 {
			manner.Like = ""
		}
		if words[w.facet], err = t.dialect.Value(style.RowOf(w.facet), w.value, manner); err != nil {
			return "", false, err
		}
	}
	s := g.setting(wants[0].facet)
	if row := style.RowOf(g.facets); row != nil && row.CSS == d.name && s.End > 0 {
		var sides []string
		for _, facet := range style.Sides(g.facets) {
			sides = append(sides, words[facet])
		}
		return style.Shorthand(sides), true, nil
	}
	ok = s.End > 0 && s.Facets == facetsOf(wants)
	for _, w := range wants {
		ok = ok && words[w.facet] == words[wants[0].facet]
	}
	return d.value[:s.Start] + words[wants[0].facet] + d.value[s.End:], ok, nil
}

// entries spells wants as declarations, with a shorthand where they make up one.
func (t *target) entries(wants []want, like string) (entries []entry, err error) {
	words := map[style.Facets]string{}
	for _, w := range wants {
		if words[w.facet], err = t.dialect.Value(style.RowOf(w.facet), w.value, t.manner(like)); err != nil {
			return nil, err
		}
	}
	all := facetsOf(wants)
	if all&style.Borders != 0 && t.look.sides(style.Borders).Absent() && !t.tailwind {
		entries = append(entries, entry{"border", "0 solid"})
	}
	for _, w := range wants {
		row := style.RowOf(w.facet)
		if family := style.Family(w.facet); all.Holds(family) && style.RowOf(family).CSS != "" {
			row = style.RowOf(family)
		}
		var sides []string
		for _, facet := range style.Sides(row.Facets) {
			sides = append(sides, words[facet])
		}
		entries = appendNew(entries, entry{row.CSS, style.Shorthand(sides)})
	}
	if len(entries) > 2 && entries[0].name == "border" && entries[1].name == "border-width" && !strings.Contains(entries[1].value, " ") && entries[2].name == "border-color" {
		entries = append([]entry{{"border", entries[1].value + " solid " + entries[2].value}}, entries[3:]...)
	}
	return entries, nil
}

// spell returns a CSS value as the source that takes the place of d's.
func (d *declaration) spell(value string) string {
	switch {
	case d.member != nil && d.quote != 0:
		return script.Quote(value, d.quote)
	case d.member != nil:
		return memberValue(d.name, value, commonQuote(d.text))
	case d.statement == nil && isNumeral(d.value):
		return strings.TrimSuffix(value, "px")
	default:
		return escapeValue(value, d.quote)
	}
}

// escapeValue makes a CSS value safe in the template or attribute that holds it.
func escapeValue(value string, quote byte) string {
	switch quote {
	case '`':
		return script.Escape(value, quote)
	case '"':
		return strings.NewReplacer("&", `\26 `, `"`, `\22 `, "{", `\7b `).Replace(value)
	case '\'':
		return strings.NewReplacer("&", `\26 `, `\'`, `\27 `, `"`, `\22 `, "'", `"`, "{", `\7b `).Replace(value)
	default:
		return value
	}
}

// follow puts new declarations after d.
func (d *declaration) follow(entries []entry) (edit.Patch, error) {
	patch := edit.Patch{}
	for _, e := range entries {
		switch {
		case d.statement != nil:
			if d.statement.Important {
				e.value += " !important"
			}
			merge(patch, edit.Patch{d.path: d.statement.AddAfter(d.text, e.name, escapeValue(e.value, d.quote))})
		case d.member != nil && d.member.Parent.Is("pair"):
			pair := d.member.Parent
			patch.Add(d.path, edit.Insert(pair.End, ","+edit.Break(d.text, pair.Start, " ")+e.asMember(commonQuote(d.text), d.quote != 0 && !isJSX(d.path))))
		default:
			return nil, element.Refuse("the value at %s:%d cannot say that; make the edit there", d.path, edit.Line(d.text, d.span.Start))
		}
	}
	return patch, nil
}

func isJSX(file string) bool { return strings.HasSuffix(file, "sx") || strings.HasSuffix(file, ".js") }

// asMember spells the entry for a `style` object. Only React takes bare numbers for pixels.
func (e entry) asMember(quote byte, withUnits bool) string {
	words := strings.Split(e.name, "-")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	if withUnits {
		return strings.Join(words, "") + ": " + script.Quote(e.value, quote)
	}
	return strings.Join(words, "") + ": " + memberValue(e.name, e.value, quote)
}

func memberValue(name, value string, quote byte) string {
	if number := strings.TrimSuffix(value, "px"); isNumeral(number) && (name != "line-height" || number == value) {
		return number
	}
	return script.Quote(value, quote)
}

// commonQuote returns the quote of a script's first string, which is usually an import's.
func commonQuote(text []byte) byte {
	for _, c := range text {
		if c == '"' || c == '\'' {
			return c
		}
	}
	return '\''
}
