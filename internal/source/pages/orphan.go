package pages

import (
	"path"
	"slices"
	"strings"

	"s2c/internal/source/summary"
)

// lacksItsRoutes reports whether the live code uses a router, but neither lists routes nor reaches a page.
func (g *grapher) lacksItsRoutes() (usesRouter bool) {
	for file := range g.imports {
		if g.summaries[file].Is(summary.Routes) || isNamedAsPage(file) {
			return false
		}
		usesRouter = usesRouter || slices.ContainsFunc(g.summaries[file].Imports(), func(name string) bool {
			return strings.Contains(strings.ToLower(name), "route")
		})
	}
	return usesRouter
}

// routeNamedPages takes the files that are named as pages are for the routes of a router that is not among the sources.
func (g *grapher) routeNamedPages() {
	var layouts []string
	for file := range g.imports {
		if strings.EqualFold(path.Base(file), "app.vue") && (layouts == nil || file < layouts[0]) {
			layouts = []string{file}
		}
	}
	g.adopt(g.orphansAmong(only(g.eligible, isNamedAsPage)), layouts)
}

// routeOrphans takes the files that nothing imports for entries. Where some of those are
// named as pages are, the router lies outside the source folder, and the rest are dead.
func (g *grapher) routeOrphans() {
	orphans := g.orphansAmong(g.eligible)
	layouts := only(orphans, func(file string) bool { return strings.HasSuffix("/"+withoutExtension(file), "/app/layout") })
	slices.Sort(layouts)
	if named := only(orphans, isNamedAsPage); len(named) > 0 {
		orphans = named
	}
	g.adopt(orphans, layouts)
}

// orphansAmong returns the files that none of the others imports.
func (g *grapher) orphansAmong(files []string) []string {
	imported := map[string]bool{}
	for _, file := range files {
		for _, other := range g.resolve(file) {
			imported[other] = imported[other] || other != file
		}
	}
	return only(files, func(file string) bool { return !imported[file] })
}

// adopt makes pages of files that only code outside the sources can call.
func (g *grapher) adopt(orphans, layouts []string) {
	g.reach(slices.Concat(orphans, layouts)...)
	for _, orphan := range orphans {
		files := []string{orphan}
		if !g.summaries[orphan].Is(summary.Markup) && stem(orphan) == "index" {
			files = g.imports[orphan]
		}
		for _, file := range files {
			if g.summaries[file].Is(summary.Markup) {
				g.routed, g.adopted[file] = append(g.routed, routedFile{file: file, layouts: layouts}), true
			}
		}
	}
}

func only(files []string, keep func(string) bool) (kept []string) {
	for _, file := range files {
		if keep(file) {
			kept = append(kept, file)
		}
	}
	return kept
}

func isNamedAsPage(file string) bool {
	return slices.ContainsFunc([]string{"page", "screen", "view"}, func(word string) bool {
		_, inside, _ := under(file, word+"s")
		depth := strings.Count(inside, "/")
		return inside != "" && (depth == 0 || depth == 1 && stem(file) == "index" || strings.HasSuffix(compact(stem(file)), word))
	})
}
