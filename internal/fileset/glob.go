package fileset

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// globs is what remains of a set's globs in one folder.
type globs struct {
	include, exclude patterns
}

type patterns []pattern

func compileGlobs(texts []string) globs {
	var g globs
	for _, text := range texts {
		text, excludes := strings.CutPrefix(text, "!")
		for _, glob := range expandBraces(text) {
			glob = path.Clean(glob)
			if !excludes {
				g.include.add(glob)
				continue
			}
			g.exclude.add(glob)
			if !strings.Contains(path.Base(glob), "*") {
				g.exclude.add(glob + "/**") // It may name a folder.
			}
		}
	}
	return g
}

func (g globs) match(name string) bool {
	return g.include.match(name) && !g.exclude.match(name)
}

func (g globs) matchNothing() bool {
	return len(g.include) == 0 || slices.ContainsFunc(g.exclude, pattern.matchesEverything)
}

func (g globs) inside(folder string) globs {
	return globs{include: g.include.inside(folder), exclude: g.exclude.inside(folder)}
}

// add compiles a glob that has no braces, with its extension in both spellings.
func (ps *patterns) add(glob string) {
	for _, spelling := range slices.Compact([]string{glob, lowerExtension(glob)}) {
		var p pattern
		for text := range strings.SplitSeq(spelling, "/") {
			p = p.then(compileSegment(text, matchGlob))
		}
		*ps = append(*ps, p)
	}
}

func (ps patterns) match(name string) bool {
	lowered := lowerExtension(name)
	return slices.ContainsFunc(ps, func(p pattern) bool {
		return p.matches(name) || lowered != name && p.matches(lowered)
	})
}

func (ps patterns) inside(folder string) patterns {
	rest := make(patterns, 0, len(ps))
	for _, p := range ps {
		p.inside(folder, func(p pattern) { rest = append(rest, p) })
	}
	return slices.CompactFunc(rest, pattern.is)
}

var bracketEscaper = strings.NewReplacer("[", `\[`, "]", `\]`)

// matchGlob reads brackets both as a class and as part of a route's name.
func matchGlob(glob, name string) bool {
	return doublestar.MatchUnvalidated(glob, name) ||
		strings.Contains(name, "[") && doublestar.MatchUnvalidated(bracketEscaper.Replace(glob), name)
}

func lowerExtension(name string) string {
	extension := path.Ext(name)
	if lower := strings.ToLower(extension); lower != extension {
		return strings.TrimSuffix(name, extension) + lower
	}
	return name
}

// expandBraces turns a{b,c} into ab and ac. An alternative may hold a slash, so
// this has to happen before a glob is split into segments.
func expandBraces(glob string) []string {
	open := -1
	for i := 0; i < len(glob); i++ {
		switch {
		case glob[i] == '\\':
			i++
		case glob[i] == '{':
			open = i
		case glob[i] == '}' && open >= 0:
			var expanded []string
			for choice := range strings.SplitSeq(glob[open+1:i], ",") {
				expanded = append(expanded, expandBraces(glob[:open]+choice+glob[i+1:])...)
			}
			slices.Sort(expanded) // Nested braces repeat their outer choices.
			return slices.Compact(expanded)
		}
	}
	return []string{glob}
}
