package config

import (
	"iter"
	"os"
	"path/filepath"
)

// fileNames are the configuration files, in order of preference.
var fileNames = []string{FileName, "pencil-sync.config.json", ".pencil-sync.json", "pencil-sync.config.jsonc"}

// findFile returns the configuration file nearest to workDir, or "".
func findFile(workDir string) string {
	for dir := range upToGitRoot(workDir) {
		if path := firstIn(dir, fileNames...); path != "" {
			return path
		}
	}
	return ""
}

// possibleRoots lists the folders that could be the root of a project with no
// configuration file, innermost first. It is never empty.
func possibleRoots(workDir string) []string {
	// A stray package.json or a repository of dotfiles does not make the home
	// folder a project. With no home folder there is nothing to rule out.
	home, _ := os.UserHomeDir()

	var roots []string
	for dir := range upToGitRoot(workDir) {
		if dir == home {
			break
		}
		if holds(dir, LocalDir) {
			return []string{dir}
		}
		if holds(dir, manifestName, ".git") {
			roots = append(roots, dir)
		}
	}
	if len(roots) == 0 {
		return []string{workDir}
	}
	return roots
}

// upToGitRoot yields dir and then each folder above it, as far as the root of
// its repository or, outside one, of the file system.
func upToGitRoot(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && !holds(dir, ".git") && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}
