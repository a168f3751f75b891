package sync

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/git"
	"s2c/internal/stage"
)

// treeChanges are how the project differs from a commit, in its sources and in all else that a build may read.
type treeChanges struct {
	// commit is "" if there is none to compare with.
	commit string
	writes []edit.Write
	// beyond are the changed files that a copy of the project does not hold.
	beyond []string
}

func (e *Engine) changesSince(revision string) (c treeChanges, err error) {
	repo := git.Find(e.disk.Root)
	if repo != nil {
		c.commit = repo.Resolve(cmp.Or(revision, "HEAD"))
	}
	if c.commit == "" && revision != "" {
		return c, UsageError(fmt.Sprintf("git knows no commit %s here, to compare the files with", revision))
	} else if c.commit == "" {
		return c, nil
	}
	changed, err := repo.Changed(c.commit)
	untracked, unlisted := repo.Untracked()
	if err := cmp.Or(err, unlisted); err != nil {
		return c, err
	}
	var paths []string
	for _, path := range slices.Compact(slices.Sorted(slices.Values(append(changed, untracked...)))) {
		switch {
		case stage.Withheld(path) && !stage.Secret(path): // a design, or a tool's own file
		case e.isCopied(path):
			paths = append(paths, path)
		default:
			c.beyond = append(c.beyond, path)
		}
	}
	committed, err := repo.Show(c.commit, paths)
	for _, path := range paths {
		before, existed := committed[path]
		after, unread := e.disk.Read(path)
		if unread != nil && !errors.Is(unread, fs.ErrNotExist) {
			return c, unread
		}
		if existed || unread == nil {
			c.writes = append(c.writes, edit.Write{Path: path, Before: before, After: after, Creates: !existed, Removes: unread != nil})
		}
	}
	return c, err
}

// isCopied reports whether a copy of the project holds a file, or would if it had not been deleted.
func (e *Engine) isCopied(path string) bool {
	if !filepath.IsLocal(path) || stage.Withheld(path) {
		return false
	}
	info, err := os.Stat(e.disk.Abs(path))
	if err != nil {
		return true
	}
	target, err := stage.Target(e.disk.Root, e.disk.Abs(path))
	return err == nil && filepath.IsLocal(target) && !stage.Withheld(target) && info.Mode().IsRegular() && info.Size() <= stage.MaxFileBytes
}

// notes say what the checks of these changes cannot tell.
func (c treeChanges) notes() []string {
	switch {
	case c.commit == "":
		return []string{"git has no commit to compare with, so the project was checked as a whole, and old faults count too"}
	case len(c.beyond) > 0:
		return []string{fmt.Sprintf("changes to secrets, large files and files outside the project are unchecked: %d, such as %s", len(c.beyond), c.beyond[0])}
	}
	return nil
}

// concern reports whether changes may alter what a mapping's code does: any may, but those to another's sources.
func (e *Engine) concern(c treeChanges, m *mapping) bool {
	return c.commit == "" || slices.ContainsFunc(c.writes, func(write edit.Write) bool {
		owns := func(owner *mapping) bool { return e.projectOf(owner).Allows(write.Path) }
		return owns(m) || !slices.ContainsFunc(e.mappings, owns)
	})
}
