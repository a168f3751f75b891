package watch

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

// remoteFileSystem counts WSL's files too, which Windows reaches as a share.
func remoteFileSystem(path string) string {
	root, err := windows.UTF16PtrFromString(filepath.VolumeName(path) + `\`)
	if err != nil || windows.GetDriveType(root) != windows.DRIVE_REMOTE {
		return ""
	}
	return "a network drive"
}
