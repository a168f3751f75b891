package source

import (
	"maps"
	"slices"

	"s2c/internal/source/render"
	"s2c/internal/source/styling"
)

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

// orderAgain returns the order for a view from another version of the project.
func (c *Code) orderAgain(view *render.View) order {
	o, known := c.reorders[view]
	if !known {
		o = c.orderFor(c.index().Locate(view.Target), viewportOf(view))
		c.reorders[view] = o
	}
	return o
}

func (c *Code) deliver(o order) *render.View {
	if view := c.cache.find(o.key, c); view != nil {
		return view
	}
	return c.fulfil(o, c.Project)
}

// fulfil makes a view, and keeps it.
func (c *Code) fulfil(o order, project *render.Project) *render.View {
	made := c.render(o, project)
	view, used := made.view, maps.Clone(made.inputs)
	view.Target = o.target
	view.Sheets = append(slices.DeleteFunc(slices.Clone(o.sheets), func(sheet string) bool { return slices.Contains(view.Sheets, sheet) }), view.Sheets...)
	// A styler reads each sheet once, so only a new one tells all that this view depends on.
	styling.New(used.recording(c.files.Read), c.tokens, &c.cache.styles).Apply(&view, o.viewport)
	c.cache.keep(&keptView{o.key, &view, used, made, c.serial})
	return &view
}

// rendering is what a target shows in any viewport, and under any tokens and stylesheets.
type rendering struct {
	view   render.View
	paths  uint64
	inputs inputs
}

// render returns a rendering whose elements are yet to be styled. It is a copy of the last, if that still holds.
func (c *Code) render(o order, project *render.Project) rendering {
	c.cache.mutex.Lock()
	last, known := c.cache.renderings[o.key.target]
	c.cache.mutex.Unlock()
	if known && last.paths == o.key.paths && last.inputs.holdIn(c.files.Read) {
		last.view = last.view.Unstyled()
		return last
	}
	made := rendering{*project.Render(o.target), o.key.paths, inputs{}}
	for _, file := range made.view.Files {
		if !slices.Contains(made.view.Sheets, file) {
			made.inputs[file], _ = c.files.Read(file) // a file that is missing is recorded as such
		}
	}
	return made
}
