//go:build !windows

package watch

import "github.com/fsnotify/fsnotify"

// system is inotify or kqueue, which watch one folder at a time.
type system struct{ watcher *fsnotify.Watcher }

func newSystem(to *notifier) (*system, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	go func() {
		for event := range watcher.Events {
			to.deliver(event)
		}
	}()
	go func() {
		// Whether an overflow or a failed read, events are missing.
		for range watcher.Errors {
			to.signalLoss()
		}
	}()
	return &system{watcher}, nil
}

func (s *system) add(path string, _ reach) error { return s.watcher.Add(path) }

func (s *system) close() error { return s.watcher.Close() }
