// Package git is the only code that knows git. It only ever reads. What every pass needs
// comes straight from the files in .git; the rest, which is rare, runs the git command.
package git

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Repo is the repository around a project.
type Repo struct {
	root string
	// dir holds this work tree's HEAD and index, and common holds the refs.
	dir, common string
}

// Find returns the repository that holds root, or nil.
func Find(root string) *Repo {
	for folder := root; ; folder = filepath.Dir(folder) {
		dir := filepath.Join(folder, ".git")
		if linked, ok := strings.CutPrefix(firstLine(dir), "gitdir: "); ok {
			dir = resolve(folder, linked)
		}
		if exists(filepath.Join(dir, "HEAD")) {
			return &Repo{root, dir, resolve(dir, firstLine(filepath.Join(dir, "commondir")))}
		}
		if filepath.Dir(folder) == folder {
			return nil
		}
	}
}

func resolve(from, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(from, path)
}

func firstLine(path string) string {
	text, _ := os.ReadFile(path)
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return string(bytes.TrimSpace(line))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Branch returns the checked-out branch, or the commit when HEAD is detached.
func (r *Repo) Branch() string {
	head := firstLine(filepath.Join(r.dir, "HEAD"))
	if head == "ref: refs/heads/.invalid" { // refs are in a reftable
		if head = r.line("symbolic-ref", "-q", "HEAD"); head == "" {
			return r.line("rev-parse", "HEAD")
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(head, "ref: "), "refs/heads/")
}

// Commit returns the commit that HEAD points at, or "" before the first.
func (r *Repo) Commit() string {
	if commit := firstLine(filepath.Join(r.common, "refs", "heads", r.Branch())); commit != "" {
		return commit
	}
	return r.Resolve("HEAD")
}

// Operation names the merge or the like that has left the work tree half done, or "".
func (r *Repo) Operation() string {
	for _, marker := range [][2]string{
		{"MERGE_HEAD", "merge"}, {"rebase-merge", "rebase"}, {"rebase-apply", "rebase"},
		{"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"},
	} {
		if exists(filepath.Join(r.dir, marker[0])) {
			return marker[1]
		}
	}
	return ""
}

// headLag covers the moment in a switch when the files and index are new, but HEAD is not yet.
const headLag = 100 * time.Millisecond

// Writing reports whether git may be changing the work tree or HEAD right now.
func (r *Repo) Writing() bool {
	if slices.ContainsFunc([]string{"index.lock", "HEAD.lock"}, func(name string) bool { return exists(filepath.Join(r.dir, name)) }) {
		return true
	}
	index, err := os.Stat(filepath.Join(r.dir, "index"))
	return err == nil && time.Since(index.ModTime()).Abs() < headLag
}
