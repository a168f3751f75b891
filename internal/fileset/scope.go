package fileset

import (
	"os"
	"path/filepath"
	"strings"

	"s2c/internal/edit"
)

// A scope is a folder together with the globs and ignore rules that still apply
// in it. Walk and Has both decide through scopes, so they cannot disagree.
type scope struct {
	parent   *scope
	path     string // as reported, through any links
	resolved string // with no links in it
	globs    globs
	ignores  ignores
	// err is why the rules are not known. The folder then has no members, and a walk fails.
	err error
}

func rootScope(root string, globs globs) *scope {
	s := &scope{path: root, resolved: resolve(root), globs: globs}
	if s.ignores, s.err = inheritedIgnores(s.resolved); s.err == nil {
		s.ignores, s.err = s.ignores.plusFolder(root)
	}
	return s
}

// has reports whether a file of this name is a member.
func (s *scope) has(name string) bool {
	return s.err == nil && s.globs.match(name) && !alwaysSkipped(name) && !s.ignores.hideFile(name)
}

// enter returns the scope of a subfolder, or nil if it can hold no member.
func (s *scope) enter(name string) *scope {
	if s.err != nil || alwaysSkipped(name) || s.ignores.hideFolder(name) {
		return nil
	}
	child := &scope{parent: s, path: s.join(name), resolved: filepath.Join(s.resolved, name), globs: s.globs.inside(name)}
	if child.globs.matchNothing() {
		return nil
	}
	if _, err := os.Readlink(child.path); err == nil {
		child.resolved = resolve(child.resolved)
		if s.isReachedFrom(child.resolved) {
			return nil
		}
	}
	child.ignores, child.err = s.ignores.inside(name).plusFolder(child.path)
	return child
}

// isReachedFrom reports whether walking down from dir would lead back here.
func (s *scope) isReachedFrom(dir string) bool {
	return contains(dir, s.resolved) || s.parent != nil && s.parent.isReachedFrom(dir)
}

// join is filepath.Join without the cleaning, which is costly once per file.
func (s *scope) join(name string) string {
	const separator = string(filepath.Separator)
	return strings.TrimSuffix(s.path, separator) + separator + name
}

// alwaysSkipped names dependencies, build output and the tools' own files.
func alwaysSkipped(name string) bool {
	switch name {
	case "node_modules", ".git", ".s2c", ".pencil-sync",
		"dist", ".next", ".nuxt", ".svelte-kit", ".astro", ".output", ".turbo":
		return true
	}
	return strings.HasSuffix(name, edit.StagedSuffix)
}

// resolve follows the links in path. A path that leads nowhere stands for itself.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
