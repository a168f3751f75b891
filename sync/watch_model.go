package sync

import (
	"context"
	"errors"
	"slices"
	"time"

	"s2c/internal/claude"
	"s2c/internal/fault"
)

// The model works in a goroutine of its own, one commission at a time. Its short passes are handed
// to the watch loop, so that they use the warm engine and take turns with saves.

// modelWork is the watcher's side of that.
type modelWork struct {
	budget Budget
	// modelDue fires when saves have paused for debounceMs.
	modelDue *time.Timer
	errands  chan func()
	// consulting is open while the goroutine runs, and nil otherwise.
	consulting chan struct{}
	// overdue is true when the timer fired meanwhile.
	overdue bool
	// done is what the fast paths have applied lately, and conflicts are those that stand.
	done        []Result
	conflicts   []Conflict
	unavailable error
}

// noteForModel starts the wait for more saves, if a pass has left something that the model has not seen.
func (w *watcher) noteForModel(report *Report, afterSave bool) {
	w.done = append(w.done, slices.DeleteFunc(slices.Clone(report.Changes), func(c Result) bool { return c.Outcome != Applied })...)
	w.done = w.done[max(0, len(w.done)-mostDone):]
	if w.UseModel && report.unasked && afterSave {
		w.modelDue.Reset(time.Duration(w.Config.Settings.DebounceMs) * time.Millisecond)
	}
}

func (w *watcher) consult(ctx context.Context) {
	if w.overdue = w.consulting != nil; w.overdue || !w.UseModel {
		return
	}
	c := w.newConsultation(ctx, w.engine, w.done)
	c.pass = func(_ context.Context, request Request) (report *Report, err error) {
		err = context.Canceled
		w.onLoop(ctx, func() {
			if report, err = w.pass(ctx, request); err == nil && !request.DryRun {
				w.emit(report)
			}
		})
		return report, err
	}
	running := make(chan struct{})
	w.consulting, w.done = running, nil
	go func() {
		defer close(running)
		var worked bool
		err := fault.Guard(func() (err error) { worked, err = c.step(ctx); return err })
		w.onLoop(ctx, func() { w.consulted(worked, err) })
	}()
}

// newConsultation returns one that tells the watch what it does. Its passes are for the caller to set.
func (w *watcher) newConsultation(ctx context.Context, watching *Engine, done []Result) *consultation {
	engine := New(watching.config)
	engine.model = watching.model
	// Events keep the base up to date, so its passes need not scan.
	c := engine.newConsultation(Request{hints: []string{}, patient: true}, done)
	c.tell = func(step string) { w.onLoop(ctx, func() { w.Emit(Event{Step: step}) }) }
	c.recorded = func(report *Report) {
		w.onLoop(ctx, func() {
			report.Conflicts = w.conflicts
			w.Emit(Event{Report: report})
		})
	}
	return c
}

// onLoop runs an errand in the watch loop and waits for it, unless the watch has ended.
func (w *watcher) onLoop(ctx context.Context, errand func()) {
	done := make(chan struct{})
	select {
	case w.errands <- func() { defer close(done); errand() }:
		<-done
	case <-ctx.Done():
	}
}

func (w *watcher) consulted(worked bool, err error) {
	_, isUnavailable := errors.AsType[claude.Unavailable](err)
	switch {
	case err == nil:
		w.unavailable = nil
	case !isUnavailable:
		w.Emit(Event{Err: err})
	case w.unavailable == nil || w.unavailable.Error() != err.Error():
		w.unavailable = err
		w.Emit(Event{Notice: err.Error()})
	}
	if w.consulting = nil; w.overdue || worked && err == nil { // there may be another batch
		w.modelDue.Reset(time.Duration(w.Config.Settings.DebounceMs) * time.Millisecond)
	}
}
