package fileset

import "strings"

// A pattern is a glob or an ignore rule split at its slashes, never empty.
//
// Patterns are consumed folder by folder rather than matched against whole
// paths. A file then costs one test of its name for each pattern still alive,
// and a folder in which none is alive need not be opened.
type pattern []segment

// A segment tests one name. Nil stands for "**", any number of folders.
type segment func(name string) bool

// matches reports whether the pattern ends at this entry of the current folder.
func (p pattern) matches(name string) bool {
	if p[0] == nil {
		return len(p) == 1 || p[1:].matches(name)
	}
	return len(p) == 1 && p[0](name)
}

// matchesEverything reports whether nothing but "**" is left.
func (p pattern) matchesEverything() bool {
	return len(p) == 1 && p[0] == nil
}

// then adds a segment, unless it is one "**" after another.
func (p pattern) then(next segment) pattern {
	if next == nil && len(p) > 0 && p[len(p)-1] == nil {
		return p
	}
	return append(p, next)
}

// is reports whether two are the same remainder of one pattern. Several "**" lead to one
// in many ways, which would multiply with each folder; such copies are yielded side by side.
func (p pattern) is(other pattern) bool { return &p[0] == &other[0] }

// inside yields each remainder of the pattern that applies within a subfolder.
func (p pattern) inside(folder string, yield func(pattern)) {
	switch {
	case p[0] == nil:
		yield(p)
		if len(p) > 1 {
			p[1:].inside(folder, yield)
		}
	case len(p) > 1 && p[0](folder):
		yield(p[1:])
	}
}

const wildcards = `*?[\`

// compileSegment leaves to match only what a string comparison cannot decide.
func compileSegment(text string, match func(text, name string) bool) segment {
	suffix, starred := strings.CutPrefix(text, "*")
	switch {
	case len(text) > 1 && strings.Trim(text, "*") == "":
		return nil
	case strings.ContainsAny(suffix, wildcards):
		return func(name string) bool { return match(text, name) }
	case starred:
		return func(name string) bool { return strings.HasSuffix(name, suffix) }
	default:
		return func(name string) bool { return name == text }
	}
}
