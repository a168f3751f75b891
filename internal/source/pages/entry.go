package pages

import (
	"path"
	"slices"
	"strings"

	"s2c/internal/source/summary"
)

// routedFile is a page that a framework finds by its path.
type routedFile struct {
	file, route string
	layouts     []string // outermost first
}

// enter finds the entries, surest first: a later kind applies only to what the earlier ones leave.
func (g *grapher) enter() {
	for _, file := range g.conventional {
		g.hasAppPages = g.hasAppPages || stem(file) == "page"
		if name := stem(file); name == "main" && isScript(file) || isEntryName(name) && g.summaries[file].Is(summary.Mounts) {
			g.mounts = append(g.mounts, file)
		}
	}
	g.reach(g.mounts...)
	g.route(g.nestedPage)
	g.route(g.flatRoute)
	g.routePagesFolders()
	isRoutedByPaths := len(g.routed) > 0
	if !g.hasMarkup() {
		g.route(g.appFile)
	}
	if !isRoutedByPaths && g.lacksItsRoutes() {
		g.routeNamedPages()
	}
	// Beside an application, HTML files are its shell or mock-ups.
	if !g.hasMarkup() {
		g.route(htmlFile)
	}
	if !g.hasMarkup() {
		g.routeOrphans()
	}
}

func isEntryName(name string) bool {
	return slices.Contains([]string{"index", "app", "App", "client", "bootstrap", "renderer"}, name) || strings.HasPrefix(name, "entry")
}

func (g *grapher) hasMarkup() bool {
	for file := range g.imports {
		if g.summaries[file].Is(summary.Markup) {
			return true
		}
	}
	return false
}

func (g *grapher) route(convention func(file string) (routedFile, bool)) {
	for _, file := range g.conventional {
		if page, ok := convention(file); ok {
			g.routed = append(g.routed, page)
			g.reach(file)
			g.reach(page.layouts...)
		}
	}
}

// existing returns the source files that exist among paths given without their extensions.
func (g *grapher) existing(paths ...string) (files []string) {
	for _, name := range paths {
		for _, extension := range []string{".tsx", ".jsx", ".js", ".ts", ".vue", ".svelte"} {
			if _, ok := g.summaries[name+extension]; ok {
				files = append(files, name+extension)
				break
			}
		}
	}
	return files
}

// nestedPage knows Next's app router and SvelteKit, where each folder may add a layout.
func (g *grapher) nestedPage(file string) (routedFile, bool) {
	folder, name := "app", stem(file)
	wrappers := []string{"layout", "template"}
	switch name {
	case "+page", "+page@", "+error":
		folder, wrappers = "routes", []string{"+layout"}
	case "not-found", "error", "global-error", "loading", "default":
		if !g.hasAppPages || len(g.existing(sibling(file, "page"), sibling(file, "layout"))) == 0 {
			return routedFile{}, false
		}
	case "page":
	default:
		return routedFile{}, false
	}
	root, inside, ok := under(file, folder)
	if !ok || name[0] == '+' && summary.Extension(file) != ".svelte" {
		return routedFile{}, false
	}
	page := routedFile{file: file, route: routeOf(strings.TrimSuffix(withoutExtension(inside), "+page"))}
	for part := range strings.SplitSeq(inside, "/") {
		for _, wrapper := range wrappers {
			page.layouts = append(page.layouts, g.existing(path.Join(root, wrapper))...)
		}
		root = path.Join(root, part)
	}
	return page, true
}

// flatRoute knows the file routes of TanStack Router and Remix, where a dot nests as a folder does.
func (g *grapher) flatRoute(file string) (routedFile, bool) {
	root, inside, ok := under(file, "routes")
	if !ok || !isScript(file) || !g.summaries[file].Is(summary.Markup) && !g.isFileRoute(file) {
		return routedFile{}, false
	}
	shell := g.existing(path.Join(root, "__root"), sibling(root, "root"))
	if len(shell) == 0 || shell[0] == file || strings.Contains("/"+inside, "/-") {
		return routedFile{}, false
	}
	name := strings.TrimSuffix(strings.TrimSuffix(withoutExtension(inside), ".lazy"), "/route")
	page := routedFile{file: file, route: routeOf(strings.ReplaceAll(name, ".", "/")), layouts: shell[:1:1]}
	for i, c := range name {
		if parent := path.Join(root, name[:i]); c == '/' || c == '.' {
			page.layouts = append(page.layouts, g.existing(parent, parent+"/route", parent+".route")...)
		}
	}
	return page, true
}

func (g *grapher) isFileRoute(file string) bool {
	return slices.ContainsFunc(g.summaries[file].Imports(), func(name string) bool { return strings.HasPrefix(name, "@tanstack/") })
}

// routePagesFolders knows Next's pages router, Nuxt and Astro. Where code imports from a
// folder called pages, or it lies among components, that is only a name, and what it does not import is dead.
func (g *grapher) routePagesFolders() {
	imported := map[string]bool{}
	for file := range g.imports {
		if root, _, ok := under(file, "pages"); ok {
			imported[root] = true
		}
	}
	g.route(func(file string) (routedFile, bool) {
		root, inside, ok := under(file, "pages")
		if !ok || imported[root] || strings.HasSuffix(root, "components/pages") || strings.HasPrefix(inside, "api/") || strings.Contains("/"+inside, "/_") || summary.Extension(file) == ".html" {
			return routedFile{}, false
		}
		page := routedFile{file: file, route: routeOf(withoutExtension(inside))}
		switch summary.Extension(file) {
		case ".astro":
		case ".vue":
			page.layouts = g.nuxtLayouts(root, inside)
		default:
			page.layouts = g.existing(path.Join(root, "_app"))
			return page, g.summaries[file].Is(summary.Default)
		}
		return page, true
	})
}

// nuxtLayouts gives a page the layout that it chooses or the default one, and the pages that it is nested in.
func (g *grapher) nuxtLayouts(root, inside string) []string {
	chosen := "default"
	for _, specifier := range g.summaries[path.Join(root, inside)].Imports() {
		if name, ok := strings.CutPrefix(specifier, summary.LayoutMark); ok {
			chosen = name
		}
	}
	folder := sibling(root, "layouts") + "/"
	if !g.nuxtFolders[folder] { // any of them may be chosen at run time
		g.nuxtFolders[folder] = true
		g.reach(only(g.conventional, func(file string) bool { return strings.HasPrefix(file, folder) })...)
	}
	layouts := g.existing(sibling(root, "app"), sibling(root, "App"), folder+chosen)
	for i, c := range inside {
		if c == '/' {
			layouts = append(layouts, g.existing(path.Join(root, inside[:i]))...)
		}
	}
	return layouts
}

func (g *grapher) appFile(file string) (routedFile, bool) {
	return routedFile{file: file, route: "/"}, strings.EqualFold(stem(file), "app") && summary.Extension(file) != ".html" && g.summaries[file].Is(summary.Markup)
}

func htmlFile(file string) (routedFile, bool) {
	return routedFile{file: file, route: routeOf(withoutExtension(file))}, summary.Extension(file) == ".html"
}
