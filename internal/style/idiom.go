package style

import (
	"slices"
	"strings"

	"s2c/internal/element"
)

// form is a way for a class to refer to a token.
type form int

const (
	byName   form = iota // bg-primary
	byVar                // bg-[var(--color-primary)]
	byParens             // bg-(--color-primary)
)

// suffixIn returns the suffix that a token gives to the classes of a namespace.
func suffixIn(namespace, name string) (string, bool) {
	suffix, ok := strings.CutPrefix(name+"-", namespace+"-")
	other := strings.Contains(name, "--") || strings.HasPrefix(name, "text-shadow") || namespace == "font" && strings.HasPrefix(name, "font-weight")
	return strings.TrimSuffix(suffix, "-"), ok && !other
}

// themeSuffixes returns the suffixes that the project's own theme gives a row.
func (d *Dialect) themeSuffixes(row *Row) (suffixes []string) {
	for _, token := range d.Tokens.List {
		if len(namespaces[row.kind]) == 0 {
			break
		}
		if suffix, ok := suffixIn(namespaces[row.kind][0], token.Name); ok && d.themed(token.Name) {
			suffixes = append(suffixes, suffix)
		}
	}
	return suffixes
}

// tokenSuffix refers to a token, through the theme's name for it where there is one.
func (d *Dialect) tokenSuffix(row *Row, name string, m Manner) string {
	best, nearest := "", -1
	for _, suffix := range d.themeSuffixes(row) {
		own := tokenName(namespaces[row.kind][0], suffix)
		aliases := slices.IndexFunc(d.Tokens.Chain(own, d.Theme), func(entry element.Entry) bool { return entry.Value.Ref == name })
		// The theme may repeat a token's value under the same word, and is then what classes use.
		isCopy := suffix == name && aliases < 0 && d.Tokens.Value(own, d.Theme).Equal(d.Tokens.Value(name, d.Theme))
		if own == name || isCopy {
			return d.inIdiom(row, suffix, m)
		} else if aliases >= 0 && (nearest < 0 || aliases < nearest || suffix == name) {
			best, nearest = suffix, aliases
		}
	}
	preferred := d.usualForm(row, m)
	if nearest >= 0 && preferred == byName {
		return best
	}
	if preferred == byName && !d.Legacy {
		preferred = byParens
	}
	return d.variableSuffix(row, name, preferred)
}

// inIdiom respells a suffix of the theme as a variable, if that is what the project does.
func (d *Dialect) inIdiom(row *Row, suffix string, m Manner) string {
	if preferred := d.usualForm(row, m); preferred != byName && !d.Legacy {
		return d.variableSuffix(row, tokenName(namespaces[row.kind][0], suffix), preferred)
	}
	return suffix
}

func (d *Dialect) variableSuffix(row *Row, name string, f form) string {
	hint := ""
	switch row.kind {
	case kindFontSize, kindLine:
		hint = "length:"
	case kindFamily:
		hint = "family-name:"
	}
	text := d.variable(row.kind, name)
	if f == byParens && strings.HasPrefix(text, "var(") {
		return "(" + hint + "--" + name + ")"
	}
	return "[" + hint + strings.ReplaceAll(text, " ", "_") + "]"
}

// usualForm is that of the class being replaced, or else the commonest for the row on the page.
func (d *Dialect) usualForm(row *Row, m Manner) form {
	if f, ok := d.formOf(row, m.Like); ok {
		return f
	}
	var counts [3]int
	for utility, uses := range m.Uses {
		if suffix, ok := strings.CutPrefix(utility, row.Class+"-"); ok {
			if f, ok := d.formOf(row, suffix); ok {
				counts[f] += uses
			}
		}
	}
	return form(slices.Index(counts[:], slices.Max(counts[:])))
}

// formOf tells how a suffix refers to a token, if it does.
func (d *Dialect) formOf(row *Row, suffix string) (form, bool) {
	c := d.Class(row.Join(suffix))
	switch {
	case suffix == "" || c.Row != row || c.Settings[0].Value.Ref == "":
		return byName, false
	case suffix[0] == '(':
		return byParens, true
	case suffix[0] == '[':
		return byVar, true
	default:
		return byName, true
	}
}
