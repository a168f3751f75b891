package fileset

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/edit"
)

// IgnoreFile is the name of the file that holds a folder's ignore rules.
const IgnoreFile = ".gitignore"

// A rule is one line of an ignore file.
type rule struct {
	pattern     pattern
	negated     bool
	foldersOnly bool
}

// ignores is the rules alive in one folder. The last that matches decides.
type ignores []rule

func (rules ignores) hideFile(name string) bool {
	for _, r := range slices.Backward(rules) {
		if !r.foldersOnly && r.pattern.matches(name) {
			return !r.negated
		}
	}
	return false
}

func (rules ignores) hideFolder(name string) bool {
	for _, r := range slices.Backward(rules) {
		if r.pattern.matches(name) {
			return !r.negated
		}
	}
	return false
}

func (rules ignores) inside(folder string) ignores {
	rest := make(ignores, 0, len(rules))
	for _, r := range rules {
		r.pattern.inside(folder, func(p pattern) {
			rest = append(rest, rule{pattern: p, negated: r.negated, foldersOnly: r.foldersOnly})
		})
	}
	return slices.CompactFunc(rest, func(a, b rule) bool { return a.pattern.is(b.pattern) })
}

// plusFolder appends the rules of dir's own ignore file.
// One that is there and cannot be read is an error, as what it hides may be private.
func (rules ignores) plusFolder(dir string) (ignores, error) {
	file := filepath.Join(dir, IgnoreFile)
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return rules, nil
	}
	data, err := edit.ReadFile(file, edit.LargestSource)
	return append(rules, parseIgnores(string(data))...), err
}

// readOptional takes a file that cannot be read for empty.
func readOptional(path string) string {
	data, _ := edit.ReadFile(path, edit.LargestSource)
	return string(data)
}

func parseIgnores(text string) ignores {
	var rules ignores
	for line := range strings.SplitSeq(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		line = trimUnescapedSpaces(strings.TrimSuffix(line, "\r"))
		if line != "" && line[0] != '#' {
			rules = append(rules, parseRule(line))
		}
	}
	return rules
}

func parseRule(line string) rule {
	var r rule
	line, r.negated = strings.CutPrefix(line, "!")
	line, r.foldersOnly = strings.CutSuffix(line, "/")
	if !strings.Contains(line, "/") {
		line = "**/" + line
	}
	for text := range strings.SplitSeq(strings.TrimPrefix(line, "/"), "/") {
		r.pattern = r.pattern.then(compileSegment(text, matchWildcards))
	}
	return r
}

func trimUnescapedSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if trimmed != line && backslashes%2 == 1 {
		return trimmed + " "
	}
	return trimmed
}
