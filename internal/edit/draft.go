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
}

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
		step[path] = Write{path, old.After, d[path].After}
	}
	return step.Writes()
}

// Writes returns the files that the draft changes, sorted by path.
func (d Draft) Writes() (writes []Write) {
	for _, path := range slices.Sorted(maps.Keys(d)) {
		if write := d[path]; !bytes.Equal(write.Before, write.After) {
			writes = append(writes, write)
		}
	}
	return writes
}
