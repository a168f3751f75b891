package config

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// resolve makes a path absolute. Either slash separates, so that one file serves
// a team on several systems.
func resolve(base, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// relative spells path as a configuration file in base would.
func relative(base, path string) string {
	if rel, err := filepath.Rel(base, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

// within reports whether path is dir or lies below it, going by names alone: a
// source folder may be a link to anywhere.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// upTo yields dir and then each folder above it, as far as root. It yields
// nothing when dir lies outside root.
func upTo(dir, root string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for within(root, dir) && yield(dir) && dir != root {
			dir = filepath.Dir(dir)
		}
	}
}

// firstIn returns the path of the first of names that exists in dir, or "".
func firstIn(dir string, names ...string) string {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

// holds reports whether any of names exists in dir.
func holds(dir string, names ...string) bool {
	return firstIn(dir, names...) != ""
}
