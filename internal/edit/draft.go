package edit

import (
	"bytes"
	"maps"
	"slices"
)

// Reader returns the bytes of a file in some version of a project.
type Reader func(path string) ([]byte, error)

// Write is a file's bytes as they were planned on, and as they are to be.
type Write struct {
	Path          string
	Before, After []byte
	// Creates is true when there was no file before, and Removes when there is none after.
	Creates, Removes bool
}

// Inverse returns the write that takes w back.
func (w Write) Inverse() Write {
	return Write{Path: w.Path, Before: w.After, After: w.Before, Creates: w.Removes, Removes: w.Creates}
}

// Void reports whether the write leaves the file as it was.
func (w Write) Void() bool { return w.Creates == w.Removes && bytes.Equal(w.Before, w.After) }

// Draft holds the edits of a run until they are committed. The zero Draft is not usable.
type Draft map[string]Write

// Over returns a reader that sees the draft's edits on top of read.
func (d Draft) Over(read Reader) Reader {
	return func(path string) ([]byte, error) {
		if write, ok := d[path]; ok {
			return write.After, nil
		}
		return read(path)
	}
}

// Apply makes a patch in the draft, taking untouched files from read.
func (d Draft) Apply(patch Patch, read Reader) error {
	for path, splices := range patch {
		text, err := d.Over(read)(path)
		if err != nil {
			return err
		}
		write, ok := d[path]
		if !ok {
			write = Write{Path: path, Before: text}
		}
		if write.After, err = Apply(text, splices...); err != nil {
			return InFile(path, err)
		}
		d[path] = write
	}
	return nil
}

// Attempt runs step, and takes its edits back if it fails.
func (d Draft) Attempt(step func() error) error {
	saved := maps.Clone(d)
	err := step()
	if err != nil {
		clear(d)
		maps.Copy(d, saved)
	}
	return err
}

// Since returns what the draft has changed since an earlier copy of it was taken.
func (d Draft) Since(earlier Draft) []Write {
	step := maps.Clone(d)
	for path, old := range earlier {
		step[path] = Write{Path: path, Before: old.After, After: d[path].After}
	}
	return step.Writes()
}

// Writes returns the files that the draft changes, sorted by path.
func (d Draft) Writes() (writes []Write) {
	for _, path := range slices.Sorted(maps.Keys(d)) {
		if write := d[path]; !write.Void() {
			writes = append(writes, write)
		}
	}
	return writes
}
