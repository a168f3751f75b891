package link

import (
	"maps"
	"math"
	"slices"
	"strings"

	"s2c/internal/element"
)

type themeLinks struct {
	// scopes are the themes that the code's blocks stand for.
	scopes []element.Theme
	// meanings gives the design's word for a word of the code. An empty one marks a word
	// that holds throughout, as "dark" does when the design shows only the dark theme.
	meanings map[string]string
	// onlyScoped is true when the design shows a theme block, and not what stands outside it.
	onlyScoped bool
}

// pairThemes matches theme words by meaning, and then by the values that they give.
func (t *Tokens) pairThemes() {
	t.meanings = map[string]string{}
	var words []string
	for _, token := range slices.Concat(t.now.Code.List, t.base.Code.List) {
		for _, entry := range token.Entries {
			if !slices.Contains(t.scopes, entry.Theme) {
				t.scopes, words = append(t.scopes, entry.Theme), union(words, entry.Theme.Words())
			}
		}
	}
	designWords := slices.Concat(t.now.Design.Axes...)
	for _, key := range []func(string) string{themeSlug, shade} {
		for _, word := range words {
			alike := slices.DeleteFunc(slices.Clone(designWords), func(w string) bool { return key(w) != key(word) || key(w) == "" })
			if len(alike) == 1 && t.meanings[word] == "" && (themeSlug(word) == key(word) || !t.declared(alike[0])) {
				t.meanings[word] = alike[0]
			}
		}
	}
	for _, word := range words {
		for _, candidate := range designWords {
			if t.meanings[word] == "" && !t.declared(candidate) && t.bearsOut(candidate, word) {
				t.meanings[word] = candidate
			}
		}
	}
	for _, axis := range t.now.Design.Axes {
		t.Default = element.NewTheme(append(t.Default.Words(), t.unscoped(axis))...)
	}
	t.pairLoneShade(words)
}

func themeSlug(word string) string { return slug(word[strings.IndexByte(word, '=')+1:]) }

// shade returns "dark" or "light" for a word that means one of them.
func shade(word string) string {
	switch strings.NewReplacer("mode", "", "theme", "").Replace(themeSlug(word)) {
	case "dark", "night":
		return "dark"
	case "light", "day":
		return "light"
	default:
		return ""
	}
}

func (t *Tokens) declared(designWord string) bool {
	return slices.Contains(slices.Collect(maps.Values(t.meanings)), designWord)
}

// compare sets the colours of a design theme against those of a theme of the code.
func (t *Tokens) compare(design, code element.Theme) (equal int, distance float64) {
	for _, variable := range t.matched {
		a, b := t.base.Design.Value(variable, design), t.base.Code.Value(t.code[variable], code)
		if a.Known() && a.Equal(b) {
			equal++
		} else if a.Type == element.TypeColor && b.Type == element.TypeColor {
			for i, channel := range a.RGBA() {
				distance += math.Abs(float64(channel) - float64(b.RGBA()[i]))
			}
		}
	}
	return equal, distance
}

// bearsOut reports whether a block mostly gives the values that set a design theme apart.
func (t *Tokens) bearsOut(designWord, codeWord string) bool {
	differing, equal := 0, 0
	for _, variable := range t.matched {
		if value := t.base.Code.Value(t.code[variable], element.Theme(codeWord)); !value.Equal(t.base.Code.Value(t.code[variable], "")) {
			differing++
			if value.Equal(t.base.Design.Value(variable, element.Theme(designWord))) || value.Equal(t.now.Design.Value(variable, element.Theme(designWord))) {
				equal++
			}
		}
	}
	return 2*equal > differing
}

// unscoped returns the word of an axis that holds outside any theme block: the closest of
// those that have no block, unless the values plainly say otherwise.
func (t *Tokens) unscoped(axis element.Axis) string {
	closest := func(words []string) (best string, equal int) {
		least := math.Inf(1)
		for _, word := range words {
			if same, distance := t.compare(element.NewTheme(append(t.Default.Words(), word)...), ""); distance < least {
				best, equal, least = word, same, distance
			}
		}
		return best, equal
	}
	overall, overallEqual := closest(axis)
	free, freeEqual := closest(slices.DeleteFunc(slices.Clone(axis), t.declared))
	if free == "" || overallEqual > 2*freeEqual+1 {
		return overall
	}
	return free
}

