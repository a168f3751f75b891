package sync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/repair"
	"s2c/internal/verify"
)

// Verification is the evidence on changes that are already in the tree.
type Verification struct {
	Verdict verify.Verdict `json:"verdict"`
	Files   []string       `json:"files"`
	Checks  []verify.Check `json:"checks"`
}

// Verify checks the sources that differ from a git revision, HEAD by default, whoever changed
// them, and that they are in step with the design. It writes nothing.
func (e *Engine) Verify(ctx context.Context, mappingID, since string) (Verification, error) {
	projects, edits := map[string]repair.Project{}, map[string][]edit.Write{}
	report, err := e.Sync(ctx, Request{Mapping: mappingID, DryRun: true, then: func(j *job) (err error) {
		projects[j.ID] = j.project()
		edits[j.ID], err = j.editsSince(cmp.Or(since, "HEAD"))
		return err
	}})
	if err != nil {
		return Verification{}, err
	}
	v := Verification{Files: []string{}}
	for _, m := range e.mappings {
		if writes := edits[m.ID]; len(writes) > 0 {
			checks, err := repair.Inspect(ctx, projects[m.ID], writes)
			if err != nil {
				return v, err
			}
			v.Files, v.Checks = append(v.Files, pathsOf(writes)...), append(v.Checks, checks...)
		}
	}
	v.Checks = append(v.Checks, inStep(report))
	v.Verdict = verify.Judge(v.Checks)
	return v, nil
}

func (j *job) editsSince(revision string) (writes []edit.Write, err error) {
	if j.repo == nil || j.repo.Resolve(revision) == "" {
		return nil, UsageError(fmt.Sprintf("git knows no commit %s here, to compare the files with", revision))
	}
	commit := j.repo.Resolve(revision)
	paths, err := j.repo.Changed(commit)
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return isDesign(path) || !j.holds(path) })
	committed, err := j.repo.Show(commit, paths)
	for _, path := range paths {
		before, existed := committed[path]
		after, unread := j.disk.Read(path)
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
