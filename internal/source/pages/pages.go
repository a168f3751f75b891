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

// Cache carries the import graph and the words of files between versions of a project. The zero Cache is ready to use.
type Cache struct {
	seed     maphash.Seed
	graphs   map[uint64]*graph
	wordings map[string]*wording
	// listed holds the files of the latest version, and spares the next its allocation.
	listed []summarized
}

const (
	// mostGraphs covers a base, the working tree and a draft or two.
	mostGraphs   = 4
	mostWordings = 1000
)

// Index searches one version of a project. It is not safe for concurrent use.
type Index struct {
	// Paths is the same for all indexes of one cache whose projects have the same paths.
	Paths uint64

	files   render.Files
	project *render.Project
	cache   *Cache
	*graph
	// summaries are those of the searched files.
	summaries []summary.Summary
	// pages are in the order that breaks ties.
	pages []page
	// routers are the files that list routes.
	routers map[string]bool
	modules map[string]*module
	// keyUsers are the files that use each locale key that has been asked about.
	keyUsers map[string][]string
}

type summarized struct {
	path    string
	summary summary.Summary
}

// New indexes a project. Where the cache has its graph, that takes one pass over the summaries.
func New(files render.Files, project *render.Project, cache *Cache) *Index {
	x := &Index{
		files: files, project: project, cache: cache,
		routers: map[string]bool{}, modules: map[string]*module{}, keyUsers: map[string][]string{},
	}
	x.graph, x.Paths = cache.graphOf(files, project)
	x.summaries = make([]summary.Summary, len(x.searched))
	for _, file := range cache.listed {
		if i, ok := x.place[file.path]; ok {
			x.summaries[i] = file.summary
		}
	}
	x.listPages()
	return x
}

func (c *Cache) graphOf(files render.Files, project *render.Project) (g *graph, paths uint64) {
	if c.graphs == nil {
		*c = Cache{seed: maphash.MakeSeed(), graphs: map[uint64]*graph{}, wordings: map[string]*wording{}}
	}
	c.listed = c.listed[:0]
	for file, of := range files.All() {
		c.listed = append(c.listed, summarized{file, of})
	}
	var key uint64 // a sum, since files come in any order
	for _, file := range c.listed {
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
		c.graphs[key] = newGraph(c.listed, project)
	}
	return c.graphs[key], paths
}

// vocabulary returns the words of a live file.
func (x *Index) vocabulary(file string) summary.Vocabulary {
	return x.summaries[x.place[file]].Vocabulary()
}

// Mentioning returns the files, live or not, that may hold all the words of a text.
func Mentioning(files render.Files, text string) (found []string) {
	words := summary.Words([]byte(text))
	for file, of := range files.All() {
		if summary.Summary(of).Vocabulary().MayHold(words) {
			found = append(found, file)
		}
	}
	slices.Sort(found)
	return found
}

// Sheets returns the global stylesheets that reach a target from the files above it, such as the entry.
func (x *Index) Sheets(target render.Target) (sheets []string) {
	steps := x.climb(target.File, nil)
	above := slices.Sorted(maps.Keys(steps))
	slices.SortStableFunc(above, func(a, b string) int { return steps[b] - steps[a] }) // outer sheets load first
	for _, p := range x.pages {
		if slices.ContainsFunc(p.own, func(file string) bool { _, ok := steps[file]; return ok }) {
			above = slices.Concat(p.around, above)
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

// Locate returns a target that was found in another version of the project as it is in this
// one, where its route may have moved within its file or changed its layouts.
// An element that is no longer any route's gives the zero Target.
func (x *Index) Locate(target render.Target) render.Target {
	var same []render.Target
	for _, p := range x.pages {
		if p.File != target.File || p.Route != target.Route {
			continue
		}
		now := x.complete(p)
		now.Locale = target.Locale
		if now.Export == target.Export {
			same = append(same, now)
		}
	}
	distance := func(t render.Target) int { return max(t.At-target.At, target.At-t.At) }
	switch {
	case len(same) > 0:
		return slices.MinFunc(same, func(a, b render.Target) int { return distance(a) - distance(b) })
	case target.At > 0:
		return render.Target{}
	default:
		return target
	}
}
