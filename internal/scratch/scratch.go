// Package scratch makes private temporary folders that do not pile up: one whose process
// was killed is removed when the next is made. Start at [New].
package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	prefix   = "s2c-scratch-"
	lockName = "lock"
	// claimedName is made once the lock is held, so that a sweep cannot take a folder in between.
	claimedName = "files"
)

// Folder is a temporary folder whose lock tells that its process lives. The system releases it even after a kill.
type Folder struct {
	// Dir is the caller's to fill. Its path has no links.
	Dir  string
	lock *flock.Flock
}

func folderAt(path string) *Folder {
	return &Folder{filepath.Join(path, claimedName), flock.New(filepath.Join(path, lockName))}
}

// New returns an empty folder, which the caller must [Folder.Remove].
func New() (*Folder, error) {
	// Tools print real paths, and the temporary folder of macOS is behind a link.
	temp, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil {
		return nil, err
	}
	sweep(temp)
	path, err := os.MkdirTemp(temp, prefix)
	if err != nil {
		return nil, err
	}
	f := folderAt(path)
	if err = f.lock.Lock(); err == nil {
		err = os.Mkdir(f.Dir, 0o700)
	}
	if err != nil {
		f.Remove()
		return nil, err
	}
	return f, nil
}

// Remove deletes the folder. What it cannot delete is left to a later sweep.
func (f *Folder) Remove() {
	_ = f.lock.Unlock() // first, as Windows cannot delete a locked file
	_ = os.RemoveAll(filepath.Dir(f.Dir))
}

func sweep(temp string) {
	entries, _ := os.ReadDir(temp) // What cannot be swept now is left for the next time.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		f := folderAt(filepath.Join(temp, entry.Name()))
		_, unclaimed := os.Stat(f.Dir)
		if info, err := entry.Info(); err != nil || unclaimed != nil && time.Since(info.ModTime()) < time.Minute {
			continue // Its process may be about to take the lock.
		}
		if abandoned, _ := f.lock.TryLock(); abandoned {
			f.Remove()
		}
	}
}
