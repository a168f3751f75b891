//go:build !(darwin || dragonfly || freebsd || netbsd || openbsd)

package watch

func systemDescriptors() int { return 0 }
