// Package pages finds the pages and components that could show a design screen. Start at [New].
//
// It works from summaries. Imports are followed down from the project's entries, which
// leaves out dead code however much of it there is; only the live files that may hold a
// screen's words are read, and only route tables and likely components are parsed.
package pages

import (
	"hash/maphash"
	"maps"
	"path"
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

// Cache carries the import graph between versions of a project. The zero Cache is ready to use.
type Cache struct {
	seed   maphash.Seed
	graphs map[uint64]*graph
}

// mostGraphs covers a base, the working tree and a draft or two.
const mostGraphs = 4

// Index searches one version of a project. It is not safe for concurrent use.
type Index struct {
	// Paths is the same for all indexes of one cache whose projects have the same paths.
	Paths uint64

	files   render.Files
	project *render.Project
	*graph
	all []summarized
	// searched are the live files and the locale files, sorted by path.
	searched []summarized
	// pages are in the order that breaks ties.
	pages []page
	// routers are the files that list routes.
	routers map[string]bool
	modules map[string]*module
}

type summarized struct {
	path       string
	summary    summary.Summary
	vocabulary summary.Vocabulary
}

// New indexes a project.
func New(files render.Files, project *render.Project, cache *Cache) *Index {
	x := &Index{files: files, project: project, routers: map[string]bool{}, modules: map[string]*module{}}
	for file, of := range files.All() {
		x.all = append(x.all, summarized{path: file, summary: of})
	}
	x.graph, x.Paths = cache.graphOf(x.all, project)
	for _, file := range x.all {
		if x.isLive(file.path) || x.locales[file.path] != "" {
			file.vocabulary = file.summary.Vocabulary()
			x.searched = append(x.searched, file)
		}
	}
	slices.SortFunc(x.searched, func(a, b summarized) int { return strings.Compare(a.path, b.path) })
	x.listPages()
	return x
}

func (c *Cache) graphOf(files []summarized, project *render.Project) (g *graph, paths uint64) {
	if c.graphs == nil {
		c.seed, c.graphs = maphash.MakeSeed(), map[uint64]*graph{}
	}
	var key uint64 // a sum, since files come in any order
	for _, file := range files {
		ties := file.summary.Outline()
		if strings.HasSuffix(file.path, "config.json") {
			ties = file.summary // it may hold aliases
		}
		name := maphash.String(c.seed, file.path)
		key, paths = key+name*(maphash.Bytes(c.seed, ties)|1), paths+name
	}
	if c.graphs[key] == nil {
		if len(c.graphs) == mostGraphs {
			clear(c.graphs)
		}
		c.graphs[key] = newGraph(files, project)
	}
	return c.graphs[key], paths
}

// vocabulary returns the words of a live file.
func (x *Index) vocabulary(file string) summary.Vocabulary {
	i, ok := slices.BinarySearchFunc(x.searched, file, func(s summarized, file string) int { return strings.Compare(s.path, file) })
	if !ok {
		return summary.Vocabulary{}
	}
	return x.searched[i].vocabulary
}

// Mentioning returns the files, live or not, that may hold all the words of a text.
func (x *Index) Mentioning(text string) (files []string) {
	words := summary.Words([]byte(text))
	for _, file := range x.all {
		if file.summary.Vocabulary().MayHold(words) {
			files = append(files, file.path)
		}
	}
	slices.Sort(files)
	return files
}

// Sheets returns the global stylesheets that reach a target from the files above it, such as the entry.
func (x *Index) Sheets(target render.Target) (sheets []string) {
	above := slices.Sorted(maps.Keys(x.climb(target.File, nil)))
	for _, p := range x.pages {
		if slices.ContainsFunc(p.own, func(file string) bool { return slices.Contains(above, file) }) {
			above = append(above, p.around...)
		}
	}
	for _, file := range above {
		for _, imported := range x.imports[file] {
			if isGlobalSheet(imported) && !slices.Contains(sheets, imported) {
				sheets = append(sheets, imported)
			}
		}
	}
	return sheets
}

func isGlobalSheet(file string) bool {
	return slices.Contains([]string{".css", ".scss", ".less", ".pcss"}, path.Ext(file)) && !strings.Contains(file, ".module.")
}

// Locate returns a target that was found in another version of the project as it is in
// this one, where its route may have moved within its file or changed its layouts.
func (x *Index) Locate(target render.Target) render.Target {
	found, nearest := target, -1
	for _, p := range x.pages {
		if p.Route != target.Route || p.File != target.File {
			continue
		}
		now := x.complete(p)
		if distance := max(now.At-target.At, target.At-now.At); now.Export == target.Export && (nearest < 0 || distance < nearest) {
			found, nearest = now, distance
		}
	}
	found.Locale = target.Locale
	return found
}
