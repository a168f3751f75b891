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
var addWatch = (*system).add

// reach is how much of a folder a watch is wanted for.
type reach int

const (
	entries reach = iota
	// tree says that the folders below will be asked for too, so a system may watch them all at once.
	tree
)

// A notifier queues the system's events, and never keeps it waiting. Adding a watch
// can wait for the goroutine that sends them, so a blocked send could deadlock.
type notifier struct {
	system *system
	events chan fsnotify.Event
	losses chan struct{} // signalled when events were dropped
}

func newNotifier() (n *notifier, err error) {
	n = &notifier{events: make(chan fsnotify.Event, queueLength), losses: make(chan struct{}, 1)}
	if n.system, err = newSystem(n); err != nil {
		return nil, explainLimit(fmt.Errorf("start file events: %w", err))
	}
	return n, nil
}

func (n *notifier) deliver(event fsnotify.Event) {
	select {
	case n.events <- event:
	default:
		n.signalLoss()
	}
}

func (n *notifier) signalLoss() {
	select {
	case n.losses <- struct{}{}:
	default:
	}
}

// add watches path. One that has vanished or cannot be read is no reason
// to give up on events: the receiver's own scan will find that out.
func (n *notifier) add(path string, wanted reach) error {
	err := addWatch(n.system, path, wanted)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return explainLimit(fmt.Errorf("watch %s: %w", path, err))
}

func (n *notifier) close() error {
	if err := n.system.close(); err != nil {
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
