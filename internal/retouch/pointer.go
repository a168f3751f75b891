package retouch

import (
	"bytes"
	"io/fs"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/source"
	"s2c/internal/source/render"
)

const longestAnchor = 200

// pathInside returns a path from a page with forward slashes, unless it leads out of the project.
func pathInside(path string) (string, error) {
	clean := strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "./")
	if !fs.ValidPath(clean) || strings.Index(clean, ":") == 1 {
		return "", element.Refuse("the page points at %q, which is outside the project; pick an element of this app", path)
	}
	return clean, nil
}

// mark is a node's stamp, read against the code as it is now. The zero mark is no stamp.
type mark struct {
	file string
	// isCurrent is true when the file is as it was stamped; the tag then starts at offset.
	isCurrent bool
	offset    int
}

func markOf(code *source.Code, text string) (mark, error) {
	stamp, ok := page.ParseStamp(text)
	if !ok {
		return mark{}, nil
	}
	file, err := pathInside(stamp.File)
	if err != nil {
		return mark{}, err
	}
	if !code.Has(file) {
		return mark{}, element.Refuse("%s is not among the project's sources; add it to the mapping, or edit it by hand", file)
	}
	content, err := code.Read(file)
	if err != nil || page.Version(content) != stamp.Version {
		return mark{file: file}, err
	}
	offset := 0
	for range min(stamp.Line-1, bytes.Count(content, []byte("\n"))) {
		offset += bytes.IndexByte(content[offset:], '\n') + 1
	}
	if offset == 0 && bytes.HasPrefix(content, []byte(edit.BOM)) {
		offset = len(edit.BOM)
	}
	return mark{file, true, offset + stamp.Column - 1}, nil
}

// names reports whether the stamp may be that of an element: of its own tag, of a call that hands
// its attributes on to it, or of the child that it merges with, as under asChild.
func (m mark) names(e *element.Element, trace *render.Trace) bool {
	isAt := func(file string, start int) bool { return file == m.file && (!m.isCurrent || start == m.offset) }
	if isAt(e.Source.File, e.Source.Start) {
		return true
	}
	places := []render.Place{trace.Place}
	for _, call := range trace.Calls {
		if !call.IsRoot {
			break
		}
		if places = append(places, call.Place); m.isCurrent && isAt(call.File.Path, call.Markup.Start) {
			return true
		}
	}
	for _, place := range places {
		if inner := place.Markup.Children; trace.Markup.Tag != e.Source.Tag && len(inner) == 1 && inner[0].Tag == e.Source.Tag && isAt(place.File.Path, inner[0].Start) {
			return true
		}
	}
	return false
}

// isExactly reports whether the stamp is current, and that of an element.
func (m mark) isExactly(view *render.View, e *element.Element) bool {
	return m.isCurrent && e != view.Root && e.Kind != element.KindText && m.names(e, view.Traces[e])
}

func anchorOf(line string) string {
	anchor := []rune(strings.TrimSpace(line))
	return string(anchor[:min(len(anchor), longestAnchor)])
}

// healed returns the line that a pointer's anchor is on now, or 0. Of equal lines any may have moved to its number, so those give 0 too.
func healed(code *source.Code, pointer page.Pointer) (found int) {
	text, _ := code.Read(pointer.File) // a file that cannot be read has no such line
	for i, line := range strings.Split(edit.Plain(text), "\n") {
		if pointer.Anchor != "" && anchorOf(line) == pointer.Anchor {
			if found > 0 {
				return 0
			}
			found = i + 1
		}
	}
	return found
}

func pointerTo(view *render.View, e *element.Element) page.Pointer {
	text, at := view.Traces[e].File.Text, e.Source.Start
	return page.Pointer{File: e.Source.File, Line: e.Source.Line, Anchor: anchorOf(string(text[edit.LineStart(text, at):edit.LineEnd(text, at)]))}
}
