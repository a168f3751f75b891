package tokens

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/css"
	"s2c/internal/style"
)

// scope is when a block's declarations hold: in any one of its themes. It has none
// if the block depends on something else, such as a width or a hover.
type scope struct {
	themes []element.Theme
	global bool
}

func scopeOf(rule *css.Rule) *scope {
	at := &scope{themes: []element.Theme{""}, global: true}
	var negated []string
	for ; rule.Parent != nil; rule = rule.Parent {
		var themes []element.Theme
		if strings.HasPrefix(rule.Prelude, "@") {
			themes = atRuleThemes(rule)
		} else {
			global := false
			for list := strings.ToLower(rule.Prelude); list != ""; {
				first := style.FirstItem(list)
				if s, ok := readSelector(first); ok {
					themes, global, negated = append(themes, element.NewTheme(s.words...)), global || !s.plain, append(negated, s.negated...)
				}
				list = strings.TrimLeft(list[len(first):], ", ")
			}
			at.global = at.global && global
		}
		at.themes = combine(at.themes, themes)
	}
	if slices.Equal(at.themes, []element.Theme{""}) && len(negated) == 1 {
		at.themes[0] = map[string]element.Theme{"dark": "light", "light": "dark"}[negated[0]]
	}
	return at
}

func combine(inner, outer []element.Theme) (both []element.Theme) {
	for _, a := range inner {
		for _, b := range outer {
			both = append(both, element.NewTheme(append(a.Words(), b.Words()...)...))
		}
	}
	slices.Sort(both)
	return slices.Compact(both)
}

func atRuleThemes(rule *css.Rule) []element.Theme {
	name, condition, _ := strings.Cut(strings.Replace(strings.ToLower(rule.Prelude), "(", " (", 1), " ")
	switch name {
	case "@theme", "@layer", "@supports":
		return []element.Theme{""}
	case "@variant":
		return []element.Theme{element.Theme(condition)}
	case "@plugin":
		return pluginThemes(rule)
	case "@media":
		switch condition = strings.NewReplacer(" ", "", "only", "", "screen", "", "and", "").Replace(condition); condition {
		case "":
			return []element.Theme{""}
		case "(prefers-color-scheme:dark)":
			return []element.Theme{"dark"}
		case "(prefers-color-scheme:light)":
			return []element.Theme{"light"}
		}
	}
	return nil
}

// pluginThemes reads a daisyUI theme block.
func pluginThemes(rule *css.Rule) (themes []element.Theme) {
	if rule.Get("default") == "true" {
		themes = append(themes, "")
	}
	if rule.Get("prefersdark") == "true" {
		return append(themes, "dark")
	}
	return append(themes, element.NewTheme(themeWord(rule.Get("name"))))
}

// selector is what one selector asks of the page.
type selector struct {
	words, negated []string
	// plain is true when it has a class or attribute that need not be a theme's.
	plain bool
}

// readSelector fails for a selector that picks out particular elements.
func readSelector(text string) (s selector, ok bool) {
	for text = strings.TrimLeft(text, "*&) "); text != ""; text = strings.TrimLeft(text, "*&) ") {
		end := 1 + strings.IndexAny(text[1:]+" ", ".:[#*() ,")
		switch part := text[:end]; {
		case part == ":not":
			inner, _, _ := strings.Cut(text[end:], ")")
			excluded, _ := readSelector(strings.TrimPrefix(inner, "("))
			s.negated, end = append(s.negated, excluded.words...), end+len(inner)
		case part == ":where" || part == ":is" || part == ":global":
			end = min(len(text), end+1)
		case part[0] == ',':
			return s, true // the rest of `:where(.dark, .dark *)`
		case slices.Contains([]string{":root", "html", "body", ":host", "#root", "#app"}, part):
		case part[0] == '.':
			word := themeWord(part[1:])
			s.words = append(s.words, word)
			s.plain = s.plain || word == part[1:] && word != "dark" && word != "light"
		case part[0] == '[':
			attribute, _, _ := strings.Cut(text[1:], "]")
			end = min(len(text), len(attribute)+2)
			name, value, _ := strings.Cut(attribute, "=")
			if value == "" || themeWord(value) == "true" {
				value = strings.TrimPrefix(name, "data-")
			}
			s.words = append(s.words, themeWord(value))
			s.plain = s.plain || !slices.ContainsFunc([]string{"theme", "mode", "scheme", "brand", "dark"}, func(w string) bool { return strings.Contains(name, w) })
		default:
			return s, false
		}
		text = text[end:]
	}
	return s, true
}

// themeWord makes one word of `.dark-mode`, `.theme-dark` and `[data-theme="dark"]`.
func themeWord(name string) string {
	name = strings.ToLower(strings.Trim(name, `"' `))
	for _, noise := range []string{"theme", "mode"} {
		name = strings.TrimSuffix(strings.TrimPrefix(name, noise+"-"), "-"+noise)
	}
	return strings.ReplaceAll(name, "+", " ")
}
