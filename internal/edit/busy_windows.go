package edit

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// isHeldOpen counts a denied rename, which is how Windows tells of an open target.
func isHeldOpen(err error) bool {
	_, isRename := errors.AsType[*os.LinkError](err)
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) ||
		isRename && errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
