package fileset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// Walk returns every member with its stamp, in no particular order. It reads the
// ignore files afresh and follows links, reporting files under the link's path.
//
// A missing root or an unreadable folder is an error, so that the caller cannot
// take unreadable for deleted. Entries that vanish during the walk are skipped.
func (s *Set) Walk() ([]File, error) { return s.WalkUntil(context.Background()) }

// WalkUntil is [Set.Walk], which fails as soon as ctx ends.
func (s *Set) WalkUntil(ctx context.Context) ([]File, error) {
	s.ForgetIgnores()
	w := walker{ctx: ctx}
	w.group.SetLimit(runtime.GOMAXPROCS(0))
	w.group.Go(func() error { return w.walk(rootScope(s.root, s.globs)) })
	err := w.group.Wait()
	if err == nil {
		// A root moved away meanwhile would pass for many vanished folders.
		_, err = os.Stat(s.root)
	}
	if err != nil {
		return nil, fmt.Errorf("list files: %w", err)
	}
	return slices.Concat(w.found...), nil
}

type walker struct {
	ctx   context.Context
	group errgroup.Group

	mu    sync.Mutex
	found [][]File
}

func (w *walker) walk(folder *scope) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	files, subfolders, err := list(folder)
	if folder.parent != nil && leadsNowhere(err) {
		return nil
	}
	if err != nil {
		return err
	}
	w.mu.Lock()
	w.found = append(w.found, files)
	w.mu.Unlock()

	for _, subfolder := range subfolders {
		// Waiting for a free worker could deadlock, since workers wait here too.
		if w.group.TryGo(func() error { return w.walk(subfolder) }) {
			continue
		}
		if err := w.walk(subfolder); err != nil {
			return err
		}
	}
	return nil
}

// list returns the members in one folder and the subfolders worth entering.
func list(folder *scope) (files []File, subfolders []*scope, err error) {
	if folder.err != nil {
		return nil, nil, folder.err
	}
	handle, err := openFolder(folder.path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, handle.Close()) }()
	entries, err := handle.ReadDir(-1)
	if err != nil {
		return nil, nil, err
	}

	files = make([]File, 0, len(entries))
	for _, entry := range entries {
		name := entry.Name()
		if isFolder(folder, entry) {
			if subfolder := folder.enter(name); subfolder != nil {
				subfolders = append(subfolders, subfolder)
			}
		} else if folder.has(name) {
			path := folder.join(name)
			stamp, err := stampEntry(handle, name, path)
			if err == nil {
				files = append(files, File{Path: path, Stamp: stamp})
			} else if !leadsNowhere(err) && !errors.Is(err, errNotRegular) {
				return nil, nil, err
			}
		}
	}
	return files, subfolders, nil
}

// isFolder counts a link that cannot be followed as a folder, so that opening it
// reports the reason rather than its files seeming deleted.
func isFolder(parent *scope, entry fs.DirEntry) bool {
	if entry.IsDir() || entry.Type().IsRegular() {
		return entry.IsDir()
	}
	info, err := os.Stat(parent.join(entry.Name()))
	if err != nil {
		return !leadsNowhere(err)
	}
	return info.IsDir()
}

// leadsNowhere reports whether err means that nothing is there: the entry has
// vanished, or is a broken link.
func leadsNowhere(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
}
