//go:build !windows

package edit

func isHeldOpen(error) bool { return false }
