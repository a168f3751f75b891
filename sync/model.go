package sync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"s2c/internal/claude"
	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/page"
	"s2c/internal/preview"
	"s2c/internal/repair"
	"s2c/internal/verify"
	"s2c/lock"
	"s2c/prompts"
	"s2c/state"
)

// The model never works under the engine's lock. A consultation makes short passes instead: one to
// write a commission, a dry one to read back each answer, and one to deliver the best.

// Budget is what one process may spend. Engines may share one, and its zero value is ready for [Engine.UseModel].
type Budget = claude.Budget

// UseModel lets [Engine.Consult] call the model. Without it, no engine does.
func (e *Engine) UseModel(budget *Budget) {
	settings := e.config.Settings
	if budget.SetLimits(settings.MaxBudgetUsd, settings.MaxDailyUsd); budget.Dir == "" {
		budget.Dir = filepath.Join(e.config.Dir, config.LocalDir)
	}
	e.model = &claude.CLI{Model: settings.Model, Timeout: time.Duration(settings.ModelTimeoutMs) * time.Millisecond, Budget: budget}
}

// UseStandIn puts prepared replies in the model's place.
func (e *Engine) UseStandIn(replies repair.Model) { e.model = replies }

// Consult gives the model what an earlier pass left for it, also what it has failed at before.
// The report tells what that settled and all that is left, so it follows first in [Report.Then].
// It is valid with an error too.
func (e *Engine) Consult(ctx context.Context, request Request, first *Report) (*Report, error) {
	total := first.Leftovers()
	if !e.WouldConsult(request, first) {
		return total, nil
	}
	c := e.newConsultation(Request{Mapping: request.Mapping, Direction: request.Direction}, first.Changes)
	c.again, c.tell = true, e.Tell
	c.pass = func(ctx context.Context, request Request) (*Report, error) {
		report, err := e.Sync(ctx, request)
		if err == nil && !request.DryRun {
			total = total.Then(report)
		}
		return report, err
	}
	c.recorded = func(report *Report) { total.Run, total.CostUsd = report.Run, total.CostUsd+report.CostUsd }
	for {
		worked, err := c.step(ctx)
		if unavailable, ok := errors.AsType[claude.Unavailable](err); ok {
			_, err = c.pass(ctx, c.request)
			total.Notices = append(total.Notices, unavailable.Error())
			return total, err
		}
		if err != nil || !worked {
			return total, err
		}
	}
}

// WouldConsult reports whether [Engine.Consult] has anything to give to the model.
func (e *Engine) WouldConsult(request Request, report *Report) bool {
	return e.model != nil && report.forModel && !request.DryRun && !request.Approve
}

// consultation is the model's work on what passes have left.
type consultation struct {
	// Engine is for the state alone, and may be used beside the one that makes the passes.
	*Engine
	request Request
	pass    func(context.Context, Request) (*Report, error)
	// recorded hears of a run that wrote nothing, and tell, if set, of each step.
	recorded func(*Report)
	tell     func(string)
	// done is what the fast paths did before.
	done []Result
	// again is true when the user has asked, so that earlier failures get another try; asked have had it.
	again bool
	asked []state.Claim
}

func (e *Engine) newConsultation(request Request, done []Result) *consultation {
	return &consultation{Engine: e, request: request, done: done}
}

// commission is one batch of changes, ready to be given to the model.
type commission struct {
	mapping *mapping
	branch  string
	claims  []state.Claim
	// results are the changes as reports show them.
	results []Result
	kind    prompts.Kind
	work    prompts.Work
	task    repair.Task
	// conflicts are set for a merge, and choices once the model has answered.
	conflicts []Conflict
	choices   []Choice
	// requests are the ids of the page's wishes, which take the place of claims.
	requests []string
	// spared are picks from whose pages nothing is deleted without a review.
	spared []page.Pick
	// heldAs is the run that held it for review, if one did.
	heldAs int
	// isOffer is true when even a ready edit waits for `s2c apply`.
	isOffer bool
	// onRecord is evidence that no round changes, and pages are what shows the edit that was rehearsed last.
	onRecord []verify.Check
	pages    []preview.Page
}

// step does one commission, if there is one.
func (c *consultation) step(ctx context.Context) (worked bool, err error) {
	err = c.alone(ctx, func() error {
		var next *commission
		request := c.request
		request.then = func(j *job) (err error) {
			if next == nil || next.mapping == j.mapping {
				next, err = j.commission(c.wants, c.done)
			}
			return err
		}
		if _, err := c.pass(ctx, request); err != nil || next == nil {
			return err
		}
		worked = true
		return c.carryOut(ctx, next)
	})
	return worked, err
}

