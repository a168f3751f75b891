// Package source is the way into a project's code. [Open] a version of it, and ask for the
// [Code.Views] that could show a design screen. The packages beneath it do the work: pages
// finds candidates, render and styling say what they show, and codemod and styling edit them.
package source

import (
	"slices"

	"s2c/internal/edit"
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
}

// Open returns a version of a project, and reads nothing yet. themeOf turns a design's theme into the code's words.
func Open(files pages.Files, cache *Cache, set *tokens.Set, themeOf func(element.Theme) element.Theme) *Code {
	return &Code{
		Project: render.New(files, &cache.parsed), Styler: styling.New(files.Read, set, &cache.styles),
		files: files, cache: cache, tokens: set, themeOf: themeOf,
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
	for _, target := range c.candidates(screen) {
		if view := c.view(target, viewport); len(view.Root.Children) > 0 {
			views = append(views, view)
		}
	}
	return append(views, c.variantViews(screen, views, viewport)...)
}

// Again returns a view from another version of the project as it is in this one: the
// same pointer if nothing that it is made from differs, and an empty view if it is gone.
func (c *Code) Again(view *render.View) *render.View {
	return c.view(c.index().Locate(view.Target), viewportOf(view))
}

// Read returns the bytes of a file in this version.
func (c *Code) Read(path string) ([]byte, error) { return c.files.Read(path) }

// Uses counts the tags in live files that call the same component of a file as tag does.
func (c *Code) Uses(file, tag string) int { return c.index().Uses(file, tag) }

func (c *Code) view(target render.Target, viewport styling.Viewport) *render.View {
	o := c.orderFor(target, viewport)
	if view := c.cache.find(o.key, c.files.Read); view != nil {
		return view
	}
	made := c.fulfil(o, c.Project, c.files.Read)
	c.cache.keep(made)
	return made.view
}

// order is a view to be made.
type order struct {
	key      viewKey
	target   render.Target
	viewport styling.Viewport
	sheets   []string
}

func (c *Code) orderFor(target render.Target, viewport styling.Viewport) order {
	sheets := c.index().Sheets(target)
	return order{c.keyOf(target, viewport, sheets), target, viewport, sheets}
}

func (c *Code) fulfil(o order, project *render.Project, read edit.Reader) keptView {
	view, used := project.Render(o.target), inputs{}
	view.Target = o.target
	view.Sheets = append(slices.DeleteFunc(o.sheets, func(sheet string) bool { return slices.Contains(view.Sheets, sheet) }), view.Sheets...)
	read = used.recording(read)
	for _, file := range view.Files {
		_, _ = read(file) // a file that is missing is recorded as such
	}
	// A styler reads each sheet once, so only a new one tells all that this view depends on.
	styling.New(read, c.tokens, &c.cache.styles).Apply(view, o.viewport)
	return keptView{o.key, view, used}
}
