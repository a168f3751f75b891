package watch

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"s2c/internal/fileset"
)

// coverage knows which folders are watched, and what for.
//
// Only folders are watched, because an atomic save replaces the file. They are
// watched by resolved path, because the system keeps one watch for a folder
// however many links lead to it.
type coverage struct {
	notifier  *notifier
	allowance allowance
	pending   *gatherer
	folders   map[string]*folder // by resolved path

	stale   bool  // the watches no longer fit the disk
	failure error // why events cannot be relied on
}

// A folder lists the reasons for one watch.
type folder struct {
	info  fs.FileInfo
	views []view
	leads []lead
}

// A view is a folder as one set sees it.
type view struct {
	set  *fileset.Set
	path string
}

// A lead is one entry of a folder that matters: a file, a link to it, or a folder
// on the way to it that does not exist yet.
type lead struct {
	name string
	file string // the path to report, or layout
}

// layout stands in for the file of a lead that decides what is watched: a root,
// a linked folder or an ignore file.
const layout = ""

// remoteKind is a variable so that tests can do without a network mount.
var remoteKind = remoteFileSystem

func newCoverage(notifier *notifier, pending *gatherer) *coverage {
	return &coverage{notifier: notifier, allowance: allowance{limit: spareDescriptors()}, pending: pending, folders: map[string]*folder{}}
}

// cover watches whatever the sets and files need now. It removes no watch.
func (c *coverage) cover(sets []*fileset.Set, files []string) {
	for _, watched := range c.folders {
		watched.views, watched.leads = nil, nil
	}
	for _, file := range files { // first, so that they have events however large the sets are
		c.requireLocal(file)
		c.requireLocal(filepath.Dir(file))
		c.trace(file, file)
	}
	for _, set := range sets {
		c.requireLocal(set.Root())
		c.trace(set.Root(), layout)
		for _, ignoreFile := range set.OuterIgnoreFiles() {
			c.trace(ignoreFile, layout)
		}
		set.ForgetIgnores()
		c.descend(view{set, set.Root()}, false)
	}
}

func (c *coverage) fail(err error) { c.failure = cmp.Or(c.failure, err) }

func (c *coverage) requireLocal(path string) {
	if kind := remoteKind(path); kind != "" {
		c.fail(fmt.Errorf("%s is on %s, which may send no file events", path, kind))
	}
}

// watch returns the resolved path of dir and its record, or nil if there is no
// folder to watch or no room for it.
func (c *coverage) watch(dir string, wanted reach) (string, *folder) {
	info, err := os.Stat(dir)
	if c.failure != nil || err != nil || !info.IsDir() {
		return "", nil
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", nil
	}
	switch known := c.folders[resolved]; {
	case known == nil && !c.allowance.admits(resolved):
		return "", nil
	case known == nil:
		c.folders[resolved] = &folder{info: info}
	case !os.SameFile(known.info, info):
		c.invalidate() // Only inotify would move the watch to the new folder.
	}
	c.fail(c.notifier.add(resolved, wanted)) // even a known one, which may not have been readable before
	return resolved, c.folders[resolved]
}

// descend watches a set's folder and those below it. Each is watched before it is
// listed, so a file appears in the listing or in an event.
func (c *coverage) descend(v view, reportFiles bool) {
	if !v.set.Enters(v.path) {
		return
	}
	_, watched := c.watch(v.path, tree)
	if watched == nil {
		return
	}
	watched.views = appendNew(watched.views, v)

	listed, err := os.ReadDir(v.path)
	if err != nil {
		return // The receiver's own scan reports an unreadable folder.
	}
	if slices.ContainsFunc(listed, func(entry fs.DirEntry) bool { return entry.Name() == fileset.IgnoreFile }) {
		v.set.ForgetIgnores() // It may have been written since Enters looked.
	}
	for _, entry := range listed {
		if reportFiles || !entry.Type().IsRegular() {
			c.adopt(v.set, filepath.Join(v.path, entry.Name()), entry.Type(), reportFiles)
		}
	}
}

// adopt watches what one entry of a set's folder needs.
func (c *coverage) adopt(set *fileset.Set, path string, mode fs.FileMode, reportFiles bool) {
	switch {
	case mode.IsDir():
		c.descend(view{set, path}, reportFiles)
	case mode.IsRegular():
		if reportFiles && set.Has(path) {
			c.pending.addChanged(path)
		}
	case set.Has(path) && !isFolder(path):
		c.trace(path, path)
		if reportFiles {
			c.pending.addChanged(path)
		}
	case set.Enters(path) && !isFile(path): // a link to a folder, or to what may become one
		c.requireLocal(path)
		c.trace(path, layout)
		c.descend(view{set, path}, reportFiles)
	}
}

// trace leaves a lead to file at path, at the targets of its links, and at the
// first missing folder on the way to any of them.
func (c *coverage) trace(path, file string) {
	c.traceOnce(filepath.Clean(path), file, map[string]bool{})
}

func (c *coverage) traceOnce(path, file string, seen map[string]bool) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if seen[path] || dir == path {
		return
	}
	seen[path] = true
	if !isFolder(dir) {
		c.traceOnce(dir, file, seen)
	}
	// Try dir even so: it may have appeared before its parent was watched.
	resolved, watched := c.watch(dir, entries)
	if watched == nil {
		return
	}
	watched.leads = appendNew(watched.leads, lead{name, file})
	if target, err := os.Readlink(filepath.Join(resolved, name)); err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(resolved, target)
		}
		c.traceOnce(filepath.Clean(target), file, seen)
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	_, err := fileset.Stat(path)
	return err == nil
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
