package edit

import (
	"os"
	"time"
)

// busyPatience is how long a file may be held open by an editor, a bundler or a virus scanner.
const busyPatience = 2 * time.Second

// These are variables so that tests can stand in for Windows.
var (
	isBusy = isHeldOpen
	rename = os.Rename
	swap   = exchange
)

// whileBusy repeats a step that fails because another program has the file open.
func whileBusy(step func() error) error {
	start := time.Now()
	for wait := time.Millisecond; ; wait = min(2*wait, 100*time.Millisecond) {
		if err := step(); err == nil || !isBusy(err) || time.Since(start) > busyPatience {
			return err
		}
		time.Sleep(wait)
	}
}

// Rename is [os.Rename], and waits a moment for a file that is open elsewhere, which Windows will not move or replace.
func Rename(from, to string) error {
	return whileBusy(func() error { return rename(from, to) })
}
