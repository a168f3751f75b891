package watch

// On macOS, kqueue holds a descriptor for every entry of a watched folder, ignored or not.
// Waiting for "too many open files" would be too late, as by then the receiver could open
// nothing either. So a folder is counted before it is watched, and what does not fit is polled.

import (
	"os"

	"github.com/fsnotify/fsnotify"
)

// spareDescriptors is a variable so that tests can stand in for kqueue.
var spareDescriptors = systemDescriptors

// An allowance is the descriptors that watches may hold.
type allowance struct {
	limit int // zero where a watch holds none
	used  int
	// isSpent is true once a folder has been turned down.
	isSpent bool
}

// admits charges for a folder if it fits, with a tenth left for the files to come.
func (a *allowance) admits(dir string) bool {
	if a.limit == 0 {
		return true
	}
	listed, _ := os.ReadDir(dir) // What cannot be listed is not opened either.
	if cost := 1 + len(listed); a.used+cost <= a.limit-a.limit/10 {
		a.used += cost
		return true
	}
	a.isSpent = true
	return false
}

// followDescriptors keeps count of what fsnotify opens and closes by itself.
func (c *coverage) followDescriptors(event fsnotify.Event) {
	switch {
	case c.allowance.limit == 0:
	case event.Has(fsnotify.Create):
		if c.allowance.used++; c.allowance.used > c.allowance.limit {
			c.invalidate()
		}
	case event.Has(fsnotify.Rename) && isFile(event.Name):
		// An editor moved the file aside and wrote a new one, which fsnotify may have taken for the old.
		c.fail(c.notifier.add(event.Name, entries))
	case event.Has(gone):
		c.allowance.used--
	}
}
