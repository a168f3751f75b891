package sync

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/preview"
	"s2c/internal/source/render"
	"s2c/internal/source/tokens"
	"s2c/internal/verify"
	"s2c/state"
)

const (
	mostLandmarks = 20
	// narrowestWindow tells a screen from a frame that shows only a part of one.
	narrowestWindow = 320
)

// addPages adds what a browser is to load and measure for a screen: each statement that counts.
func (j *job) addPages(pages []preview.Page, design *element.Element, counts func(mirror.Statement) bool) []preview.Page {
	if design.Reusable {
		return pages
	}
	screen := j.link(design, j.codeNow())
	views := screen.LinkedViews()
	for i, view := range views {
		var probes []preview.Probe
		for s := range screen.Statements(j.variableOf) {
			if screen.Views[s.View] == view && !definesComponent(s.Design) && counts(s) {
				probes = addProbe(probes, view, s)
			}
		}
		if len(probes) == 0 && i > 0 {
			continue
		}
		target := view.Target
		if target.Route == "" { // a part, such as a header, is looked for where the screen is
			target = views[0].Target
		}
		page := j.pageOf(target)
		page.Dark = design.Theme.Has("dark")
		if width := int(design.Get(element.Width).Float()); width >= narrowestWindow {
			page.Width = width
		}
		if len(probes) > 0 {
			page.Probes = append(probes, landmarksOf(view)...)
		}
		if at := slices.IndexFunc(pages, func(p preview.Page) bool { return p.View() == page.View() && p.Screen == page.Screen }); at >= 0 {
			pages[at].Probes = append(pages[at].Probes, page.Probes...)
		} else {
			pages = append(pages, page)
		}
	}
	return pages
}

// definesComponent is true for what no page shows as it is drawn. Its instances are measured instead.
func definesComponent(node *element.Element) bool {
	return node != nil && (node.Reusable || definesComponent(node.Parent))
}

// pageOf returns where the app shows a target. An HTML file is served by its path below the server's folder.
func (j *job) pageOf(target render.Target) preview.Page {
	page := preview.Page{Route: target.Route, Screen: target.File, HasParameters: strings.ContainsAny(target.Route, "[:*$")}
	if target.Route != "" && path.Ext(target.File) == ".html" {
		folder := j.disk.Rel(j.CodeDir)
		if server, err := verify.Server(j.disk.Root, j.CodeDir); err == nil {
			folder = server.Dir
		}
		page.Route = "/" + strings.TrimPrefix(target.File, folder+"/")
		if dir, name := path.Split(page.Route); name == "index.html" {
			page.Route = dir
		}
	}
	return page
}

// addRoutes adds the pages that no screen has led to. They are only loaded, as nothing says how they should look.
func (j *job) addRoutes(pages []preview.Page, targets []render.Target) []preview.Page {
	for _, target := range targets {
		page := j.pageOf(target)
		if !slices.ContainsFunc(pages, func(p preview.Page) bool { return cmp.Or(p.Route, "/") == page.Route }) {
			pages = append(pages, page)
		}
	}
	return pages
}

// landmarksOf returns the first tags of a view's own file.
func landmarksOf(view *render.View) (landmarks []preview.Probe) {
	for e := range view.Root.All() {
		if e.Kind != element.KindText && e.Source != nil && e.Source.File == view.Target.File && len(landmarks) < mostLandmarks {
			landmark := probeAt(view, e)
			landmark.IsLandmark = true
			landmarks = append(landmarks, landmark)
		}
	}
	return landmarks
}

func probeAt(view *render.View, tag *element.Element) preview.Probe {
	return preview.Probe{Screen: view.Target.File, File: tag.Source.File, Line: tag.Source.Line, Start: tag.Source.Start, Tag: tag.Source.Tag, Words: textOf(tag)}
}

func addProbe(probes []preview.Probe, view *render.View, s mirror.Statement) []preview.Probe {
	tag := s.Carrier
	if tag.Kind == element.KindText {
		tag = tag.Parent
	}
	if tag == nil || tag.Source == nil || s.Property == element.Content && len(tag.Children) > 1 {
		return probes
	}
	probe := probeAt(view, tag)
	probe.Subject, probe.Wants = s.Design.Subject(), map[element.Property]element.Value{}
	at := slices.IndexFunc(probes, func(p preview.Probe) bool {
		return p.Subject == probe.Subject && p.File == probe.File && p.Start == probe.Start && p.Words == probe.Words
	})
	if at < 0 {
		at, probes = len(probes), append(probes, probe)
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
				return isNoDrift(s) && isWithin(s.Design, change.Node)
			}
			return standsFor(s.Design, change.Node) && s.Property == change.Property && (isNoDrift(s) || !s.Read.Known()) && !t.dependsOnState(s)
		})
	}
	for _, screen := range t.now.design.Screens() {
		if t.covers(t.now.design, screen.ID) && t.touches(screen) {
			pages = t.addPages(pages, screen, counts)
		}
	}
	if len(pages) == 0 {
		return []preview.Page{{Route: "/"}}
	}
	return pages
}

// touches reports whether a change is made on a screen, or to a component that it shows.
func (t *trial) touches(screen *element.Element) bool {
	for node := range screen.All() {
		if slices.ContainsFunc(t.changes, func(change state.Pending) bool { return change.Screen() == screen.ID || standsFor(node, change.Node) }) {
			return true
		}
	}
	return false
}

// standsFor reports whether a node has an ID, or inherits from the one that has.
func standsFor(node *element.Element, id string) bool {
	return node.ID == id || slices.Contains(node.Origins, id)
}

func isWithin(node *element.Element, id string) bool {
	return node != nil && (standsFor(node, id) || isWithin(node.Parent, id))
}

// dependsOnState reports whether a condition picks the value, so that a freshly loaded page may rightly show another.
func (j *job) dependsOnState(s mirror.Statement) bool {
	screen := j.link(s.Design.Root(), j.codeNow())
	return len(j.codeNow().Styler.Sometimes(screen.Views[s.View], s.Carrier, s.Property)) > 0
}

// pagesShowing returns the pages that some files may alter, the likeliest first. Any screen may show
// a stylesheet, or a file that none is known to use, so all count then, as they do with no files.
func (j *job) pagesShowing(files []string) (pages []preview.Page) {
	counts := func(s mirror.Statement) bool { return isNoDrift(s) && !j.dependsOnState(s) }
	var others []*element.Element
	unplaced := slices.Clone(files)
	for _, screen := range j.now.design.Screens() {
		if !j.covers(j.now.design, screen.ID) {
			continue
		}
		if used := j.link(screen, j.codeNow()).Files(); sharesAny(used, files) {
			pages = j.addPages(pages, screen, counts)
			unplaced = slices.DeleteFunc(unplaced, func(file string) bool { return slices.Contains(used, file) })
		} else {
			others = append(others, screen)
		}
	}
	if len(files) > 0 {
		pages = j.addRoutes(pages, j.codeNow().Routed(files...))
	}
	if len(pages) == 0 || len(unplaced) > 0 || slices.ContainsFunc(files, tokens.IsStylesheet) {
		for _, screen := range others {
			pages = j.addPages(pages, screen, counts)
		}
	}
	return pages
}
