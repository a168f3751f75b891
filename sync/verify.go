package sync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/git"
	"s2c/internal/preview"
	"s2c/internal/repair"
	"s2c/internal/verify"
	"s2c/prompts"
	"s2c/state"
)

// VerifyRequest says which changes in the tree to check, and against what.
type VerifyRequest struct {
	Mapping string
	// Since is the git revision that the changes are made to; HEAD by default.
	Since string
	// URL is a running server to load, in place of a copy of the project.
	URL string
	Images
	// Record keeps the evidence as a run. Repair, which needs that, gives failures to the model.
	Record, Repair bool
}

// Verification is the evidence on changes that are already in the tree.
type Verification struct {
	Run     string         `json:"run,omitempty"`
	Verdict verify.Verdict `json:"verdict"`
	Files   []string       `json:"files"`
	Reason  string         `json:"reason,omitempty"`
	Checks  []verify.Check `json:"checks"`
	CostUsd float64        `json:"costUsd"`
	// Held is true when the model's edit waits for [Engine.Apply].
	Held bool `json:"held,omitzero"`
}

// inspection is one mapping's part of a verification.
type inspection struct {
	mapping *mapping
	writes  []edit.Write
	look    *repair.Look
	round   repair.Inspection
}

// Verify checks the sources that differ from a git revision, whoever changed them, and that they
// are in step with the design. Unless it repairs, it writes none of the user's files.
func (e *Engine) Verify(ctx context.Context, request VerifyRequest) (Verification, error) {
	inspections, step, err := e.planInspections(ctx, request)
	if err != nil {
		return Verification{}, err
	}
	var all repair.Round
	var writes []edit.Write
	for i, in := range inspections {
		if inspections[i].round, err = repair.Inspect(ctx, e.projectOf(in.mapping), in.writes, in.look); err != nil {
			return Verification{}, err
		}
		all.Checks, all.Shots, writes = append(all.Checks, inspections[i].round.Checks...), append(all.Shots, inspections[i].round.Shots...), append(writes, in.writes...)
	}
	for _, in := range inspections {
		if request.Repair && in.round.CallsForRepair() {
			return e.repair(ctx, request, in)
		}
	}
	// Being in step says nothing of code that nothing else has looked at.
	if why := whyUnchecked(all.Checks); why != "" {
		all.Checks = append(all.Checks, verify.Check{Name: "evidence", Status: verify.Skipped, Findings: []string{"nothing could be checked: " + why}})
	}
	all.Checks, all.Diff = append(all.Checks, step), edit.Diff(writes)
	result := repair.Result{Verdict: verify.Judge(all.Checks), Reason: repair.Reason(all.Checks), Checks: all.Checks, Rounds: []repair.Round{all}, Writes: writes}
	v := Verification{Verdict: result.Verdict, Reason: result.Reason, Files: append([]string{}, pathsOf(writes)...), Checks: all.Checks}
	if request.Record {
		v.Run, err = e.recordVerification(ctx, evidenceOf(result))
	}
	return v, err
}

// whyUnchecked is "" if a check has run the code, or found fault with it. That it parses is too little to pass on.
func whyUnchecked(checks []verify.Check) string {
	switch {
	case len(checks) == 0:
		return "no source has changed; give --since, --url or --image"
	case slices.ContainsFunc(checks, verify.Check.IsEvidence):
		return ""
	}
	return "no type check, lint or build ran, and no page was loaded"
}

func (e *Engine) planInspections(ctx context.Context, request VerifyRequest) (inspections []inspection, step verify.Check, err error) {
	mappings, err := e.selected(request.Mapping)
	if err != nil {
		return nil, step, err
	}
	pictures, err := request.pages()
	if err != nil {
		return nil, step, err
	}
	if request.URL != "" {
		if err := preview.EnsureLoopback(request.URL); err != nil {
			return nil, step, UsageError(err.Error())
		}
	}
	wantsPages := request.URL != "" || len(pictures) > 0
	if wantsPages && len(mappings) > 1 {
		return nil, step, UsageError("the project has several mappings; say which one the page belongs to with -m")
	}
	pages := map[*mapping][]preview.Page{}
	for _, m := range mappings {
		in := inspection{mapping: m}
		if request.Since != "" || !wantsPages || git.Find(e.disk.Root) != nil {
			if in.writes, err = e.editsSince(cmp.Or(request.Since, "HEAD"), e.projectOf(m).Allows); err != nil {
				return nil, step, err
			}
		}
		in.look = &repair.Look{URL: request.URL, Required: wantsPages, Pages: func(repairs []edit.Write, _ string) []preview.Page {
			all := slices.Clone(pictures)
			for _, page := range pages[m] {
				all = append(all, page.After(repairs))
			}
			if len(all) == 0 {
				return []preview.Page{{}}
			}
			return all
		}}
		if len(in.writes) > 0 || wantsPages {
			inspections = append(inspections, in)
		}
	}
	// With no base, nothing is on its way, and so the files are read as they are.
	_, err = e.Sync(ctx, Request{Mapping: request.Mapping, DryRun: true, Stateless: true, then: func(j *job) error {
		if i := slices.IndexFunc(inspections, func(in inspection) bool { return in.mapping == j.mapping }); i >= 0 {
			pages[j.mapping] = j.pagesShowing(pathsOf(inspections[i].writes))
		}
		return nil
	}})
	if err != nil {
		return nil, step, err
	}
	report, err := e.unsynced(ctx, request)
	if err != nil {
		return nil, step, err
	}
	return inspections, inStep(report), nil
}

