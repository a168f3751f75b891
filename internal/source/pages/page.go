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

// sitemap lists a project's pages.
type sitemap struct {
	// pages are in the order that breaks ties.
	pages []page
	// routers are the files that list routes.
	routers map[string]bool
	// texts are those of the files that it was read from.
	texts map[string][]byte
	// sheets are those of each file that [Index.Sheets] has been asked about.
	sheets map[string][]string
}

func (s *sitemap) holdsIn(x *Index) bool {
	for file, text := range s.texts {
		if !bytes.Equal(x.read(file), text) {
			return false
		}
	}
	return true
}

func (x *Index) listPages() *sitemap {
	s := &sitemap{routers: map[string]bool{}, texts: map[string][]byte{}, sheets: map[string][]string{}}
	for _, routed := range x.routed {
		p := page{Target: render.Target{File: routed.file, Route: routed.route}, own: []string{routed.file}}
		for _, layout := range routed.layouts {
			p = p.inside(render.Target{File: layout}, []string{layout})
		}
		s.pages = append(s.pages, p)
	}
	var roots []string
	for _, mount := range x.mounts {
		roots = append(roots, x.imports[mount]...)
	}
	for _, file := range slices.Concat(x.mounts, roots, x.routeTables) {
		s.texts[file] = x.read(file)
	}
	var shell page
	for _, root := range roots {
		if text := s.texts[root]; bytes.Contains(text, []byte("RouterView")) || bytes.Contains(text, []byte("router-view")) {
			shell = page{}.inside(render.Target{File: root}, []string{root})
		}
	}
	for _, file := range x.routeTables {
		listed := x.module(file).listedPages(shell)
		s.pages, s.routers[file] = append(s.pages, listed...), len(listed) > 0
	}
	for _, root := range roots {
		if x.markup[root] && !s.routers[root] {
			s.pages = append(s.pages, page{Target: render.Target{File: root, Route: "/"}, own: []string{root}})
		}
	}
	if len(s.pages) == 0 {
		s.pages = x.mountedMarkup()
	}
	return s
}

// mountedMarkup returns what the entries render, for an application that is written in its entry.
func (x *Index) mountedMarkup() (pages []page) {
	for _, mount := range x.mounts {
		for _, program := range x.module(mount).scripts {
			for _, statement := range program.Children {
				if statement.Is("expression_statement") && holdsJSX(statement) {
					pages = append(pages, page{Target: render.Target{File: mount, At: firstJSX(statement).Start, Route: "/"}, own: []string{mount}})
				}
			}
		}
	}
	return pages
}

// read returns nothing for a file that cannot be read: rendering reports it, if it matters.
func (x *Index) read(file string) []byte {
	text, _ := x.files.Read(file)
	return text
}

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
