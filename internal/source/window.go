package source

import (
	"cmp"
	"slices"

	"s2c/internal/element"
	"s2c/internal/source/pages"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
)

// Has reports whether a path is a source file of this version.
func (c *Code) Has(path string) bool { return c.files.Has(path) }

// Pages returns the index of this version's pages and components.
func (c *Code) Pages() *pages.Index { return c.index() }

// InWindow returns what a target shows in a browser's window. A width of 0 stands for a desktop.
func (c *Code) InWindow(target render.Target, width float64, dark bool) *render.View {
	var theme element.Theme
	if dark {
		theme = "dark"
	} else if slices.ContainsFunc(c.tokens.Tokens().Axes, func(axis element.Axis) bool { return slices.Contains(axis, "light") }) {
		theme = "light"
	}
	return c.view(target, styling.Viewport{Width: cmp.Or(width, desktopWidth), Theme: theme})
}
