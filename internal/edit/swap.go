package edit

import (
	"errors"
	"io/fs"
	"os"
)

// swapIn installs a staged write by exchanging the two files, which keeps the one that it displaces. If that
// turns out to be a save made since the last look, it is put back. It is false where files cannot be exchanged.
func (d Disk) swapIn(write Write) (swapped bool, err error) {
	path := d.target(write.Path)
	// In this order, watchers hear last of all that the file is there.
	if write.Creates || swap(path, staged(path)) != nil {
		return false, nil
	}
	// Some mounts ignore the request to exchange, and rename: the user's file is then the staged one.
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err = rename(staged(path), path); err == nil {
			err = d.stage(write)
		}
		return err != nil, err
	}
	if holds(staged(path), write.Before) {
		return true, os.Remove(staged(path))
	}
	err = swap(path, staged(path))
	if err == nil && !holds(staged(path), write.After) {
		err = swap(path, staged(path)) // a still later save had replaced ours
	}
	return true, errors.Join(err, &MovedError{write.Path})
}
