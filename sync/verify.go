package sync

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"s2c/internal/edit"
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
	// Ban, if set, is why none of the project's own code may run.
	Ban string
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
	project repair.Project
	look    *repair.Look
	round   repair.Inspection
}

// Verify checks what differs from a git revision, whoever changed it, and that the code
// is in step with the design. Unless it repairs, it writes none of the user's files.
func (e *Engine) Verify(ctx context.Context, request VerifyRequest) (Verification, error) {
	changes, err := e.changesSince(request.Since)
	if err != nil {
		return Verification{}, err
	}
	inspections, err := e.planInspections(ctx, request, changes)
	if err != nil {
		return Verification{}, err
	}
	step, err := e.inStep(ctx, request.Mapping, changes.commit)
	if err != nil {
		return Verification{}, err
	}
	var all repair.Round
	for _, in := range inspections {
		if in.round, err = repair.Inspect(ctx, in.project, changes.writes, in.look); err != nil {
			return Verification{}, err
		}
		if request.Repair && in.round.CallsForRepair() {
			return e.repair(ctx, request, in, changes.writes)
		}
		all.Checks, all.Shots, all.Diff = append(all.Checks, in.round.Checks...), append(all.Shots, in.round.Shots...), all.Diff+in.round.Diff
	}
	// Being in step says nothing of code that nothing else has looked at.
	if why := whyUnchecked(all.Checks); why != "" {
		all.Checks = append(all.Checks, verify.Check{Name: "evidence", Status: verify.Skipped, Findings: []string{"nothing could be checked: " + why}})
	}
	all.Checks = append(append(all.Checks, verify.Uncovered(changes.notes()...)...), step)
	v := Verification{Verdict: verify.Judge(all.Checks), Reason: repair.Reason(all.Checks), Files: append([]string{}, pathsOf(changes.writes)...), Checks: all.Checks}
	if request.Record {
		result := repair.Result{Verdict: v.Verdict, Reason: v.Reason, Checks: v.Checks, Rounds: []repair.Round{all}}
		v.Run, err = e.recordVerification(ctx, &Evidence{Result: result, Diff: all.Diff, Files: v.Files})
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

func (e *Engine) planInspections(ctx context.Context, request VerifyRequest, changes treeChanges) (inspections []*inspection, err error) {
	mappings, err := e.selected(request.Mapping)
	if err != nil {
		return nil, err
	}
	pictures, err := request.pages()
	if err != nil {
		return nil, err
	}
	if request.URL != "" {
		if err := preview.EnsureLoopback(request.URL); err != nil {
			return nil, UsageError(err.Error())
		}
	}
	wantsPages := request.URL != "" || len(pictures) > 0
	if wantsPages && len(mappings) > 1 {
		return nil, UsageError("the project has several mappings; say which one the page belongs to with -m")
	}
	for _, m := range mappings {
		if !wantsPages && !e.concern(changes, m) {
			continue
		}
		pages, err := e.pagesToVerify(ctx, m, pictures, pathsOf(changes.writes))
		if err != nil {
			return nil, err
		}
		in := &inspection{mapping: m, project: e.projectOf(m)}
		in.project.NoBaseline, in.project.Ban = changes.commit == "", request.Ban
		in.look = &repair.Look{URL: request.URL, Required: wantsPages, Pages: func(repairs []edit.Write, _ string) (moved []preview.Page) {
			for _, page := range pages {
				moved = append(moved, page.After(repairs))
			}
			return moved
		}}
		inspections = append(inspections, in)
	}
	return inspections, nil
}

// pagesToVerify returns the pictures and what shows the files, or with neither, the whole site.
func (e *Engine) pagesToVerify(ctx context.Context, m *mapping, pictures []preview.Page, files []string) ([]preview.Page, error) {
	pages, site := slices.Clone(pictures), []preview.Page{{}}
	// With no base, nothing is on its way, and so the files are read as they are.
	_, err := e.Sync(ctx, Request{Mapping: m.ID, DryRun: true, Stateless: true, then: func(j *job) error {
		pages, site = slices.Concat(pictures, j.pagesShowing(files)), j.addRoutes(site, j.codeNow().Routed())
		return nil
	}})
	if len(pages) == 0 {
		return site, err
	}
	return pages, err
}

// inStep checks that a sync would have nothing to do. With no base, as in CI, the commit stands for one.
func (e *Engine) inStep(ctx context.Context, mappingID, commit string) (verify.Check, error) {
	check := verify.Check{Name: "in-step", Status: verify.Passed}
	lacking := func(why string) (verify.Check, error) {
		return verify.Check{Name: check.Name, Status: verify.Skipped, Lacking: true, Findings: []string{why}}, nil
	}
	if !slices.ContainsFunc(e.mappings, func(m *mapping) bool { return m.HasDesign() }) {
		return lacking("the project has no design")
	}
	lacksBase := false
	report, err := e.Sync(ctx, Request{Mapping: mappingID, DryRun: true, then: func(j *job) error {
		lacksBase = lacksBase || j.first
		return nil
	}})
	if err == nil && lacksBase && commit != "" {
		report, err = e.Sync(ctx, Request{Mapping: mappingID, DryRun: true, Since: commit})
	}
	if err != nil {
		return check, err
	}
	for _, problem := range report.Problems {
		check.Findings = append(check.Findings, problem.Message)
	}
	var held []string
	for _, change := range report.Changes {
		if change.Direction == FromPage {
			held = append(held, fmt.Sprintf("%s is not in the tree: %s", change.Subject, change.Reason))
		} else if change.Outcome != Ignored {
			check.Findings = append(check.Findings, fmt.Sprintf("the %s of %s has not been synced (%s)", change.Property, change.Subject, change.Direction))
		}
	}
	if len(check.Findings) > 0 {
		check.Status, check.Advisory = verify.Failed, true
	} else if lacksBase && commit == "" {
		return lacking("there is no earlier sync or commit to tell changes from; `s2c check` shows the drift")
	}
	check.Findings = append(check.Findings, held...)
	return check, nil
}

// repair has the model put right what one inspection found. What it delivers is verified anew, with the rest.
func (e *Engine) repair(ctx context.Context, request VerifyRequest, in *inspection, given []edit.Write) (Verification, error) {
	entry, err := e.consultOnce(ctx, in.mapping.ID, func(j *job) *commission {
		m := j.commissionAgent(prompts.Repair, "repair what `s2c verify` found")
		m.task.Project, m.task.Given, m.task.Start, m.work.Diff = in.project, given, &in.round, in.round.Diff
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
	if err == nil && len(v.Files) == 0 && len(given) > 0 && !in.look.Required { // the repair took every change back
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
