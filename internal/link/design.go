package link

import (
	"slices"
	"strings"
)

// markRows finds the nodes of a design that are followed, after at most a divider
// or the start of the next line of a grid, by another like them.
func (t tree) markRows() {
	const reach = 3
	for i := range t {
		for k := t[i].end; k < min(len(t), t[i].end+reach) && !t[i].recurs; k++ {
			t[i].recurs = t[t[i].parent].parent == t[t[k].parent].parent && t.areAlike(i, k)
		}
		if t[i].recurs {
			t[t[i].parent].lists = true
		}
	}
}

// areAlike reports whether two design nodes could be rows of one list.
func (t tree) areAlike(i, k int) bool {
	a, b := &t[i], &t[k]
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Origins != nil && slices.Equal(a.Origins, b.Origins), a.Name != "" && stem(a.Name) == stem(b.Name):
		return true
	}
	return a.most <= 3*b.most && b.most <= 3*a.most && a.look.differences(&b.look) <= len(traitsOf(a.Kind))/3
}

func stem(name string) string { return strings.TrimRight(name, "0123456789 ") }

// isShelf reports whether frame i lays out components side by side, rather than showing a page.
func (t tree) isShelf(i int) bool {
	const fewest = 3
	components := 0
	for k := i + 1; k < t[i].end; k++ {
		if t[k].Reusable || t[k].Origins == nil && isVariant(t[k].Name) && i == 0 && isSheetName(t[i].Name) {
			components++
			k = t[k].end - 1
		}
	}
	return components >= fewest
}

func isSheetName(screen string) bool {
	for word := range splitWords(screen) {
		switch strings.ToLower(word) {
		case "components", "system", "kit", "styleguide", "guide", "variants":
			return true
		}
	}
	return false
}

// isVariant reports whether a layer is named like "Badge/Outline".
func isVariant(layer string) bool {
	return strings.Index(layer, "/") > 0 && !strings.Contains(layer, " / ")
}
