package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// queueLength is how many events may wait before a rescan stands in for them.
const queueLength = 4096

// addWatch is a variable so that tests can run out of watches.
var addWatch = (*fsnotify.Watcher).Add

// A notifier is an fsnotify watcher that is always being drained. Adding a watch
// can wait for fsnotify's own goroutine, so reading its channels from the
// goroutine that adds watches could deadlock.
type notifier struct {
	system *fsnotify.Watcher
	events chan fsnotify.Event
	losses chan struct{} // signalled when events were dropped
}

func newNotifier() (*notifier, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, explainLimit(fmt.Errorf("start file events: %w", err))
	}
	n := &notifier{system: system, events: make(chan fsnotify.Event, queueLength), losses: make(chan struct{}, 1)}
	go func() {
		for event := range system.Events {
			select {
			case n.events <- event:
			default:
				n.signalLoss()
			}
		}
	}()
	go func() {
		// Whether an overflow or a failed read, events are missing.
		for range system.Errors {
			n.signalLoss()
		}
	}()
	return n, nil
}

func (n *notifier) signalLoss() {
	select {
	case n.losses <- struct{}{}:
	default:
	}
}

// add watches the entries of dir. A folder that has vanished or cannot be read
// is no reason to give up on events: the receiver's own scan will find that out.
func (n *notifier) add(dir string) error {
	err := addWatch(n.system, dir)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return explainLimit(fmt.Errorf("watch %s: %w", dir, err))
}

func (n *notifier) close() error {
	if err := n.system.Close(); err != nil {
		return fmt.Errorf("stop file events: %w", err)
	}
	return nil
}

// explainLimit names the setting behind errors that speak of disks and open files.
func explainLimit(err error) error {
	var setting string
	switch {
	case errors.Is(err, syscall.ENOSPC):
		setting = "fs.inotify.max_user_watches"
	case errors.Is(err, syscall.EMFILE) && runtime.GOOS == "linux":
		setting = "fs.inotify.max_user_instances"
	case errors.Is(err, syscall.EMFILE):
		setting = "ulimit -n"
	default:
		return err
	}
	return fmt.Errorf("the watch limit is reached, raise %s (%w)", setting, err)
}
