// Package fileset decides which files belong to a mapping: those under a root
// that match its globs and that neither git nor s2c ignores.
//
// Start with [New]. [Set.Walk] lists the members and [Set.Has] answers for one
// path. All paths are absolute and use the system's separator.
package fileset

import (
	"path/filepath"
	"strings"
	"sync"
)

// Set is the files under a root that match some globs and are not ignored.
// It is safe for concurrent use.
type Set struct {
	root  string
	globs globs

	mu sync.Mutex
	// scopes caches folders by path. Nil marks one that is not entered.
	scopes map[string]*scope
}

// New returns the set of files under root that match globs.
//
// Globs use doublestar syntax and are relative to root. One that starts with
// "!" excludes, wherever it stands in the list. Brackets also match themselves,
// as in app/[id]/*.tsx, and extensions match in any letter case.
func New(root string, globs []string) *Set {
	return &Set{root: filepath.Clean(root), globs: compileGlobs(globs), scopes: map[string]*scope{}}
}

// Root returns the folder that the globs are relative to.
func (s *Set) Root() string {
	return s.root
}

// Has reports whether path matches the globs and is not ignored. The file need
// not exist.
func (s *Set) Has(path string) bool {
	parent := s.scopeOf(filepath.Dir(path))
	return parent != nil && parent.has(filepath.Base(path))
}

// Enters reports whether dir is not ignored and could hold a member. It is
// false for a link that would close a cycle, so a caller may follow all others.
func (s *Set) Enters(dir string) bool {
	return s.scopeOf(dir) != nil
}

// ForgetIgnores makes [Set.Has] and [Set.Enters] read the ignore files again.
func (s *Set) ForgetIgnores() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.scopes)
}

// OuterIgnoreFiles returns the files outside the set's own folders whose rules
// apply to it, outermost first. They need not exist.
func (s *Set) OuterIgnoreFiles() []string {
	repo, found := findRepository(resolve(s.root))
	if !found {
		return nil
	}
	files := []string{repo.excludeFile()}
	for _, dir := range repo.descent {
		files = append(files, filepath.Join(filepath.Dir(dir), IgnoreFile))
	}
	return files
}

// scopeOf returns nil for a folder that is not entered.
func (s *Set) scopeOf(dir string) *scope {
	dir = filepath.Clean(dir)
	if !contains(s.root, dir) {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cachedScope(dir)
}

func (s *Set) cachedScope(dir string) *scope {
	found, cached := s.scopes[dir]
	if cached {
		return found
	}
	if dir == s.root {
		found = rootScope(s.root, s.globs)
	} else if parent := s.cachedScope(filepath.Dir(dir)); parent != nil {
		found = parent.enter(filepath.Base(dir))
	}
	s.scopes[dir] = found
	return found
}

// contains reports whether path is dir or lies under it. Both must be clean.
func contains(dir, path string) bool {
	const separator = string(filepath.Separator)
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}
