//go:build unix

package edit

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters when s2c runs as root in a container. Others may not give files away.
func keepOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
