//go:build !darwin && !linux && !windows

package watch

// remoteFileSystem recognises none here. The background scan covers such mounts.
func remoteFileSystem(string) string {
	return ""
}
