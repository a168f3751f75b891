package link

import (
	"slices"
	"strings"
	"unicode"

	"s2c/internal/element"
)

// TokenSides is the tokens of both sides at one time.
type TokenSides struct{ Design, Code *element.Tokens }

// Tokens says which custom property stands for which design variable, and which block of
// a stylesheet for which theme. A token that only one side has gets the name that it
// would take on the other, so that adding it is one more change.
type Tokens struct {
	// Names lists every token by its name in the design.
	Names []string
	// Default is the design's theme that the code shows outside any theme block.
	Default element.Theme

	base, now    TokenSides
	code, design map[string]string
	// matched are the Names that both sides really have or had.
	matched, tracked []string
	themeLinks
}

// PairTokens links the tokens of two versions at once, so that they can be compared.
// tracked names the variables with pending changes, which keep their partner whatever its type.
func PairTokens(base, now TokenSides, tracked ...string) *Tokens {
	t := &Tokens{base: base, now: now, code: map[string]string{}, design: map[string]string{}}
	// The names that exist now go first, so that one which was only respelt keeps its partner.
	t.Names, t.tracked = names(now.Design), tracked
	t.pairByName(names(now.Code))
	t.Names = union(t.Names, names(base.Design), tracked)
	properties := union(names(now.Code), names(base.Code))
	t.pairByName(properties)
	t.pairUnderPrefix(properties)
	t.matched = slices.DeleteFunc(slices.Clone(t.Names), func(name string) bool { return t.code[name] == "" })
	t.pairThemes()
	t.nameTheRest(properties)
	return t
}

func names(tokens *element.Tokens) []string {
	all := make([]string, len(tokens.List))
	for i, token := range tokens.List {
		all[i] = token.Name
	}
	return all
}

func union(lists ...[]string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
}

// CodeName returns the custom property for a variable; "" if its name there is another's.
func (t *Tokens) CodeName(variable string) string { return t.code[variable] }

// DesignName returns the variable for a custom property; "" if it can have none.
func (t *Tokens) DesignName(property string) string { return t.design[property] }

// Paired reports whether a custom property stands for a variable that the design has.
func (t *Tokens) Paired(property string) bool { return t.now.Design.Get(t.design[property]) != nil }

func (t *Tokens) pair(variable, property string) {
	t.code[variable], t.design[property] = property, variable
}

func (t *Tokens) pairByName(properties []string) {
	for _, key := range []func(string) string{bareName, slug, withoutNamespace} {
		t.pairBy(properties, key, key)
	}
}

// pairBy pairs the tokens that are still free, where just one on each side has a key.
func (t *Tokens) pairBy(properties []string, designKey, codeKey func(string) string) {
	for variable, property := range t.candidates(properties, designKey, codeKey) {
		t.pair(variable, property)
	}
}

func (t *Tokens) candidates(properties []string, designKey, codeKey func(string) string) map[string]string {
	group := func(all []string, taken map[string]string, key func(string) string, now *element.Tokens) map[string][]string {
		groups := map[string][]string{}
		for _, name := range all {
			// What was renamed away comes last, and yields to its successor.
			if k := key(name); taken[name] == "" && k != "" && (now.Get(name) != nil || groups[k] == nil) {
				groups[k] = append(groups[k], name)
			}
		}
		return groups
	}
	byKey, found := group(properties, t.design, codeKey, t.now.Code), map[string]string{}
	for key, variables := range group(t.Names, t.code, designKey, t.now.Design) {
		if len(variables) == 1 && len(byKey[key]) == 1 && t.compatible(variables[0], byKey[key][0]) {
			found[variables[0]] = byKey[key][0]
		}
	}
	return found
}

// pairUnderPrefix finds a prefix that the project puts before every name, as in `--app-primary`.
// Names alone could be chance there, so the values must bear it out.
func (t *Tokens) pairUnderPrefix(properties []string) {
	const enough = 3
	var prefixes []string
	for _, property := range properties {
		if prefix, _, ok := strings.Cut(property, "-"); ok && t.design[property] == "" {
			prefixes = append(prefixes, prefix+"-")
		}
	}
	for _, prefix := range union(prefixes) {
		unprefixed := func(property string) string {
			if rest, ok := strings.CutPrefix(property, prefix); ok {
				return withoutNamespace(rest)
			}
			return ""
		}
		found, agreeing := t.candidates(properties, withoutNamespace, unprefixed), 0
		for variable, property := range found {
			if value := t.base.Code.Value(property, ""); value.Known() && holds(t.base.Design.Get(variable), value) {
				agreeing++
			}
		}
		if agreeing >= enough && 2*agreeing >= len(found) {
			t.pairBy(properties, withoutNamespace, unprefixed)
		}
	}
}

func holds(token *element.Token, value element.Value) bool {
	return token != nil && slices.ContainsFunc(token.Entries, func(entry element.Entry) bool { return entry.Value.Equal(value) })
}

func (t *Tokens) designType(name string) element.Type {
	return typeOf(name, t.base.Design, t.now.Design)
}

func (t *Tokens) codeType(name string) element.Type { return typeOf(name, t.base.Code, t.now.Code) }

func typeOf(name string, versions ...*element.Tokens) element.Type {
	for _, tokens := range versions {
		if token := tokens.Get(name); token != nil {
			return tokens.Value(name, token.Entries[0].Theme).Type
		}
	}
	return element.TypeOpaque
}

// compatible keeps a colour from being paired with what is none, unless one of them has only just changed.
func (t *Tokens) compatible(variable, property string) bool {
	return slices.Contains(t.tracked, variable) || slices.ContainsFunc([]TokenSides{t.base, t.now}, func(sides TokenSides) bool {
		a, b := typeOf(variable, sides.Design, t.now.Design, t.base.Design), typeOf(property, sides.Code, t.now.Code, t.base.Code)
		return a == element.TypeOpaque || b == element.TypeOpaque || (a == element.TypeColor) == (b == element.TypeColor)
	})
}

// bareName drops a library's alias and the dashes that some designs copy from CSS.
func bareName(name string) string {
	return strings.TrimPrefix(name[strings.LastIndexByte(name, ':')+1:], "--")
}

// kebab spells a name in any case style as CSS would.
func kebab(name string) string {
	var out strings.Builder
	previous := '-'
	for _, r := range bareName(name) {
		if strings.ContainsRune(" /._", r) {
			r = '-'
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			out.WriteByte('-')
		}
		if r != '-' || previous != '-' {
			out.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return out.String()
}

// slug is a name without its separators, but for those between digits: 1-5 is not 15.
func slug(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(strings.ReplaceAll(kebab(name), `\`, ""), "-") {
		if so := out.String(); so != "" && word != "" && unicode.IsDigit(rune(so[len(so)-1])) && unicode.IsDigit(rune(word[0])) {
			out.WriteByte('-')
		}
		out.WriteString(word)
	}
	return out.String()
}

// withoutNamespace is a slug with the usual words for a token's type dropped or made alike.
func withoutNamespace(name string) string {
	name = kebab(name)
	for _, same := range [][2]string{
		{"color-", ""}, {"colors-", ""}, {"colour-", ""}, {"font-family-", "font-"}, {"font-size-", "text-"},
		{"border-radius", "radius"}, {"space-", "spacing-"},
	} {
		if rest, ok := strings.CutPrefix(name, same[0]); ok {
			return slug(same[1] + rest)
		}
	}
	return slug(strings.TrimSuffix(name, "-color"))
}
