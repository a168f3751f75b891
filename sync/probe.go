package sync

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/preview"
	"s2c/internal/source/render"
	"s2c/internal/source/tokens"
	"s2c/state"
)

// mostPages bounds the pages that one check loads.
const mostPages = 8

// pagesOf returns what a browser is to load and measure for a screen: each statement that counts.
func (j *job) pagesOf(design *element.Element, counts func(mirror.Statement) bool) (pages []preview.Page) {
	screen := j.link(design, j.codeNow())
	for _, view := range screen.LinkedViews() {
		page, reachable := pageOf(view)
		for s := range screen.Statements(j.variableOf) {
			if screen.Views[s.View] == view && counts(s) {
				page.Probes = addProbe(page.Probes, s)
			}
		}
		if reachable && (len(page.Probes) > 0 || len(pages) == 0) {
			pages = append(pages, page)
		}
	}
	return pages
}

// pageOf returns where the app shows a view. A route with parameters has no address that we could know.
func pageOf(view *render.View) (page preview.Page, reachable bool) {
	route := cmp.Or(view.Target.Route, "/")
	page = preview.Page{Route: "/" + strings.TrimPrefix(route, "/"), Width: int(view.Root.Get(element.Width).Float()), Dark: view.Root.Theme.Has("dark")}
	return page, !strings.ContainsAny(route, "[:*$")
}

func addProbe(probes []preview.Probe, s mirror.Statement) []preview.Probe {
	tag := s.Carrier
	if tag.Kind == element.KindText {
		tag = tag.Parent
	}
	if tag.Source == nil || s.Property == element.Content && len(tag.Children) > 1 {
		return probes
	}
	at := slices.IndexFunc(probes, func(p preview.Probe) bool {
		return p.Subject == s.Design.Subject() && p.File == tag.Source.File && p.Start == tag.Source.Start && p.Words == textOf(tag)
	})
	if at < 0 {
		at, probes = len(probes), append(probes, preview.Probe{
			Subject: s.Design.Subject(), File: tag.Source.File, Line: tag.Source.Line, Start: tag.Source.Start, Tag: tag.Source.Tag, Words: textOf(tag),
			Wants: map[element.Property]element.Value{},
		})
	}
	probes[at].Wants[s.Property] = s.Wanted
	return probes
}

// textOf returns the words that an element shows; unlike [mirror.Words], without its icons' names.
func textOf(root *element.Element) string {
	var words []string
	for e := range root.All() {
		words = append(words, strings.Fields(e.Props[element.Content].Text)...)
	}
	return strings.Join(words, " ")
}

// isNoDrift is true where the source says the same as the design, or cannot be read. What the browser
// then shows differently is news.
func isNoDrift(s mirror.Statement) bool {
	return s.Read.Equal(s.Wanted) || s.Read.Type == element.TypeOpaque
}

// pages returns what shows the changes that the model's edit is to carry.
func (t *trial) pages() (pages []preview.Page) {
	counts := func(s mirror.Statement) bool {
		return slices.ContainsFunc(t.changes, func(change state.Pending) bool {
			if change.Op() == element.Insert {
				return isNoDrift(s) && (s.Design.ID == change.Node || slices.Contains(s.Design.Ancestors(), change.Node))
			}
			return s.Design.ID == change.Node && s.Property == change.Property && (isNoDrift(s) || !s.Read.Known()) && !t.dependsOnState(s)
		})
	}
	var seen []string
	for _, change := range t.changes {
		if screen := t.now.design.Screen(change.Screen()); screen != nil && !slices.Contains(seen, screen.ID) {
			seen, pages = append(seen, screen.ID), append(pages, t.pagesOf(screen, counts)...)
		}
	}
	if len(pages) == 0 {
		return []preview.Page{{Route: "/"}}
	}
	return pages[:min(mostPages, len(pages))]
}

// dependsOnState reports whether a condition picks the value, so that a freshly loaded page may rightly show another.
func (j *job) dependsOnState(s mirror.Statement) bool {
	screen := j.link(s.Design.Root(), j.codeNow())
	return len(j.codeNow().Styler.Sometimes(screen.Views[s.View], s.Carrier, s.Property)) > 0
}

// pagesShowing returns what shows the linked nodes that some files make. Any screen may show a stylesheet,
// or a file that none is known to use, so all count then, as they do with no files.
func (j *job) pagesShowing(files []string) (pages []preview.Page) {
	var screens, others []*element.Element
	for _, screen := range j.now.design.Screens() {
		switch {
		case !j.covers(j.now.design, screen.ID):
		case sharesAny(j.link(screen, j.codeNow()).Files(), files):
			screens = append(screens, screen)
		default:
			others = append(others, screen)
		}
	}
	if len(screens) == 0 || slices.ContainsFunc(files, tokens.IsStylesheet) {
		screens = append(screens, others...)
	}
	for _, screen := range screens {
		if len(pages) < mostPages {
			pages = append(pages, j.pagesOf(screen, func(s mirror.Statement) bool { return isNoDrift(s) && !j.dependsOnState(s) })...)
		}
	}
	return pages
}
