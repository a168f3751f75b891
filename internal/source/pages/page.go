package pages

import (
	"bytes"
	"slices"

	"s2c/internal/source/render"
)

// page is a target, with the files at the top of what it shows itself and of what its layouts show.
// Where finding an export takes a parse, it is left empty until [Index.complete].
type page struct {
	render.Target
	own, around []string
}

// inside returns a page with one more layout.
func (p page) inside(layout render.Target, files []string) page {
	p.Layouts, p.around = append(slices.Clip(p.Layouts), layout), slices.Concat(p.around, files)
	return p
}

func (x *Index) listPages() {
	for _, routed := range x.routed {
		p := page{Target: render.Target{File: routed.file, Route: routed.route}, own: []string{routed.file}}
		for _, layout := range routed.layouts {
			p = p.inside(render.Target{File: layout}, []string{layout})
		}
		x.pages = append(x.pages, p)
	}
	var roots []string
	for _, mount := range x.mounts {
		roots = append(roots, x.imports[mount]...)
	}
	var shell page
	for _, root := range roots {
		if x.holds(root, "RouterView") || x.holds(root, "router-view") {
			shell = page{}.inside(render.Target{File: root}, []string{root})
		}
	}
	for _, file := range x.routeTables {
		listed := x.module(file).listedPages(shell)
		x.pages, x.routers[file] = append(x.pages, listed...), len(listed) > 0
	}
	for _, root := range roots {
		if x.markup[root] && !x.routers[root] {
			x.pages = append(x.pages, page{Target: render.Target{File: root, Route: "/"}, own: []string{root}})
		}
	}
}

// read returns nothing for a file that cannot be read: rendering reports it, if it matters.
func (x *Index) read(file string) []byte {
	text, _ := x.files.Read(file)
	return text
}

func (x *Index) holds(file, part string) bool { return bytes.Contains(x.read(file), []byte(part)) }

// complete returns a page's target, ready to be rendered.
func (x *Index) complete(p page) render.Target {
	target := x.withExport(p.Target)
	target.Layouts = nil
	for _, layout := range p.Layouts {
		target.Layouts = append(target.Layouts, x.withExport(layout))
	}
	return target
}

// withExport points a target that names only a file at that file's main component.
func (x *Index) withExport(target render.Target) render.Target {
	if target.Export != defaultExport || target.At > 0 || !isScript(target.File) {
		return target
	}
	m := x.module(target.File)
	for node := range m.declared["Route"].All() { // TanStack's createFileRoute(…)({ component })
		if key, _ := node.Key(); key == "component" {
			if shown, ok := m.origin(node.Get("value")); ok {
				shown.Route = target.Route
				return shown
			}
		}
	}
	if components := m.components(); len(components) > 0 {
		target.Export = components[0].name
	}
	return target
}
