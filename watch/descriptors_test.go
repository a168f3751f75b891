package watch

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
)

// kqueue counts what fsnotify would hold open on macOS: each folder of the newest watcher, and its entries.
type kqueue struct {
	mu      sync.Mutex
	system  *system
	folders map[string]bool
}

func likeMacOS(t *testing.T, limit int) *kqueue {
	k := &kqueue{}
	swap(t, &spareDescriptors, func() int { return limit })
	swap(t, &addWatch, func(s *system, dir string, wanted reach) error {
		k.mu.Lock()
		defer k.mu.Unlock()
		if k.system != s {
			k.system, k.folders = s, map[string]bool{}
		}
		k.folders[dir] = true
		return s.add(dir, wanted)
	})
	return k
}

func (k *kqueue) open() (descriptors int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for dir := range k.folders {
		listed, _ := os.ReadDir(dir)
		descriptors += 1 + len(listed)
	}
	return descriptors
}

func numbered(pattern string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf(pattern, i))
	}
	return names
}

func TestLargeTreeStaysWithinTheDescriptors(t *testing.T) {
	for name, files := range map[string][]string{
		"many folders":               numbered("src/f%d/a.tsx", 70),
		"one folder of other files":  numbered("src/icons/%d.svg", 120),
		"many files beside the root": numbered("%d.txt", 120),
	} {
		t.Run(name, func(t *testing.T) {
			k := likeMacOS(t, 100)
			p := newProject(t, append(files, "src/a.tsx", "design/app.pen")...)
			p.start(Options{PollInterval: 10 * time.Millisecond}, "design/app.pen")
			if open := k.open(); open > 100 {
				t.Errorf("%d descriptors are open", open)
			}
			p.expectPolling("first 100 files")
			p.write("design/app.pen", "src/a.tsx")
			p.awaitPaths("design/app.pen", "src/a.tsx")
		})
	}
}

func TestFolderThatOutgrowsTheDescriptorsIsLetGo(t *testing.T) {
	k := likeMacOS(t, 100)
	p := newProject(t, "src/icons/a.svg").start(Options{PollInterval: 10 * time.Millisecond})
	p.write(numbered("src/icons/%d.svg", 120)...)
	p.await(func(b Batch) bool { return strings.Contains(b.Notice, "polling") })
	if open := k.open(); open > 100 {
		t.Errorf("%d descriptors are open", open)
	}
}

func TestReplacedFilesUseNoMoreDescriptors(t *testing.T) {
	likeMacOS(t, 20)
	p := newProject(t, "src/a.tsx").start(Options{})
	for _, name := range numbered("src/%d.tsx", 30) {
		p.write(name)
		p.remove(name)
	}
	p.write("src/a.tsx")
	if got := p.awaitPaths("src/a.tsx"); got.Rescan || got.Notice != "" {
		t.Errorf("received %+v", got)
	}
}
