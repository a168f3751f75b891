package watch

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/text/unicode/norm"

	"s2c/internal/fileset"
)

const (
	gone     = fsnotify.Remove | fsnotify.Rename // Rename carries the old name.
	replaced = fsnotify.Create | gone
)

// handle gathers what an event means for each set and file it concerns.
func (c *coverage) handle(event fsnotify.Event) {
	c.followDescriptors(event)
	path := filepath.Clean(event.Name)
	if event.Has(gone) && c.folders[path] != nil {
		c.invalidate()
	}
	parent, name := c.folders[filepath.Dir(path)], filepath.Base(path)
	if parent == nil {
		return
	}
	for _, l := range parent.leads {
		if mayBeSameName(l.name, name) {
			c.handleLead(l.file, path, event.Op)
		}
	}
	for _, v := range parent.views {
		c.handleEntry(v.set, filepath.Join(v.path, name), event.Op)
	}
}

// mayBeSameName compares as macOS and Windows do, where a config can spell a name otherwise
// than the disk. Elsewhere a false match costs only a look at the file.
func mayBeSameName(a, b string) bool {
	return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b))
}

// invalidate asks for new watches, and for a rescan to cover the time without.
func (c *coverage) invalidate() {
	c.stale = true
	c.pending.addRescan()
}

func (c *coverage) handleLead(file, path string, op fsnotify.Op) {
	switch {
	case !op.Has(replaced) && isFolder(path):
		// Windows reports a write to a folder whenever its entries change.
	case file == layout:
		c.invalidate()
	case op.Has(fsnotify.Create):
		// This may be a new link, or only a folder on the way to the file.
		c.trace(file, file)
		if _, err := os.Lstat(file); err == nil {
			c.pending.addChanged(file)
		}
	default:
		c.report(file, op)
	}
}

func (c *coverage) handleEntry(set *fileset.Set, path string, op fsnotify.Op) {
	if filepath.Base(path) == fileset.IgnoreFile {
		c.invalidate()
	}
	if !op.Has(fsnotify.Create) {
		if set.Has(path) {
			c.report(path, op)
		}
		return
	}
	info, err := os.Lstat(path)
	if err != nil {
		return // It is gone again, and an event will say so.
	}
	if !info.Mode().IsRegular() {
		set.ForgetIgnores() // They may be those of an earlier folder of this name.
	}
	c.adopt(set, path, info.Mode(), true)
}

func (c *coverage) report(path string, op fsnotify.Op) {
	if op.Has(gone) {
		c.pending.addRemoved(path)
	} else {
		c.pending.addChanged(path)
	}
}
