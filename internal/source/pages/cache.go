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
	surveys  map[uint64]*survey
	graphs   map[uint64]*graph
	wordings map[string]*wording
}

const (
	// mostVersions covers a base, the working tree and a draft or two.
	mostVersions = 4
	mostWordings = 1000
)

// position is the version of a project that something was last brought up to.
type position struct {
	isSet      bool
	bulk       string
	departures []string
}

// advance moves to a version. If that is near the last, it returns the paths in which the two may differ.
func (p *position) advance(files Files) (differing []string, isNear bool) {
	last := *p
	p.isSet = true
	p.bulk, p.departures = files.Delta()
	return slices.Concat(last.departures, p.departures), last.isSet && last.bulk == p.bulk
}

// listing follows a project from version to version, at the cost of the files that differ.
type listing struct {
	position
	seed      maphash.Seed
	summaries map[string]summary.Summary
	// paths stands for the names of all files and the aliases, and ties for imports too.
	// As sums, they take any order.
	paths, ties uint64
}

func (l *listing) moveTo(files Files) {
	if differing, isNear := l.advance(files); !isNear {
		l.summaries, l.paths, l.ties = make(map[string]summary.Summary, len(l.summaries)), 0, 0
		for file, of := range files.All() {
			l.set(file, of)
		}
	} else {
		for _, file := range differing {
			l.set(file, files.Summary(file))
		}
	}
}

// set records a file's summary, or with nil its removal.
func (l *listing) set(file string, of summary.Summary) {
	oldPath, oldTies := l.digest(file, l.summaries[file])
	path, ties := l.digest(file, of)
	l.paths, l.ties = l.paths-oldPath+path, l.ties-oldTies+ties
	if l.summaries[file] = of; of == nil {
		delete(l.summaries, file)
	}
}

func (l *listing) digest(file string, of summary.Summary) (path, ties uint64) {
	if of == nil {
		return 0, 0
	}
	path = maphash.String(l.seed, file)
	if strings.HasSuffix(file, "config.json") || strings.HasSuffix(file, "package.json") {
		path *= maphash.Bytes(l.seed, of) | 1
	}
	return path, path * (maphash.Bytes(l.seed, of.Outline()) | 1)
}

func (c *Cache) graphOf(files Files, project *render.Project) (g *graph, paths uint64) {
	if c.graphs == nil {
		c.latest.seed = maphash.MakeSeed()
		c.surveys, c.graphs, c.wordings = map[uint64]*survey{}, map[uint64]*graph{}, map[string]*wording{}
	}
	l := &c.latest
	l.moveTo(files)
	return kept(c.graphs, l.ties, func() *graph {
		return newGraph(kept(c.surveys, l.paths, func() *survey { return newSurvey(l.summaries) }), l.summaries, project)
	}), l.paths
}

// kept returns what is known under a key, or else builds it.
func kept[T any](known map[uint64]*T, key uint64, build func() *T) *T {
	if known[key] == nil {
		if len(known) == mostVersions {
			clear(known)
		}
		known[key] = build()
	}
	return known[key]
}
