package fileset

import "errors"

// Stamp is what stat says of a file. Unequal stamps mean that it may have
// changed. Times are Unix nanoseconds; ChangeTime and Inode are zero on Windows.
type Stamp struct {
	Size, ModTime, ChangeTime int64
	Inode                     uint64
}

// File is a member of a [Set].
type File struct {
	Path  string
	Stamp Stamp
}

var errNotRegular = errors.New("not a regular file")

// Stat returns the stamp of the regular file at path, following links. The error
// for a missing file matches [io/fs.ErrNotExist].
func Stat(path string) (Stamp, error) {
	return stampPath(path)
}
