package stage

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	folderPrefix = "s2c-stage-"
	lockName     = "lock"
	// claimedName is made once the lock is held, so that a sweep cannot take a folder in between.
	claimedName = "tree"
)

// folder is a temporary folder whose lock tells that its process lives. The system releases it even after a kill.
type folder struct {
	path string
	lock *flock.Flock
}

func folderAt(path string) *folder {
	return &folder{path, flock.New(filepath.Join(path, lockName))}
}

func claimFolder() (*folder, error) {
	Sweep()
	// Tools print real paths, and the temporary folder of macOS is behind a link.
	temp, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil {
		return nil, err
	}
	path, err := os.MkdirTemp(temp, folderPrefix)
	if err != nil {
		return nil, err
	}
	f := folderAt(path)
	if err = f.lock.Lock(); err == nil {
		err = os.Mkdir(filepath.Join(path, claimedName), privateDir)
	}
	if err != nil {
		return nil, errors.Join(err, f.remove())
	}
	return f, nil
}

// remove lets go first, as Windows cannot delete a locked file.
func (f *folder) remove() error { return errors.Join(f.lock.Unlock(), os.RemoveAll(f.path)) }

// Sweep removes the copies whose process was killed. [New] calls it too.
func Sweep() {
	entries, _ := os.ReadDir(os.TempDir()) // What cannot be swept now is left for the next time.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), folderPrefix) {
			continue
		}
		f := folderAt(filepath.Join(os.TempDir(), entry.Name()))
		if info, err := entry.Info(); err != nil || !isDir(filepath.Join(f.path, claimedName)) && time.Since(info.ModTime()) < time.Minute {
			continue // Its process may be about to take the lock.
		}
		if abandoned, _ := f.lock.TryLock(); abandoned {
			_ = f.remove()
		}
	}
}
