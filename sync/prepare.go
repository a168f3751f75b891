package sync

import (
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"s2c/state"
)

// Most of an edit's work is on the base, which is known before the save. A watch does that
// part while it is idle. It only fills caches, so nothing but speed depends on it.

const (
	// idleTime lets a dev server and a browser have the cores right after a write.
	idleTime = 100 * time.Millisecond
	// moment is about the longest that a save waits for such work.
	moment = 15 * time.Millisecond
)

// readiness says how far a mapping has been prepared, and for which files.
type readiness struct {
	files   state.Hash
	screens int
	isWhole bool
}

// idleWork is the watcher's side of that.
type idleWork struct {
	idle *time.Timer
	// uncounted is true when the last pass left screens whose drift is still to be counted.
	uncounted  bool
	hasGarbage bool
	collect    func()
}

func newIdleWork() idleWork {
	// A first scan reads the whole project, and little of that memory is needed again.
	return idleWork{idle: stoppedTimer(), hasGarbage: true, collect: debug.FreeOSMemory}
}

// useIdleMoment counts the drift that the last pass left, or else prepares for the next.
func (w *watcher) useIdleMoment(ctx context.Context) {
	switch {
	case w.uncounted:
		w.uncounted = false
		w.syncNow(ctx, Request{hints: []string{}, patient: true})
	case w.engine.prepare(ctx, w.Mapping):
		w.hasGarbage = true
	default:
		if w.hasGarbage {
			go w.collect() // now, and not in the middle of the next save
			w.hasGarbage, w.collect = false, runtime.GC
		}
		return
	}
	w.idle.Reset(time.Millisecond)
}

// prepare works on the base for a moment, and reports whether there was anything to do. What fails is left for a pass to tell of.
func (e *Engine) prepare(ctx context.Context, mappingID string) (worked bool) {
	mappings, _ := e.selected(mappingID)
	_ = e.locked(ctx, true, func([]string) error {
		p := newPass(ctx, e, Request{DryRun: true}, nil)
		p.enterBranch()
		return e.surviving(nil, func() error {
			worked = slices.ContainsFunc(mappings, func(m *mapping) bool { return p.newJob(m).prepare() })
			return nil
		})
	})
	return worked
}

func (j *job) prepare() (worked bool) {
	started := time.Now()
	if j.first || j.begin() != nil {
		return false
	}
	if files := j.base.Files.Sum(func(string) bool { return true }); files != j.ready.files {
		j.ready = readiness{files: files}
	}
	if j.ready.isWhole || j.open() != nil {
		return false
	}
	built := slices.DeleteFunc(j.before.design.ScreenIDs(), func(id string) bool { return j.base.Screens[id].Linked == 0 })
	slices.SortStableFunc(built, func(a, b string) int { return j.base.Screens[b].Linked - j.base.Screens[a].Linked })
	for j.ready.screens < min(len(built), mostPrepared) {
		j.linked(j.before.design.Screen(built[j.ready.screens]))
		if j.ready.screens++; time.Since(started) > moment {
			return true
		}
	}
	j.ready.isWhole = true
	return true
}