// alone waits until no other model work runs. Otherwise a `sync` beside a `watch` would pay for the same change.
func (c *consultation) alone(ctx context.Context, work func() error) error {
	held, err := lock.Await(ctx, c.store.ModelLockPath(), func() { c.say("waiting for another model call to end") })
	if err != nil {
		return err
	}
	defer func() { _ = held.Release() }()
	return work()
}

func (c *consultation) wants(change state.Pending, claim state.Claim) bool {
	return change.Attempt == nil || c.again && !slices.Contains(c.asked, claim)
}

func (c *consultation) say(step string) {
	if c.tell != nil {
		c.tell(step)
	}
}

func (c *consultation) carryOut(ctx context.Context, m *commission) error {
	templates, err := prompts.Load(c.config.Settings.PromptDir)
	if err != nil {
		return &config.Error{Problem: err.Error(), Fix: "correct it, or leave promptDir out"}
	}
	m.task.Tell = func(step string) { c.say(m.subject() + ": " + step) }
	m.task.Prompt = func(turn repair.Turn) (string, string, error) {
		m.work.Turn = turn
		return templates.Render(m.kind, m.work)
	}
	overtaken := false
	m.task.ReadBack = func(ctx context.Context, writes []edit.Write) ([]verify.Check, error) {
		checks, err := c.rehearse(ctx, m, writes)
		overtaken = errors.Is(err, errOvertaken)
		return checks, err
	}
	if m.kind == prompts.ToCode || m.kind == prompts.Request {
		m.task.Look = &repair.Look{Pages: func([]edit.Write, string) []preview.Page { return m.pages }}
	}
	result, err := repair.Run(ctx, c.model, m.task)
	if _, unavailable := errors.AsType[claude.Unavailable](err); unavailable || len(result.Rounds) == 0 && err != nil {
		if m.kind == prompts.Merge && ctx.Err() == nil {
			err = errors.Join(err, c.giveUpMerges(ctx, m))
		}
		return err
	}
	if err != nil || overtaken { // what was spent is on record, and the changes are free to be asked again
		return errors.Join(err, c.record(context.WithoutCancel(ctx), m, evidenceOf(result), ending{isVoid: true, reason: result.Reason}))
	}
	c.asked = append(c.asked, m.claims...)
	return c.conclude(ctx, m, evidenceOf(result))
}

// isAsUser reports whether the edit answers no change of the design, and so counts as the user's own.
func (m *commission) isAsUser() bool { return len(m.claims) == 0 && !m.kind.IsInquiry() }

func (m *commission) subject() string {
	if len(m.results) == 1 {
		return m.results[0].Subject
	}
	return fmt.Sprintf("%s and %d more", m.results[0].Subject, len(m.results)-1)
}

// rehearse reads an answer back in a dry run.
func (c *consultation) rehearse(ctx context.Context, m *commission, writes []edit.Write) (checks []verify.Check, err error) {
	if m.kind == prompts.Merge || m.kind.IsInquiry() { // neither is an edit; the fast paths check a merge as they write it
		return []verify.Check{{Name: "answer", Status: verify.Passed}}, nil
	}
	if m.isAsUser() { // no design says what it should read as
		return m.onRecord, nil
	}
	request := c.request
	request.DryRun = true
	err = c.onceSteady(ctx, m, request, func(j *job) error {
		t, err := j.propose(m.claims, writes)
		if err == nil {
			if checks = t.checks(); m.kind == prompts.ToCode {
				m.pages = t.pages()
			}
		}
		return err
	})
	if errors.Is(err, errBusy) {
		return []verify.Check{{Name: readBackCheck, Status: verify.Skipped, Findings: []string{err.Error()}}}, nil
	}
	return checks, err
}

// onceSteady makes a pass with a step for the commission's mapping. It gives a file that is being typed a moment.
func (c *consultation) onceSteady(ctx context.Context, m *commission, request Request, step func(*job) error) error {
	const tries, pause = 10, 500 * time.Millisecond
	for try := 1; ; try++ {
		reached := false
		own := func(j *job) error {
			if j.ID != m.mapping.ID {
				return nil
			}
			reached = true
			return step(j)
		}
		if m.isAsUser() {
			request.requests, request.asUser = m.requests, func(jobs []*job) (err error) {
				for _, j := range jobs {
					err = cmp.Or(err, own(j))
				}
				return err
			}
		} else {
			request.then = own
		}
		_, err := c.pass(ctx, request)
		if err == nil && !reached {
			err = errBusy
		}
		if !errors.Is(err, errBusy) || try == tries {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
