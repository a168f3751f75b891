//go:build unix

package fileset

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

func openFolder(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY, 0)
}

func stampPath(path string) (Stamp, error) {
	return stampAt(unix.AT_FDCWD, path, path)
}

// stampEntry asks relative to the open folder, which spares the kernel a walk
// down the whole path for every file.
func stampEntry(folder *os.File, name, path string) (Stamp, error) {
	return stampAt(int(folder.Fd()), name, path)
}

func stampAt(folder int, name, path string) (Stamp, error) {
	var stat unix.Stat_t
	err := unix.Fstatat(folder, name, &stat, 0)
	for errors.Is(err, unix.EINTR) { // Network file systems can be interrupted.
		err = unix.Fstatat(folder, name, &stat, 0)
	}
	if err == nil && stat.Mode&unix.S_IFMT != unix.S_IFREG {
		err = errNotRegular
	}
	if err != nil {
		return Stamp{}, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return Stamp{Size: stat.Size, ModTime: stat.Mtim.Nano(), ChangeTime: stat.Ctim.Nano(), Inode: stat.Ino}, nil
}
