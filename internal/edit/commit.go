package edit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// MovedError means that a file changed between planning and writing. Nothing was written.
type MovedError struct{ Path string }

func (e *MovedError) Error() string { return e.Path + " changed while it was being edited" }

// Disk is a project's folder. Paths are relative to it, with forward slashes.
type Disk struct {
	Root string
	// Checkpoint, when set, is called before each step that changes the disk, and can fail it.
	Checkpoint func(step string) error
}

// Abs returns the absolute form of a path.
func (d Disk) Abs(path string) string {
	if filepath.IsAbs(path) {
		return path // on another volume
	}
	return filepath.Join(d.Root, filepath.FromSlash(path))
}

// Rel is the inverse of Abs.
func (d Disk) Rel(abs string) string {
	if n := len(d.Root); len(abs) > n && abs[:n] == d.Root && os.IsPathSeparator(abs[n]) {
		return filepath.ToSlash(abs[n+1:]) // the common case, once a file in every scan
	}
	if rel, err := filepath.Rel(d.Root, abs); err == nil {
		return filepath.ToSlash(rel)
	}
	return abs
}

// Read returns the bytes of a file.
func (d Disk) Read(path string) (text []byte, err error) {
	err = whileBusy(func() (err error) {
		text, err = ReadFile(d.Abs(path), LargestFile)
		return err
	})
	return text, err
}

// Step reports a step that is about to change the disk to Checkpoint.
func (d Disk) Step(name string) error {
	if d.Checkpoint == nil {
		return nil
	}
	return d.Checkpoint(name)
}

// EnsureWritable returns an error for a read-only file, which a rename would replace regardless.
func (d Disk) EnsureWritable(path string) error {
	info, err := os.Stat(d.Abs(path))
	if err == nil && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is read-only; make it writable and sync again", path)
	}
	return err
}

// Commit replaces each file atomically, once all are staged and none has moved. If it
// fails part of the way, [Disk.RollBack] restores the files that it replaced.
func (d Disk) Commit(writes []Write) error {
	for _, write := range writes {
		if err := errors.Join(d.Step("stage"), d.stage(write)); err != nil {
			return fmt.Errorf("write %s: %w", write.Path, err)
		}
	}
	for _, write := range writes {
		if !d.awaits(write) {
			return &MovedError{write.Path}
		}
	}
	defer d.syncFolders(writes) // last, so that no file waits for the disk to have the one before
	for i, write := range writes {
		if err := d.Step("rename"); err != nil {
			return fmt.Errorf("write %s: %w", write.Path, err)
		}
		if i > 0 && !d.awaits(write) {
			return &MovedError{write.Path}
		}
		if err := d.installWhenFree(write); err != nil {
			return fmt.Errorf("write %s: %w", write.Path, err)
		}
	}
	return nil
}

// CommitOrRollBack is for writes that no journal would take back after a failure.
func (d Disk) CommitOrRollBack(writes ...Write) error {
	if err := d.Commit(writes); err != nil {
		return errors.Join(err, d.RollBack(writes))
	}
	return nil
}

// RollBack takes back what a failed or interrupted Commit wrote. A file that has been
// edited since is left as it is.
func (d Disk) RollBack(writes []Write) (err error) {
	defer d.syncFolders(writes)
	for _, write := range writes {
		back, beside := write.Inverse(), staged(d.target(write.Path))
		wasExchanged := !write.Creates && holds(beside, write.Before)
		if removed := os.Remove(beside); !errors.Is(removed, fs.ErrNotExist) && !wasExchanged {
			err = errors.Join(err, removed)
		} else if !write.Void() && d.awaits(back) {
			stuck := d.stage(back)
			if stuck == nil {
				stuck = d.installWhenFree(back)
			}
			err = errors.Join(err, stuck)
		}
		if write.Creates {
			d.prune(write.Path)
		}
	}
	return err
}

func (d Disk) stage(write Write) error {
	if write.Removes {
		return nil
	}
	if write.Creates {
		if err := os.MkdirAll(filepath.Dir(d.Abs(write.Path)), 0o777); err != nil {
			return err
		}
	}
	return stage(d.target(write.Path), write.After)
}

// installWhenFree looks at the file again after each wait, as whoever held it may have been saving it.
func (d Disk) installWhenFree(write Write) error {
	hasWaited := false
	return whileBusy(func() error {
		if hasWaited && !d.awaits(write) {
			return &MovedError{write.Path}
		}
		hasWaited = true
		return d.install(write)
	})
}

func (d Disk) install(write Write) error {
	if write.Removes {
		defer d.prune(write.Path)
		return os.Remove(d.Abs(write.Path))
	}
	if swapped, err := d.swapIn(write); swapped {
		return err
	}
	// RACE: where files cannot be exchanged, a save between the last look and this rename is overwritten.
	target := d.target(write.Path)
	return rename(staged(target), target)
}

func (d Disk) syncFolders(writes []Write) {
	isSynced := map[string]bool{}
	for _, write := range writes {
		if folder := filepath.Dir(d.target(write.Path)); !isSynced[folder] {
			syncFolder(folder)
			isSynced[folder] = true
		}
	}
}

// prune removes the folders above a path that hold nothing any more.
func (d Disk) prune(file string) {
	for dir := path.Dir(file); dir != "." && filepath.IsLocal(dir); dir = path.Dir(dir) {
		if info, err := os.Lstat(d.Abs(dir)); err != nil || !info.IsDir() || os.Remove(d.Abs(dir)) != nil {
			return
		}
	}
}

// awaits reports whether a file is as a write expects to find it.
func (d Disk) awaits(write Write) bool {
	if write.Creates {
		_, err := os.Lstat(d.Abs(write.Path))
		return errors.Is(err, fs.ErrNotExist)
	}
	return holds(d.Abs(write.Path), write.Before)
}

// target follows symlinks, so that a link stays a link.
func (d Disk) target(path string) string {
	if target, err := filepath.EvalSymlinks(d.Abs(path)); err == nil {
		return target
	}
	return d.Abs(path)
}
