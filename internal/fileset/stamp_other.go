//go:build !unix

package fileset

import (
	"io/fs"
	"os"
)

func openFolder(path string) (*os.File, error) {
	return os.Open(path)
}

func stampPath(path string) (Stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}, err
	}
	if !info.Mode().IsRegular() {
		return Stamp{}, &fs.PathError{Op: "stat", Path: path, Err: errNotRegular}
	}
	return Stamp{Size: info.Size(), ModTime: info.ModTime().UnixNano()}, nil
}

func stampEntry(_ *os.File, _, path string) (Stamp, error) {
	return stampPath(path)
}
