package retouch

import (
	"net/url"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/source/render"
)

// mostPages bounds the pages that are rendered for one file.
const mostPages = 40

// rounds yields the views to look in, the surest first: the page at the pick's route, the pages
// that its words and files suggest, the components that they suggest, and the stamped file's own.
func (s *search) rounds(yield func([]*render.View) bool) {
	index := s.code.Pages()
	var routed []render.Target
	if s.pick.Route != "" {
		routed = index.Serving(pathOf(s.pick.Route))
	}
	if !yield(s.shown(routed)) {
		return
	}
	suggested := index.Candidates(s.screen())
	for _, file := range s.files() {
		for _, view := range s.project.Views(file) {
			suggested = append(suggested, view.Target)
		}
		if len(routed) == 0 {
			reaching := index.Reaching(file)
			suggested = append(suggested, reaching[:min(len(reaching), mostPages)]...)
		}
	}
	var pages, components []render.Target
	for _, target := range suggested {
		// The page at this route may be worth another look in another language; one at another route is not this page.
		isHere := func(t render.Target) bool { return t.Route == target.Route }
		if target.Route == "" && target.Variant == "" {
			components = append(components, target)
		} else if target.Route != "" && (len(routed) == 0 || slices.ContainsFunc(routed, isHere)) {
			pages = append(pages, target)
		}
	}
	if yield(s.shown(pages)) && yield(s.shown(components)) && s.target.file != "" {
		yield(s.shown(index.Components(s.target.file)))
	}
}

// PagesAt returns the pages that a pick's route shows.
func PagesAt(project Project, pick page.Pick) []*render.View {
	s := search{code: project.Code(), pick: pick}
	return s.shown(s.code.Pages().Serving(pathOf(pick.Route)))
}

// pathOf returns the path that a router sees, which for a hash router follows the #.
func pathOf(route string) string {
	if _, inner, isHashed := strings.Cut(route, "#/"); isHashed {
		route = "/" + inner
	}
	path := route[:strings.IndexAny(route+"?", "?#")]
	if plain, err := url.PathUnescape(path); err == nil {
		path = plain
	}
	return strings.TrimSuffix(strings.TrimSuffix(path, ".html"), "/index")
}

func (s *search) shown(targets []render.Target) (views []*render.View) {
	for _, target := range targets {
		if view := s.code.InWindow(target, s.pick.Viewport.Width, s.pick.Dark); !slices.Contains(views, view) {
			views = append(views, view)
		}
	}
	return views
}

// files returns the sources that the pick points at.
func (s *search) files() (files []string) {
	if s.target.file != "" {
		return []string{s.target.file}
	}
	if i := slices.IndexFunc(s.ancestors, func(n node) bool { return n.file != "" }); i >= 0 {
		files = append(files, s.ancestors[i].file)
	}
	for _, pointer := range s.pointers {
		if !slices.Contains(files, pointer.File) {
			files = append(files, pointer.File)
		}
	}
	return files
}

// screen returns what is known of the page as a design's screen, by which pages are ranked.
func (s *search) screen() *element.Element {
	screen := &element.Element{Kind: element.KindBox, Name: strings.ReplaceAll(pathOf(s.pick.Route), "/", " ") + " " + s.pick.Title}
	texts := append([]string{s.pick.Text}, s.pick.PageTexts...)
	for _, child := range s.pick.Children {
		texts = append(texts, child.Text)
	}
	for _, text := range texts {
		screen.Append(&element.Element{Kind: element.KindText, Props: map[element.Property]element.Value{element.Content: element.Text(text)}})
	}
	return screen
}
