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
	v := Verification{Files: []string{}}
	mappings, err := e.selected(mappingID)
	if err != nil {
		return v, err
	}
	for _, m := range mappings {
		project := e.projectOf(m)
		writes, err := e.editsSince(cmp.Or(since, "HEAD"), project.Allows)
		if err != nil {
			return v, err
		}
		if len(writes) == 0 {
			continue
		}
		round, err := repair.Inspect(ctx, project, writes, nil)
		if err != nil {
			return v, err
		}
		v.Files, v.Checks = append(v.Files, pathsOf(writes)...), append(v.Checks, round.Checks...)
	}
	report, err := e.Sync(ctx, Request{Mapping: mappingID, DryRun: true})
	if err != nil {
		return v, err
	}
	v.Checks = append(v.Checks, inStep(report))
	v.Verdict = verify.Judge(v.Checks)
	return v, nil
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
