package sync

import (
	"context"
	"path/filepath"
	"slices"

	"s2c/internal/retouch"
	"s2c/state"
)

// Remote drives a running [Watch] from other goroutines. What it causes is emitted like any other pass.
type Remote struct {
	w *watcher
	// life ends with the watch.
	life context.Context
}

// Handled is what became of requests from the page.
type Handled struct {
	// Outcome is Applied, Pending for a run that is held, or Failed.
	Outcome Outcome
	Run     string
	Reason  string
	Files   []string
	CostUsd float64
	// Unfollowed says why the design did not follow, if it did not.
	Unfollowed string
	// Done is set by the fast paths, and Answer for a question.
	Done   []retouch.Done
	Answer string
}

// do runs a step in the watch loop, and waits for it.
func (r *Remote) do(ctx context.Context, step func(ctx context.Context) error) error {
	ctx, cancel := r.bind(ctx)
	defer cancel()
	err := context.Canceled
	r.w.onLoop(ctx, func() { err = step(ctx) })
	return err
}

func (r *Remote) bind(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	release := context.AfterFunc(r.life, cancel)
	return ctx, func() { release(); cancel() }
}

// pass makes a pass that scans nothing, as events keep the base up to date. But only a full pass
// takes up what is pending, so choices need one.
func (r *Remote) pass(ctx context.Context, request Request) (report *Report, err error) {
	if request.Choices == nil {
		request.hints, request.patient = []string{}, true
	}
	err = r.do(ctx, func(ctx context.Context) error {
		if report, err = r.w.pass(ctx, request); err == nil && !request.DryRun {
			r.w.noteForModel(report, len(report.Writes) > 0 || request.Choices != nil)
			if report.HasLeftovers() {
				r.w.later.Reset(quietTime)
			}
			r.w.emit(report)
		}
		return err
	})
	return report, err
}

// Undo is [Engine.Undo].
func (r *Remote) Undo(ctx context.Context, id string) (entry Entry, err error) {
	err = r.do(ctx, func(ctx context.Context) error {
		if entry, err = r.w.engine.Undo(ctx, id); err == nil {
			r.w.Emit(Event{Notice: "undid " + entry.Undoes})
			r.w.later.Reset(quietTime) // for the drift that this leaves
		}
		return err
	})
	return entry, err
}

// Apply is [Engine.Apply].
func (r *Remote) Apply(ctx context.Context, id string) (report *Report, err error) {
	err = r.do(ctx, func(ctx context.Context) error {
		if report, err = r.w.engine.Apply(ctx, id, Request{Mapping: r.w.Mapping}); err == nil {
			r.w.noteForModel(report, true)
			r.w.emit(report)
		}
		return err
	})
	return report, err
}

// Evidence is [Engine.Evidence].
func (r *Remote) Evidence(ctx context.Context, id string) (entry Entry, err error) {
	err = r.do(ctx, func(ctx context.Context) error {
		entry, err = r.w.engine.Evidence(ctx, id)
		return err
	})
	return entry, err
}

// Choose settles conflicts.
func (r *Remote) Choose(ctx context.Context, choices []Choice) error {
	_, err := r.pass(ctx, Request{Choices: choices})
	return err
}

// Holds reports whether a path, relative to the project, is a source file of a watched mapping.
func (r *Remote) Holds(path string) bool {
	e := r.w.current.Load()
	mappings, _ := e.selected(r.w.Mapping)
	return filepath.IsLocal(path) && isSource(path) && slices.ContainsFunc(mappings, func(m *mapping) bool { return m.sources.Has(e.disk.Abs(path)) })
}

// Budget returns what this process has spent, and may spend. With no model, that is nothing.
func (r *Remote) Budget() (spentUsd, maxUsd float64) {
	if !r.w.UseModel {
		return 0, 0
	}
	return r.w.budget.Spent(), r.w.current.Load().config.Settings.MaxBudgetUsd
}

// Recall returns what the journal has of a request. It has no outcome if no run wrote or holds anything for it.
func (r *Remote) Recall(ctx context.Context, id string) (handled Handled, err error) {
	_, err = r.inFirstMapping(ctx, Request{DryRun: true}, func(j *job) error {
		if before, ok := j.handledBefore(id); ok {
			handled = before
		}
		return nil
	})
	return handled, err
}

// handledBefore returns what a run in the journal made of a request, so that a crash cannot double it.
func (e *Engine) handledBefore(id string) (handled Handled, ok bool) {
	for _, run := range slices.Backward(e.store.State.Runs) {
		if id == "" || !slices.Contains(run.Requests, id) {
			continue
		}
		entry := e.entry(run)
		handled = Handled{Outcome: Applied, Run: state.RunID(run.Number), Files: entry.Files, CostUsd: entry.CostUsd}
		if entry.Held {
			handled.Outcome, handled.Reason = Pending, "it is held for review"
		}
		return handled, entry.Held || len(run.Writes) > 0
	}
	return handled, false
}
