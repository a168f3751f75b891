package sync

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/lock"
	"s2c/watch"
)

// quietTime is how long after the last save pending changes get another attempt.
const quietTime = 500 * time.Millisecond

// Event is something that happened under [Watch]. Exactly one field is set.
type Event struct {
	// Ready comes first, once watches exist and the catch-up pass is done.
	Ready  bool
	Report *Report
	Notice string
	// Step tells what the model is doing.
	Step string
	// Err is a pass that failed, or a bad edit to the config. Watching goes on.
	Err error
}

// Watch syncs on every save until its context ends.
type Watch struct {
	Config *config.Config
	// Reload reads the configuration again.
	Reload  func() (*config.Config, error)
	Mapping string
	// UseModel lets the model have what the fast paths refuse.
	UseModel bool
	Emit     func(Event)
	// Choices delivers answers to the conflicts in reports, whenever they come.
	Choices  <-chan []Choice
	Progress func(done, total int)
	// Started, when set, gets the watch's remote just before the Ready event. It must not block.
	Started func(*Remote)
	// Reloaded, when set, gets a new configuration once it is in force. It must not block.
	Reloaded func(*config.Config)
	// Inboxes gives further files to watch, which need not exist. Arrived hears that one may have changed, and must not block.
	Inboxes func(*config.Config) []string
	Arrived func()
}

// watcher is a running Watch, for one version of the configuration.
type watcher struct {
	Watch
	engine *Engine
	// current is engine, for other goroutines.
	current    atomic.Pointer[Engine]
	events     *watch.Watcher
	files      []string
	inboxes    []string
	configText []byte
	grace      lock.Grace
	problems   []Problem
	// graceOver fires when a postponed file may be read, and later when a full pass is due.
	graceOver, later *time.Timer
	idleWork
	modelWork
}

// Run returns nil when ctx ends, and an error only if it cannot start.
func (w Watch) Run(ctx context.Context) error {
	running := &watcher{Watch: w, graceOver: stoppedTimer(), later: stoppedTimer(), idleWork: newIdleWork()}
	running.modelDue, running.errands = stoppedTimer(), make(chan func())
	if err := running.start(w.Config); err != nil {
		return err
	}
	defer func() { _ = running.events.Close() }()
	report, err := running.pass(ctx, Request{})
	if ctx.Err() != nil {
		return nil
	}
	if err != nil {
		return err
	}
	if w.Started != nil {
		w.Started(&Remote{running, ctx})
	}
	w.Emit(Event{Ready: true})
	w.Emit(Event{Report: report})
	running.noteForModel(report, true)
	for ctx.Err() == nil {
		running.step(ctx)
	}
	if running.consulting != nil {
		<-running.consulting // it ends the CLI, and records the cost
	}
	return nil
}

func stoppedTimer() *time.Timer {
	timer := time.NewTimer(time.Hour)
	timer.Stop()
	return timer
}

func (w *watcher) start(cfg *config.Config) error {
	engine := New(cfg)
	if _, err := engine.selected(w.Mapping); err != nil {
		return err
	}
	if engine.Progress = w.Progress; w.UseModel {
		engine.UseModel(&w.budget)
	}
	w.Config, w.engine, w.files = cfg, engine, nil
	w.current.Store(engine)
	if w.Inboxes != nil {
		w.inboxes = w.Inboxes(cfg)
	}
	w.configText, _ = edit.ReadSettings(cfg.Path)
	return w.listen()
}

// listen watches the mappings' files, and starts anew when there are others, such as a new library.
func (w *watcher) listen() error {
	mappings, _ := w.engine.selected(w.Mapping)
	options := watch.Options{Poll: w.Config.Settings.Poll, Files: append([]string{w.engine.disk.Abs(PinFile)}, w.inboxes...)}
	if w.Config.Path != "" {
		options.Files = append(options.Files, w.Config.Path)
	}
	for _, m := range mappings {
		options.Sets = append(options.Sets, m.sources)
		for _, path := range slices.Concat([]string{m.design}, m.named, m.libraries) {
			options.Files = append(options.Files, w.engine.disk.Abs(path))
		}
	}
	if slices.Equal(options.Files, w.files) {
		return nil
	}
	events, err := watch.New(options)
	if err != nil {
		return err
	}
	if w.events != nil {
		err = w.events.Close()
		w.later.Reset(0) // for what happened between the two watchers
	}
	w.events, w.files = events, options.Files
	return err
}

func (w *watcher) step(ctx context.Context) {
	select {
	case <-ctx.Done():
	case batch := <-w.events.Batches():
		if request := w.take(batch); batch.Rescan && len(batch.Paths) == 0 {
			w.syncWhileQuiet(ctx, request)
		} else {
			w.sync(ctx, request)
		}
	case <-w.graceOver.C:
		w.sync(ctx, Request{hints: w.admit(), patient: true})
	case <-w.later.C:
		w.syncWhileQuiet(ctx, Request{})
	case <-w.idle.C:
		w.useIdleMoment(ctx)
	case choices := <-w.Choices:
		w.sync(ctx, Request{Choices: choices})
	case <-w.modelDue.C:
		w.consult(ctx)
	case errand := <-w.errands:
		errand()
	}
}