// pairLoneShade handles a design with one look beside code that has a light and a dark one.
func (t *Tokens) pairLoneShade(words []string) {
	if slices.ContainsFunc(slices.Concat(t.now.Design.Axes...), func(word string) bool { return shade(word) != "" }) {
		return
	}
	shades := slices.DeleteFunc(words, func(word string) bool { return shade(word) == "" || t.meanings[word] != "" })
	if len(shades) == 0 {
		return
	}
	distance := func(word string) int {
		_, sum := t.compare(t.Default, element.Theme(word))
		return int(sum)
	}
	nearest := slices.MinFunc(shades, func(a, b string) int { return distance(a) - distance(b) })
	repeatsDefault := len(shades) > 1 && !slices.ContainsFunc(t.base.Code.List, func(token *element.Token) bool {
		outside := t.base.Code.Value(token.Name, "")
		return !outside.Absent() && !outside.Equal(t.base.Code.Value(token.Name, element.Theme(nearest)))
	})
	if repeatsDefault || 2*distance(nearest) < distance("") {
		t.meanings[nearest], t.onlyScoped = "", !repeatsDefault
	}
}

// designTheme returns the design's theme that a scope of the code declares.
func (t *Tokens) designTheme(scope element.Theme) (element.Theme, bool) {
	var words []string
	for _, word := range scope.Words() {
		meaning, known := t.meanings[word]
		if !known {
			return "", false
		}
		words = append(words, meaning)
	}
	return t.now.Design.Complete(element.NewTheme(slices.DeleteFunc(words, func(w string) bool { return w == "" })...), t.Default), scope != "" || !t.onlyScoped
}

// Scopes returns the scopes of the code's blocks that declare a design theme.
func (t *Tokens) Scopes(theme element.Theme) []element.Theme {
	return slices.DeleteFunc(slices.Clone(t.scopes), func(scope element.Theme) bool {
		declared, ok := t.designTheme(scope)
		return !ok || declared != theme
	})
}

// CodeTheme returns a design theme in the code's words, and whether the code has that theme.
func (t *Tokens) CodeTheme(theme element.Theme) (element.Theme, bool) {
	var words []string
	for word, meaning := range t.meanings {
		if meaning == "" || theme.Has(meaning) {
			words = append(words, word)
		}
	}
	missing := slices.ContainsFunc(theme.Words(), func(word string) bool { return !t.Default.Has(word) && !t.declared(word) })
	return element.NewTheme(words...), !missing
}

// Themes returns the design's themes in which either side gives a token a value of its own,
// with Default first.
func (t *Tokens) Themes(variable string) []element.Theme {
	themes := []element.Theme{t.Default}
	add := func(theme element.Theme, ok bool) {
		if ok && !slices.Contains(themes, theme) {
			themes = append(themes, theme)
		}
	}
	listed := element.NewTheme(slices.Concat(t.now.Design.Axes...)...)
	for _, sides := range []TokenSides{t.now, t.base} {
		for _, theme := range entryThemes(sides.Design, variable, nil) {
			// An entry with no theme serves the design's own default, which need not be the code's.
			add(t.now.Design.Complete(theme, t.Default), theme.HoldsIn(listed))
			add(t.now.Design.Complete("", ""), theme != "" && theme.HoldsIn(t.Default))
		}
		for _, scope := range entryThemes(sides.Code, t.code[variable], nil) {
			add(t.designTheme(scope))
		}
	}
	return themes
}

// entryThemes returns the themes of a token's entries, and of those of the tokens that it refers to.
func entryThemes(tokens *element.Tokens, name string, seen []string) (themes []element.Theme) {
	if token := tokens.Get(name); token != nil && !slices.Contains(seen, name) {
		for _, entry := range token.Entries {
			themes = append(append(themes, entry.Theme), entryThemes(tokens, entry.Value.Ref, append(seen, name))...)
		}
	}
	return themes
}
