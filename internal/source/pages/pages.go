// Package pages finds the pages and components that could show a design screen. Start at [New].
//
// It works from summaries. Imports are followed down from the project's entries, which
// leaves out dead code however much of it there is; only the live files that may hold a
// screen's words are read, and only route tables and likely components are parsed.
package pages

import (
	"maps"
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

// Index searches one version of a project. It is not safe for concurrent use.
type Index struct {
	// Paths is the same for all indexes of one cache whose projects have the same paths.
	Paths uint64

	files   Files
	project *render.Project
	cache   *Cache
	*graph
	*sitemap
	modules map[string]*module
	// keyUsers are the files that use each locale key that has been asked about.
	keyUsers map[string][]string
	// settings are the languages that the project configures, once they have been asked for.
	settings map[string]string
}

// New indexes a project. Where the cache has its graph, that costs only the files that differ from the last version.
func New(files Files, project *render.Project, cache *Cache) *Index {
	x := &Index{
		files: files, project: project, cache: cache,
		modules: map[string]*module{}, keyUsers: map[string][]string{},
	}
	x.graph, x.Paths = cache.graphOf(files, project)
	if x.graph.sitemap == nil || !x.graph.sitemap.holdsIn(x) {
		x.graph.sitemap = x.listPages()
	}
	x.sitemap = x.graph.sitemap
	return x
}

func (x *Index) vocabulary(file string) summary.Vocabulary {
	return summary.Summary(x.files.Summary(file)).Vocabulary()
}

// Sheets returns the global stylesheets that reach a target from the files above it, such as the entry.
func (x *Index) Sheets(target render.Target) []string {
	sheets, known := x.sheets[target.File]
	if !known {
		sheets = x.sheetsAbove(target.File)
		x.sheets[target.File] = sheets
	}
	return sheets
}

func (x *Index) sheetsAbove(shown string) (sheets []string) {
	steps := x.climb(shown, nil)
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
	return slices.Contains([]string{".css", ".scss", ".less", ".pcss"}, summary.Extension(file)) && !strings.Contains(file, ".module.")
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
