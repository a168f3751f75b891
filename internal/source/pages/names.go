package pages

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/source/summary"
)

func isScript(file string) bool {
	return slices.Contains([]string{".tsx", ".jsx", ".ts", ".js", ".mjs"}, summary.Extension(file))
}

func isCode(file string) bool {
	return isScript(file) || slices.Contains([]string{".vue", ".svelte", ".astro", ".html"}, summary.Extension(file))
}

// isScaffolding reports whether a file is a test, a story or a mock. A route may have any name.
func isScaffolding(file string) bool {
	switch summary.Extension(withoutExtension(file)) {
	case ".test", ".spec", ".stories", ".story", ".cy", ".mock", ".d":
		return true
	}
	routed := false
	for folder := range strings.SplitSeq(file, "/") {
		switch folder {
		case "app", "pages", "routes":
			routed = true
		case "__tests__", "__mocks__", "__fixtures__", ".storybook":
			return true
		case "test", "tests", "e2e", "cypress", "stories", "mocks", "fixtures", "coverage":
			if !routed {
				return true
			}
		}
	}
	return false
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// stem returns a file's name up to its first dot.
func stem(file string) string {
	name, _, _ := strings.Cut(file[strings.LastIndexByte(file, '/')+1:], ".")
	return name
}

func sibling(file, name string) string { return path.Join(path.Dir(file), name) }

// under splits a path after the first folder of a given name.
func under(file, folder string) (root, inside string, ok bool) {
	if strings.Contains(file, folder) { // which spares most files the allocations
		_, inside, ok = strings.Cut("/"+file, "/"+folder+"/")
	}
	if !ok {
		return "", "", false
	}
	return file[:len(file)-len(inside)-1], inside, true
}

// nameOf returns what a file is known by: its stem, or its folder where the stem says nothing.
func nameOf(file string) string {
	if name := stem(file); !slices.Contains([]string{"index", "page", "+page", "route"}, name) {
		return name
	}
	return path.Base(path.Dir(file))
}

// routeOf turns the path of a page into its URL, without groups and pathless layouts.
func routeOf(name string) string {
	parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool {
		return part == "" || part == "index" || part == "page" || strings.ContainsAny(part[:1], "(_@")
	})
	return "/" + strings.Join(parts, "/")
}

// compact spells a name so that ProductCard, product-card and "Product Card" are the same.
func compact(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// nameWords splits a name in any case style into lower-case words.
func nameWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// componentNames returns the compact names that a layer may be named after, such as
// productcard and card for "Product Cards / Sale", each with the share of the layer's name that it is.
func componentNames(layer string) map[string]float64 {
	const longest = 4
	names := map[string]float64{}
	for part := range strings.SplitSeq(layer, "/") {
		words := nameWords(part)
		for start := range words {
			for end := start + 1; end <= min(len(words), start+longest); end++ {
				name := strings.Replace(strings.Join(words[start:end], ""), "btn", "button", 1)
				names[name] = float64(end-start) / float64(len(words))
				names[strings.TrimSuffix(name, "s")] = names[name]
			}
		}
	}
	return names
}

// terms returns the telling words of a name, in the singular.
func terms(name string) (words []string) {
	for _, word := range nameWords(name) {
		switch word = strings.TrimSuffix(word, "s"); word {
		case "", "page", "screen", "view", "desktop", "mobile", "tablet", "light", "dark", "id", "slug":
		case "index", "landing", "top", "homepage":
			words = append(words, "home")
		default:
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// likeness returns the share of terms that two names have in common, from 0 to 1.
func likeness(a, b []string) float64 {
	shared := 0
	for _, term := range a {
		if slices.Contains(b, term) {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(a)+len(b)))
}
