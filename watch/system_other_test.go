//go:build !windows

package watch

import (
	"testing"

	"github.com/fsnotify/fsnotify"
)

func TestSystemQueueOverflows(t *testing.T) {
	p := newProject(t, "src/a.tsx")
	first := make(chan *system, 1)
	swap(t, &addWatch, func(s *system, dir string, wanted reach) error {
		select {
		case first <- s:
		default:
		}
		return s.add(dir, wanted)
	})
	p.start(Options{})
	(<-first).watcher.Errors <- fsnotify.ErrEventOverflow
	p.awaitRescan()
	p.expectWatched("src/a.tsx")
}