// unsynced reports what a sync would do. With no base, as in CI, the revision stands for one.
func (e *Engine) unsynced(ctx context.Context, request VerifyRequest) (*Report, error) {
	since, lacksBase := cmp.Or(request.Since, "HEAD"), false
	report, err := e.Sync(ctx, Request{Mapping: request.Mapping, DryRun: true, then: func(j *job) error {
		lacksBase = lacksBase || j.first
		return nil
	}})
	if repo := git.Find(e.disk.Root); err != nil || !lacksBase || repo == nil || repo.Resolve(since) == "" {
		return report, err
	}
	return e.Sync(ctx, Request{Mapping: request.Mapping, DryRun: true, Since: since})
}

// repair has the model put right what one inspection found. What it delivers is verified anew, with the rest.
func (e *Engine) repair(ctx context.Context, request VerifyRequest, in inspection) (Verification, error) {
	entry, err := e.consultOnce(ctx, in.mapping.ID, func(j *job) *commission {
		m := j.commissionAgent(prompts.Repair, "repair what `s2c verify` found")
		m.task.Given, m.task.Start, m.work.Diff = in.writes, &in.round, edit.Diff(in.writes)
		// A running server shows the tree and not the model's copy, so it only has its say afterwards.
		m.task.Look = &repair.Look{Required: in.look.Required && request.URL == "", Pages: in.look.Pages}
		return m
	})
	if err != nil {
		return Verification{}, err
	}
	if len(entry.Files) == 0 {
		return verificationOf(entry), nil
	}
	request.Repair, request.Record = false, false
	v, err := e.Verify(ctx, request)
	if err == nil && len(v.Files) == 0 && !in.look.Required { // the repair took every change back
		return verificationOf(entry), nil
	}
	v.Run, v.CostUsd = entry.Run, entry.CostUsd
	return v, err
}

func verificationOf(entry Entry) Verification {
	m := entry.Model
	return Verification{Run: entry.Run, Verdict: m.Verdict, Reason: m.Reason, Files: m.Files, Checks: m.Checks, CostUsd: entry.CostUsd, Held: entry.Held}
}

func (e *Engine) recordVerification(ctx context.Context, evidence *Evidence) (id string, err error) {
	err = e.locked(ctx, false, func([]string) error {
		run := &state.Run{}
		return e.store.Commit(run, nil, func() (err error) {
			id = state.RunID(run.Number)
			run.Evidence, err = e.keepEvidence(evidence)
			return errors.Join(err, e.keepReport(run, &Report{Changes: []Result{}, Verdict: evidence.Verdict}))
		})
	})
	return id, err
}

func (e *Engine) editsSince(revision string, wanted func(path string) bool) (writes []edit.Write, err error) {
	repo, commit := git.Find(e.disk.Root), ""
	if repo != nil {
		commit = repo.Resolve(revision)
	}
	if commit == "" {
		return nil, UsageError(fmt.Sprintf("git knows no commit %s here, to compare the files with", revision))
	}
	changed, err := repo.Changed(commit)
	if err != nil {
		return nil, err
	}
	untracked, err := repo.Untracked()
	if err != nil {
		return nil, err
	}
	paths := slices.DeleteFunc(append(changed, untracked...), func(path string) bool { return !wanted(path) })
	slices.Sort(paths)
	committed, err := repo.Show(commit, paths)
	for _, path := range slices.Compact(paths) {
		before, existed := committed[path]
		after, unread := e.disk.Read(path)
		if unread != nil && !errors.Is(unread, fs.ErrNotExist) {
			return nil, unread
		}
		writes = append(writes, edit.Write{Path: path, Before: before, After: after, Creates: !existed, Removes: unread != nil})
	}
	return writes, err
}

func inStep(report *Report) verify.Check {
	check := verify.Check{Name: "in-step", Status: verify.Passed}
	for _, problem := range report.Problems {
		check.Findings = append(check.Findings, problem.Message)
	}
	for _, change := range report.Changes {
		if change.Outcome != Ignored {
			check.Findings = append(check.Findings, fmt.Sprintf("the %s of %s has not been synced (%s)", change.Property, change.Subject, change.Direction))
		}
	}
	if len(check.Findings) > 0 {
		check.Status, check.Advisory = verify.Failed, true
	}
	return check
}