// take returns the pass that a batch calls for.
func (w *watcher) take(batch watch.Batch) Request {
	if batch.Notice != "" {
		w.Emit(Event{Notice: batch.Notice})
	}
	if batch.Rescan || slices.Contains(batch.Paths, w.Config.Path) {
		w.reload()
	}
	saved := slices.DeleteFunc(slices.Clone(batch.Paths), w.isInbox)
	if w.Arrived != nil && (batch.Rescan || len(saved) < len(batch.Paths)) {
		w.Arrived()
	}
	request := Request{hints: w.admit(saved...), patient: true}
	if batch.Rescan {
		request.hints = nil
	}
	return request
}

func (w *watcher) isInbox(path string) bool { return slices.Contains(w.inboxes, path) }

// syncWhileQuiet makes a full pass, which a save or an errand cuts short so that it need not wait.
func (w *watcher) syncWhileQuiet(ctx context.Context, request Request) {
	quiet, interrupt := context.WithCancel(ctx)
	batches, arrived := w.events.Batches(), make(chan func(), 1)
	go func() {
		defer close(arrived)
		select {
		case batch := <-batches:
			if arrived <- func() { w.sync(ctx, w.take(batch)) }; len(batch.Paths) > 0 {
				interrupt()
			}
		case errand := <-w.errands:
			arrived <- errand
			interrupt()
		case <-quiet.Done():
		}
	}()
	w.sync(quiet, request)
	if quiet.Err() != nil {
		w.later.Reset(quietTime)
	}
	interrupt()
	if next, ok := <-arrived; ok {
		next()
	}
}

func (w *watcher) sync(ctx context.Context, request Request) {
	if request.hints == nil || len(request.hints) > 0 {
		w.syncNow(ctx, request)
	}
}

func (w *watcher) syncNow(ctx context.Context, request Request) {
	report, err := w.pass(ctx, request)
	if err == nil {
		isNews := func(c Result) bool { return !c.Known }
		w.noteForModel(report, len(request.hints) > 0 || request.Choices != nil || slices.ContainsFunc(report.Changes, isNews))
		w.emit(report)
	} else if !errors.Is(err, context.Canceled) {
		w.Emit(Event{Err: err})
	}
}

func (w *watcher) emit(report *Report) {
	if report.First {
		w.Emit(Event{Notice: "there was no base, so one was recorded; what differs now is drift"})
	}
	if w.conflicts = report.Conflicts; !report.unsteady || len(report.Changes)+len(report.Problems) > 0 {
		w.Emit(Event{Report: report})
	}
}

// admit returns the paths that may be read now, and keeps those in their grace period for later.
func (w *watcher) admit(absolute ...string) []string {
	paths := make([]string, len(absolute))
	for i, path := range absolute {
		paths[i] = w.engine.disk.Rel(path)
	}
	ready, wait := w.grace.Admit(time.Now(), paths...)
	if wait > 0 {
		w.graceOver.Reset(wait)
	}
	return append([]string{}, ready...)
}

func (w *watcher) pass(ctx context.Context, request Request) (*Report, error) {
	request.Mapping = w.Mapping
	report, err := w.engine.Sync(ctx, request)
	if request.DryRun {
		return report, err
	}
	if err != nil {
		if request.hints != nil {
			w.later.Reset(quietTime) // so that these saves are not forgotten
		}
		return nil, err
	}
	for _, write := range report.Writes {
		w.grace.Start(time.Now(), write.Path)
	}
	w.dropRepeatedProblems(report)
	w.uncounted = report.unfinished
	w.idle.Reset(idleTime)
	if report.unsteady {
		w.later.Reset(lock.GracePeriod)
	} else if len(request.hints) > 0 && (report.HasLeftovers() || report.HasFailures()) {
		w.later.Reset(quietTime)
	}
	return report, w.listen()
}

// dropRepeatedProblems tells of each problem once, for as long as it lasts.
func (w *watcher) dropRepeatedProblems(report *Report) {
	told := w.problems
	if len(report.Problems) > 0 || !report.unsteady {
		w.problems = slices.Clone(report.Problems)
	}
	report.Problems = slices.DeleteFunc(report.Problems, func(p Problem) bool { return slices.Contains(told, p) })
}

// reload takes up an edit to the configuration. A bad one leaves the last good one in force.
func (w *watcher) reload() {
	text, err := edit.ReadSettings(w.Config.Path)
	if err != nil || len(text) == 0 || bytes.Equal(text, w.configText) {
		return
	}
	w.configText = text
	cfg, err := w.Reload()
	if err == nil && !reflect.DeepEqual(cfg, w.Config) {
		if err = w.start(cfg); err == nil {
			w.modelDue.Reset(0) // the budget may have been raised
			if w.Reloaded != nil {
				w.Reloaded(cfg)
			}
			w.Emit(Event{Notice: "reloaded " + w.engine.disk.Rel(cfg.Path)})
		}
	}
	if err != nil {
		w.Emit(Event{Err: err})
	}
}
