package watch

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Batch is what happened since the last one was received.
type Batch struct {
	// Paths are the members of Sets and Files that were created, written or
	// removed, sorted. They are hints: the bytes may be the same as before.
	Paths []string
	// Rescan means that events may have been missed, so the receiver must compare
	// everything.
	Rescan bool
	// Notice is something to tell the user once, such as why the watcher polls.
	Notice string
}

func (b *Batch) isEmpty() bool {
	return len(b.Paths) == 0 && !b.Rescan && b.Notice == ""
}

func (b *Batch) merge(later Batch) {
	b.Paths = append(b.Paths, later.Paths...)
	slices.Sort(b.Paths)
	b.Paths = slices.Compact(b.Paths)
	b.Rescan = b.Rescan || later.Rescan
	b.Notice = cmp.Or(b.Notice, later.Notice)
}

// A gatherer collects changes and says when they have settled.
type gatherer struct {
	settle, maxDelay time.Duration
	timer            *time.Timer
	deadline         time.Time // zero while nothing is gathered

	paths   map[string]struct{}
	missing map[string]struct{}
	rescan  bool
	notice  string
}

func newGatherer(settle, maxDelay time.Duration) *gatherer {
	timer := time.NewTimer(settle)
	timer.Stop()
	return &gatherer{settle: settle, maxDelay: maxDelay, timer: timer, paths: map[string]struct{}{}, missing: map[string]struct{}{}}
}

func (g *gatherer) addChanged(path string) {
	g.paths[path] = struct{}{}
	delete(g.missing, path)
	g.postpone()
}

// addRemoved holds the batch until path is back or the deadline passes. Editors
// that save by moving the old file away first would otherwise show a deletion.
func (g *gatherer) addRemoved(path string) {
	g.paths[path] = struct{}{}
	g.missing[path] = struct{}{}
	g.postpone()
}

func (g *gatherer) addRescan() {
	g.rescan = true
	g.postpone()
}

func (g *gatherer) addNotice(notice string) {
	g.notice = notice
	g.postpone()
}

func (g *gatherer) postpone() {
	if g.deadline.IsZero() {
		g.deadline = time.Now().Add(g.maxDelay)
	} else if time.Now().After(g.deadline) {
		return // The timer has fired, and a reset would take that back.
	}
	wait := time.Until(g.deadline)
	if len(g.missing) == 0 {
		wait = min(wait, g.settle)
	}
	g.timer.Reset(wait)
}

// settled fires when it is time to call take.
func (g *gatherer) settled() <-chan time.Time {
	return g.timer.C
}

func (g *gatherer) take() Batch {
	batch := Batch{Paths: slices.Sorted(maps.Keys(g.paths)), Rescan: g.rescan, Notice: g.notice}
	*g = *newGatherer(g.settle, g.maxDelay)
	return batch
}
