package styling

import (
	"slices"
	"strings"

	"s2c/internal/style"
)

// mediaHold reports whether every one of some nested media queries holds.
func (v Viewport) mediaHold(queries []string) bool {
	return !slices.ContainsFunc(queries, func(list string) bool {
		return !slices.ContainsFunc(style.Split(strings.ToLower(list), ","), v.queryHolds)
	})
}

func (v Viewport) queryHolds(query string) bool {
	return !slices.ContainsFunc(style.Split(query, " "), func(word string) bool {
		return !slices.Contains([]string{"only", "screen", "all", "and"}, word) && !v.featureHolds(strings.ReplaceAll(strings.Trim(word, "()"), " ", ""))
	})
}

func (v Viewport) featureHolds(feature string) bool {
	if scheme, ok := strings.CutPrefix(feature, "prefers-color-scheme:"); ok {
		return v.Theme.Has("dark") == (scheme == "dark")
	}
	feature = strings.Replace(strings.Replace(feature, "min-width:", "width>=", 1), "max-width:", "width<=", 1)
	before, after, ok := strings.Cut(feature, "width")
	return ok && (before == "" || v.compares(before, '<')) && (after == "" || v.compares(after, '>'))
}

// compares tests the width against one side of a range, such as `>=40em`. atLeast is the sign
// that there means a lower limit.
func (v Viewport) compares(side string, atLeast rune) bool {
	limit, unit, ok := style.SplitUnit(strings.Trim(side, "<>="))
	if strings.HasSuffix(unit, "em") {
		limit *= style.RootFontSize
	}
	if v.Width == limit {
		return ok && strings.Contains(side, "=")
	}
	return ok && strings.ContainsRune(side, atLeast) == (v.Width > limit)
}
