package sync

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
	"s2c/internal/git"
	"s2c/state"
)

// pass is one attempt at a run. It leaves the stored state alone until it commits.
type pass struct {
	*Engine
	Request
	ctx    context.Context
	repo   *git.Repo
	draft  edit.Draft
	report *Report

	branchName string
	// switched is true when the last pass was on another branch.
	switched bool
	branch   *state.Branch
	// jobs holds each mapping's latest.
	jobs []*job
	// dirty is true once the state has something new to save.
	dirty bool
	// evidence is set when the pass delivers the model's work.
	evidence state.Hash
	// screenFound is true once a mapping has the screen that was asked for.
	screenFound bool
	// picks are the edits that the page asked for.
	picks []picked
}

func newPass(ctx context.Context, e *Engine, request Request, notices []string) *pass {
	return &pass{
		Engine: e, Request: request, ctx: ctx, repo: git.Find(e.disk.Root), draft: edit.Draft{},
		report: &Report{Changes: []Result{}, Notices: slices.Clone(notices)}, dirty: e.store.Unsaved(),
	}
}

func (p *pass) previews() bool { return p.DryRun || p.Inspect }

func (p *pass) run(mappings []*mapping) error {
	if p.repo != nil && p.repo.Operation() != "" {
		p.waitForGit(mappings, "a git "+p.repo.Operation()+" is in progress; nothing is synced until it is finished or aborted")
		return nil
	}
	p.enterBranch()
	for _, m := range mappings {
		j := p.newJob(m)
		if err := j.run(); err != nil {
			return err
		}
		p.jobs = append(p.jobs, j)
	}
	if p.Screen != "" && !p.screenFound && len(p.report.Problems) == 0 {
		return UsageError(fmt.Sprintf("no screen that syncs to code has the name or id %q; `s2c link` lists them", p.Screen))
	}
	if p.asUser != nil {
		if err := p.editAsUser(); err != nil {
			return err
		}
	}
	if err := p.relay(); err != nil {
		return err
	}
	for _, j := range p.jobs {
		j.reportLeftovers()
	}
	p.report.Writes = p.draft.Writes()
	if err := p.ctx.Err(); err != nil {
		return err
	}
	return p.commit()
}

// relay lets mappings see what the page, or others that share a file, wrote to it.
func (p *pass) relay() error {
	for range len(p.jobs) {
		for i, j := range p.jobs {
			if (len(p.jobs) > 1 || p.asUser != nil) && j.missedWrites() {
				again := j.again()
				if err := again.run(); err != nil {
					return err
				}
				// If a save in progress has stopped it, the base must still move past what j has drafted.
				if again.next != nil {
					p.jobs[i] = again
				}
			}
		}
	}
	return nil
}

func (p *pass) commit() error {
	if p.DryRun || p.Inspect && !p.report.First {
		if p.report.First && !p.Stateless && len(p.report.Changes) == 0 {
			p.report.Notices = append(p.report.Notices, "there is no base yet, and a dry run records none; edits are synced from the first `s2c sync` on")
		}
		p.report.First = false
		return p.finish(false)
	}
	isNews := func(c Result) bool { return !c.Known && !c.Trivial() }
	if p.Inspect || len(p.report.Writes) == 0 && p.evidence == (state.Hash{}) && !slices.ContainsFunc(p.report.Changes, isNews) {
		if err := p.finish(true); err != nil || !p.dirty {
			return err
		}
		return p.store.Save()
	}
	run := &state.Run{Evidence: p.evidence, Requests: p.requests}
	return p.store.Commit(run, p.report.Writes, func() error {
		p.report.Run = state.RunID(run.Number)
		if err := p.finish(true); err != nil {
			return err
		}
		news := *p.report
		news.Changes = slices.DeleteFunc(slices.Clone(news.Changes), func(c Result) bool { return c.Known })
		return p.keepReport(run, &news)
	})
}

func (e *Engine) keepReport(run *state.Run, report *Report) error {
	text, err := json.Marshal(report, state.Lenient())
	run.Report = state.Sum(text)
	return errors.Join(err, e.store.Put(run.Report, text))
}

// finish does what need not delay the edit: it counts the drift, and moves the bases.
func (p *pass) finish(keep bool) error {
	for _, j := range p.jobs {
		if j.next == nil {
			continue
		}
		j.tellUnfollowed()
		if err := j.countDrift(); err != nil {
			return err
		}
		j.libraries = j.next.Libraries
		if keep && (!p.Inspect || j.first) {
			p.branch.Bases[j.ID], j.unsettled = j.next, j.postponed
		}
	}
	if keep && p.dirty {
		if p.repo != nil {
			// A switch since the scan leaves alone the files that both branches share, so their hashes do not tell of it.
			if p.branch.Commit = p.repo.Commit(); p.repo.Branch() != p.branchName {
				return &edit.MovedError{Path: "git's HEAD"}
			}
		}
		if p.store.State.Enter(p.branchName, p.branch); p.switched {
			p.store.State.ForgetBranches(func(name string) bool { return p.repo != nil && p.repo.Resolve("refs/heads/"+name) != "" })
		}
	}
	return nil
}
