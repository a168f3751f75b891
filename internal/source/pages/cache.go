package pages

import (
	"hash/maphash"
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

// Files is one version of a project, which can say how it differs from its like.
type Files interface {
	render.Files
	// Summary returns nil for a path that is no source file.
	Summary(path string) []byte
	// Delta names the bulk of the files, and lists the paths that may depart from it.
	Delta() (bulk string, departures []string)
}

// Cache carries the import graph and the words of files between versions of a project. The zero Cache is ready to use.
type Cache struct {
	latest   listing
	graphs   map[uint64]*graph
	wordings map[string]*wording
}

const (
	// mostGraphs covers a base, the working tree and a draft or two.
	mostGraphs   = 4
	mostWordings = 1000
)

// listing follows a project from version to version, at the cost of the files that differ.
type listing struct {
	seed       maphash.Seed
	bulk       string
	departures []string
	summaries  map[string]summary.Summary
	// paths stands for the names of all files, and ties for their imports too. As sums, they take any order.
	paths, ties uint64
}

func (l *listing) moveTo(files Files) {
	bulk, departures := files.Delta()
	if l.summaries == nil || bulk != l.bulk {
		l.summaries, l.paths, l.ties = make(map[string]summary.Summary, len(l.summaries)), 0, 0
		for file, of := range files.All() {
			l.set(file, of)
		}
	} else {
		for _, file := range slices.Concat(l.departures, departures) {
			l.set(file, files.Summary(file))
		}
	}
	l.bulk, l.departures = bulk, departures
}

// set records a file's summary, or with nil its removal.
func (l *listing) set(file string, of summary.Summary) {
	name := maphash.String(l.seed, file)
	tiesOf := func(of summary.Summary) uint64 {
		if !strings.HasSuffix(file, "config.json") { // which may hold aliases
			of = of.Outline()
		}
		return name * (maphash.Bytes(l.seed, of) | 1)
	}
	if old := l.summaries[file]; old != nil {
		l.paths, l.ties = l.paths-name, l.ties-tiesOf(old)
		delete(l.summaries, file)
	}
	if of != nil {
		l.paths, l.ties = l.paths+name, l.ties+tiesOf(of)
		l.summaries[file] = of
	}
}

func (c *Cache) graphOf(files Files, project *render.Project) (g *graph, paths uint64) {
	if c.graphs == nil {
		*c = Cache{latest: listing{seed: maphash.MakeSeed()}, graphs: map[uint64]*graph{}, wordings: map[string]*wording{}}
	}
	c.latest.moveTo(files)
	if c.graphs[c.latest.ties] == nil {
		if len(c.graphs) == mostGraphs {
			clear(c.graphs)
		}
		c.graphs[c.latest.ties] = newGraph(c.latest.summaries, project)
	}
	return c.graphs[c.latest.ties], c.latest.paths
}
