// Package source is the way into a project's code. [Open] a version of it, and ask for the
// [Code.Views] that could show a design screen. The packages beneath it do the work: pages
// finds candidates, render and styling say what they show, and codemod and styling edit them.
package source

import (
	"s2c/internal/element"
	"s2c/internal/source/pages"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
	"s2c/internal/source/tokens"
)

// Edition is a hash of a project's sources.
type Edition = [16]byte

// Code is one version of a project's source. Neither it nor its [Cache] is safe for concurrent use.
type Code struct {
	Project *render.Project
	Styler  *styling.Styler
	// Edition, unless zero, is the same only for versions whose sources have the same bytes.
	Edition Edition

	files   pages.Files
	cache   *Cache
	tokens  *tokens.Set
	themeOf func(element.Theme) element.Theme
	indexed *pages.Index
	// helpers are the projects of further workers.
	helpers []*render.Project
	// serial tells this version from the others of its cache.
	serial int
	// reorders has the order for each view that has been asked for again, as a pass does many times.
	reorders map[*render.View]order
}

// Open returns a version of a project, and reads nothing yet. themeOf turns a design's theme into the code's words.
func Open(files pages.Files, cache *Cache, set *tokens.Set, themeOf func(element.Theme) element.Theme) *Code {
	files = &lockedFiles{Files: files}
	cache.opened++
	return &Code{
		Project: render.New(files, &cache.parsed), Styler: styling.New(files.Read, set, &cache.styles),
		files: files, cache: cache, tokens: set, themeOf: themeOf,
		serial: cache.opened, reorders: map[*render.View]order{},
	}
}

func (c *Code) index() *pages.Index {
	if c.indexed == nil {
		c.indexed = pages.New(c.files, c.Project, &c.cache.pages)
		c.Project.SharePaths(c.indexed.Paths)
	}
	return c.indexed
}

// Views returns the pages and components that could show a screen, best first, styled for
// its width and theme. Versions of the project share them, so they must not be changed.
func (c *Code) Views(screen *element.Element) (views []*render.View) {
	viewport := styling.Viewport{Width: viewportWidth(screen.Root()), Theme: c.themeOf(screen.Theme)}
	var orders []order
	for _, target := range c.candidates(screen) {
		orders = append(orders, c.orderFor(target, viewport))
	}
	c.fulfilAll(orders)
	for _, o := range orders {
		if view := c.deliver(o); len(view.Root.Children) > 0 {
			views = append(views, view)
		}
	}
	return append(views, c.variantViews(screen, views, viewport)...)
}

// Again returns a view from another version of the project as it is in this one: the
// same pointer if nothing that it is made from differs, and an empty view if it is gone.
func (c *Code) Again(view *render.View) *render.View {
	return c.deliver(c.orderAgain(view))
}

// Read returns the bytes of a file in this version.
func (c *Code) Read(path string) ([]byte, error) { return c.files.Read(path) }

// Uses counts the tags in live files that call the same component of a file as tag does.
func (c *Code) Uses(file, tag string) int { return c.index().Uses(file, tag) }

func (c *Code) view(target render.Target, viewport styling.Viewport) *render.View {
	return c.deliver(c.orderFor(target, viewport))
}
