package pages

import (
	"maps"
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

// graph is what follows from the paths and imports of a project alone.
type graph struct {
	*survey
	// imports has an entry for every live file.
	imports, importers map[string][]string
	// routed are the pages that a framework finds by their paths.
	routed []routedFile
	// adopted are the pages that were taken for want of their callers, which may call any of their exports.
	adopted map[string]bool
	// mounts are the scripts that start an application.
	mounts []string
	// named lists the live files that may hold components by their compact names.
	named  map[string][]string
	markup map[string]bool
	// locales are the files that may hold translations.
	locales map[string]bool
	// searched are the live files and the locale files, sorted.
	searched []string
	// routeTables are the live scripts that seem to list routes.
	routeTables []string

	// These follow from the text of files too, and are brought up to date by the index that uses them.
	sieve   sieve
	sitemap *sitemap
}

type grapher struct {
	*graph
	project   *render.Project
	summaries map[string]summary.Summary
	// hasAppPages is true when some file is called page.
	hasAppPages bool
	// nuxtFolders are the folders of layouts that have been marked as live.
	nuxtFolders map[string]bool
}

func newGraph(paths *survey, summaries map[string]summary.Summary, project *render.Project) *graph {
	g := grapher{
		graph: &graph{
			survey: paths, adopted: map[string]bool{},
			imports: map[string][]string{}, importers: map[string][]string{}, named: map[string][]string{},
			markup: map[string]bool{}, locales: map[string]bool{},
		},
		project: project, summaries: summaries, nuxtFolders: map[string]bool{},
	}
	for _, file := range g.translations {
		g.locales[file] = true
	}
	g.enter()
	slices.Sort(g.mounts)
	slices.SortFunc(g.routed, func(a, b routedFile) int { return strings.Compare(a.file, b.file) })
	for _, file := range slices.Sorted(maps.Keys(g.imports)) {
		g.markup[file] = g.summaries[file].Is(summary.Markup)
		// A styled component, or one that a hook renders, has no tag.
		if g.markup[file] || summary.Extension(file) == ".tsx" || summary.Extension(file) == ".jsx" {
			name := compact(nameOf(file))
			g.named[name] = append(g.named[name], file)
		}
		if summaries[file].Is(summary.Routes) && isScript(file) {
			g.routeTables = append(g.routeTables, file)
		}
		if render.MayBeLocale(file) {
			g.locales[file] = true
		}
		for _, imported := range g.imports[file] {
			g.importers[imported] = append(g.importers[imported], file)
		}
	}
	g.searched = slices.AppendSeq(slices.Collect(maps.Keys(g.imports)), maps.Keys(g.locales))
	slices.Sort(g.searched)
	g.searched = slices.Compact(g.searched)
	return g.graph
}

func (g *graph) isLive(file string) bool {
	_, live := g.imports[file]
	return live
}

// reach marks files as live, with all that they import.
func (g *grapher) reach(files ...string) {
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
		if file := queue[0]; !g.isLive(file) {
			g.imports[file] = g.resolve(file)
			queue = append(queue, g.imports[file]...)
		}
	}
}

// mostClimbed bounds the search above a file that everything imports.
const mostClimbed = 400

// climb returns how many components up from a file each of its direct and indirect importers is.
// Importers for which follow returns false are left out; a nil follow takes all.
func (g *graph) climb(file string, follow func(importer, imported string) bool) map[string]int {
	steps := map[string]int{file: 0}
	for queue := []string{file}; len(queue) > 0 && len(steps) < mostClimbed; queue = queue[1:] {
		for _, importer := range g.importers[queue[0]] {
			if _, seen := steps[importer]; seen || follow != nil && !follow(importer, queue[0]) {
				continue
			}
			steps[importer] = steps[queue[0]]
			if g.markup[importer] {
				steps[importer]++
			}
			queue = append(queue, importer)
		}
	}
	return steps
}

// isTiny reports whether a project's markup is all in one file, which any screen may then be.
func (g *graph) isTiny() bool { return len(g.named) == 1 && len(g.routed) <= 1 }

// isBarrel reports whether a file seems only to pass on the exports of others.
func (g *graph) isBarrel(file string) bool { return stem(file) == "index" && !g.markup[file] }
