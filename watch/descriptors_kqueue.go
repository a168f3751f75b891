//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package watch

import "golang.org/x/sys/unix"

const (
	// mostDescriptors leaves the system's own table, which all processes share, mostly free.
	mostDescriptors = 30_000
	// usualLimit is what macOS gives a process that has asked for no more.
	usualLimit = 256
)

// systemDescriptors is a third of the process's limit, which Go raises as far as it can.
// A watcher and the one that replaces it are open together for a moment.
func systemDescriptors() int {
	limit := unix.Rlimit{Cur: usualLimit}
	_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &limit)
	return int(min(limit.Cur/3, mostDescriptors))
}
