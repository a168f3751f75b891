package watch

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func TestOwnQueueOverflows(t *testing.T) {
	p := newProject(t)
	n, err := newNotifier()
	p.must(err)
	for i := range queueLength + 1 {
		n.deliver(fsnotify.Event{Name: fmt.Sprint(i), Op: fsnotify.Write})
	}
	select {
	case <-n.losses:
	case <-time.After(patience):
		t.Error("the loss was not signalled")
	}
	p.must(n.close())
}

// failToWatch makes watching any folder of this name fail.
func failToWatch(t *testing.T, name string, err error) {
	swap(t, &addWatch, func(s *system, dir string, wanted reach) error {
		if filepath.Base(dir) == name {
			return err
		}
		return s.add(dir, wanted)
	})
}

func (p *project) expectPolling(reason string) {
	p.Helper()
	if got := p.awaitRescan(); !strings.Contains(got.Notice, "polling") || !strings.Contains(got.Notice, reason) {
		p.Errorf("notice is %q, want it to mention polling and %q", got.Notice, reason)
	}
	if got := p.awaitRescan(); got.Notice != "" {
		p.Errorf("notice %q was repeated", got.Notice)
	}
}

func TestWatchLimitAtTheStart(t *testing.T) {
	failToWatch(t, "full", syscall.ENOSPC)
	p := newProject(t, "src/full/a.tsx").start(Options{PollInterval: 10 * time.Millisecond})
	p.expectPolling("max_user_watches")
}

func TestWatchLimitLater(t *testing.T) {
	failToWatch(t, "full", syscall.EMFILE)
	p := newProject(t, "src/a.tsx").start(Options{PollInterval: 10 * time.Millisecond})
	p.write("src/full/a.tsx")
	p.expectPolling("watch limit")
}

func TestUnreadableFolderDoesNotEndEvents(t *testing.T) {
	failToWatch(t, "private", syscall.EACCES)
	p := newProject(t, "src/private/a.tsx").start(Options{})
	p.write("src/b.tsx")
	p.expectOnly("src/b.tsx")
}
