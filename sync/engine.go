// Package sync is the engine. [Engine.Sync] makes one pass:
//
//	scan ─► diff ─► reconcile ─► route ─► verify ─► commit
//
// The base is the files as they were last seen, less the changes that are still pending.
// So a pass finds what is new by hash and then by property, joins it to what was pending,
// and carries each change across in a draft, where it must read back as intended. The draft
// is then written as one run. The engine prints nothing: it takes requests and returns reports.
package sync

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/repair"
	"s2c/internal/verify"
	"s2c/lock"
	"s2c/state"
)

// Engine keeps one project in step. It is not safe for concurrent use.
type Engine struct {
	// Progress, when set, hears how many of a long scan's files have been read.
	Progress func(done, total int)
	// Tell, when set, hears each step of the model's work.
	Tell func(step string)

	model    repair.Model
	config   *config.Config
	disk     edit.Disk
	store    *state.Store
	mappings []*mapping
}

// Request says what a pass should do. The zero Request syncs everything both ways.
type Request struct {
	// Mapping limits the pass to one mapping.
	Mapping string
	// Direction applies one side's changes, and lets that side win conflicts.
	Direction config.Direction
	// DryRun plans, and writes neither files nor state.
	DryRun bool
	// Inspect is a dry run that lists the drift, and records the base if there is none.
	Inspect bool
	// Stateless, in a dry run, does without the base, so that every disagreement is drift.
	Stateless bool
	// All applies drift too, in Direction.
	All bool
	// Since is a git revision to take as the base.
	Since string
	// Approve lets through the deletions that were held for review.
	Approve bool
	// Dismiss gives up the changes that are refused.
	Dismiss bool
	// Screen has the model bring one whole screen in step, by name or id.
	Screen string
	// Choices settle conflicts that an earlier report listed.
	Choices []Choice

	// hints, when not nil, are the only paths that may have changed.
	hints []string
	// patient postpones what may be a save in progress, and does not report it.
	patient bool
	// oneByOne does without convoys.
	oneByOne bool
	// then is a further step for each mapping, once the fast paths have had their turn. An error from it ends the pass.
	then func(*job) error
	// asUser, after that, may draft edits to the code which count as the user's. requests are the ids that they answer.
	asUser   func([]*job) error
	requests []string
}

// UsageError is a request that cannot be made.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// New returns the engine for a project. It reads nothing yet.
func New(cfg *config.Config) *Engine { return newEngine(cfg, edit.Disk{Root: cfg.Dir}) }

func newEngine(cfg *config.Config, disk edit.Disk) *Engine {
	e := &Engine{config: cfg, disk: disk, store: state.NewStore(disk, filepath.Join(cfg.Dir, config.LocalDir), cfg.Settings.StateFile)}
	for _, m := range cfg.Mappings {
		e.mappings = append(e.mappings, newMapping(m, disk))
	}
	return e
}

func (e *Engine) selected(id string) ([]*mapping, error) {
	if id == "" {
		return e.mappings, nil
	}
	var ids []string
	for _, m := range e.mappings {
		if m.ID == id {
			return []*mapping{m}, nil
		}
		ids = append(ids, m.ID)
	}
	return nil, UsageError(fmt.Sprintf("there is no mapping %q; choose from %s", id, strings.Join(ids, ", ")))
}

// Sync makes one pass. A problem with one file or mapping is in the report, and the rest goes on.
func (e *Engine) Sync(ctx context.Context, request Request) (report *Report, err error) {
	mappings, err := e.selected(request.Mapping)
	if err != nil {
		return nil, err
	}
	if request.Direction == config.Both {
		request.Direction = ""
	}
	if request.All && request.Direction == "" {
		return nil, UsageError("--all overwrites one side with the other; say which with -d pen-to-code or -d code-to-pen")
	}
	if request.Screen != "" && request.Direction == config.CodeToPen {
		return nil, UsageError("--screen builds code from the design, which -d code-to-pen rules out")
	}
	err = e.locked(ctx, request.DryRun, func(notices []string) error {
		report, err = e.passUntilSteady(ctx, request, mappings, notices)
		return err
	})
	return report, err
}

// passUntilSteady plans again for as long as the project moves under the plan.
func (e *Engine) passUntilSteady(ctx context.Context, request Request, mappings []*mapping, notices []string) (*Report, error) {
	const (
		mostAttempts = 20
		gitPatience  = 3 * time.Second
		gitPause     = 10 * time.Millisecond
	)
	started, afresh := time.Now(), false
	for attempt := 1; ; attempt++ {
		p := newPass(ctx, e, request, notices)
		err := e.surviving(request.hints, func() error { return p.run(mappings) })
		moved, hasMoved := errors.AsType[*edit.MovedError](err)
		switch {
		case err == nil:
			return p.report, nil
		case errors.Is(err, errGitWriting) && (request.patient || time.Since(started) > gitPatience):
			return p.waitForGit(mappings, err.Error()), nil
		case errors.Is(err, errGitWriting):
			attempt--
			time.Sleep(gitPause)
		case hasMoved && attempt < mostAttempts:
			for _, m := range mappings {
				m.unsettled[moved.Path] = true
			}
			e.store.Forget()
			if _, err := e.store.Load(); err != nil {
				return nil, err
			}
		case errors.Is(err, state.ErrCorrupt) && !afresh:
			notices = append(notices, err.Error()+"; starting afresh, so differences show as drift")
			e.store.State.Branches, afresh = nil, true
		default:
			return nil, err
		}
	}
}

// locked runs step with the state loaded and any interrupted run taken back.
func (e *Engine) locked(ctx context.Context, readOnly bool, step func(notices []string) error) (err error) {
	if !readOnly {
		if err := e.store.Create(); err != nil {
			return err
		}
	}
	if e.store.Exists() {
		held, err := lock.Acquire(ctx, e.store.LockPath())
		if err != nil {
			return err
		}
		defer func() { _ = held.Release() }() // it ends with the process at the latest
	}
	defer func() {
		if err = errors.Join(err, e.store.Close()); err != nil {
			e.store.Forget()
		}
	}()
	e.store.ReadOnly = readOnly
	notice, err := e.store.Load()
	if err != nil {
		return err
	}
	var notices []string
	if notice != "" {
		notices = append(notices, notice)
	}
	if !readOnly {
		restored, err := e.store.Recover(verify.Parses)
		if err != nil {
			return err
		}
		if len(restored) > 0 {
			notices = append(notices, "took back an interrupted run in "+strings.Join(restored, ", "))
		}
	}
	return step(notices)
}
