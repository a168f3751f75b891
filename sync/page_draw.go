package sync

import (
	"errors"
	"io/fs"
	"os"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/verify"
)

func (d drafting) Create(path string, text []byte) bool {
	_, isDrafted := d.draft[path]
	_, err := os.Lstat(d.disk.Abs(path))
	if isDrafted || !errors.Is(err, fs.ErrNotExist) || d.next.Files.Get(path).Exists() || !d.holds(path) || verify.Parses(path, text) != nil {
		return false
	}
	d.draft[path] = edit.Write{Path: path, After: text, Creates: true}
	return true
}

// isDecoration reports whether an element is an SVG that lies over the layout and means nothing to a reader, as one drawn on the page does.
// It is for the code alone: no fast path could put it in the design, and it is no cause to ask the model.
func (j *job) isDecoration(view *render.View, e *element.Element) bool {
	return e.Kind == element.KindVector && view.Traces[e].Markup.Attr("aria-hidden") != nil && j.codeAsSaved().Styler.Position(view, e) == "absolute"
}
