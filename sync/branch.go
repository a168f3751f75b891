package sync

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"s2c/state"
)

var errGitWriting = errors.New("git is changing the work tree; if no git command is running, delete .git/index.lock")

// waitForGit ends a pass that may plan nothing, and keeps its hints for the next.
func (p *pass) waitForGit(mappings []*mapping, reason string) *Report {
	p.report = &Report{Changes: []Result{}, Notices: p.report.Notices, unsteady: true}
	for _, m := range mappings {
		for _, path := range p.hints {
			m.unsettled[path] = true
		}
		if !p.patient {
			p.report.Problems = append(p.report.Problems, Problem{m.ID, reason, true})
		}
	}
	return p.report
}

// ensureGitIsStill fails if what was just scanned may be half of a switch.
func (p *pass) ensureGitIsStill() error {
	if p.repo != nil && (p.repo.Writing() || p.repo.Branch() != p.branchName || p.repo.Operation() != "") {
		return errGitWriting
	}
	return nil
}

// enterBranch picks the bases of the current branch. A new branch starts from the one before.
func (p *pass) enterBranch() {
	stored := p.store.State
	if p.repo != nil {
		p.branchName = p.repo.Branch()
	}
	p.branch = &state.Branch{Bases: map[string]*state.Base{}}
	from, returned := stored.Branches[p.branchName]
	if !returned {
		from = stored.Branches[stored.Branch]
	}
	if from == nil || p.Stateless {
		return
	}
	maps.Copy(p.branch.Bases, from.Bases)
	if p.branchName == stored.Branch {
		return
	}
	p.dirty, p.switched, p.hints = true, true, nil
	arrival := &state.Arrival{Commit: from.Commit, Returned: true}
	if p.repo == nil || stored.Branch == "" {
		return // git came or went, and the files stayed
	}
	last := p.repo.LastSwitch()
	if previous := stored.Branches[stored.Branch]; last.From == stored.Branch && last.Left == last.Arrived && previous != nil {
		p.branch.Bases = maps.Clone(previous.Bases) // like `switch -c`, it changed no file
		return
	}
	if !returned {
		arrival = &state.Arrival{Commit: last.Arrived}
	}
	for id, base := range p.branch.Bases {
		base = base.Clone()
		base.Arrival, p.branch.Bases[id] = arrival, base
	}
}

// arrive takes what a branch switch did to the files into the base. On a branch seen before,
// that is uncommitted work which was left behind; on another, all that its commit holds.
func (j *job) arrive() error {
	arrival := j.base.Arrival
	j.next.Arrival = nil
	if arrival == nil || arrival.Commit == "" || j.repo == nil || len(j.changed) == 0 {
		return nil
	}
	committed, err := j.repo.Show(arrival.Commit, j.changed)
	if err != nil {
		return err
	}
	for _, path := range slices.Clone(j.changed) {
		text, tracked := committed[path]
		current, err := j.stored(j.next)(path)
		switch {
		case arrival.Returned && j.wasTakenBack(path, arrival.Commit):
			continue
		case tracked == (err == nil) && sameLines(text, current):
			j.adopt(path)
		case tracked && !arrival.Returned:
			if err := j.record(j.base, look(path, text)); err != nil {
				return err
			}
		default:
			continue
		}
		j.next.Pending, j.next.Guards, j.next.Removals, j.next.Proposals, j.next.Deliveries = nil, nil, nil, nil, nil // they were about the other branch's files
		j.next.Trail = state.Trail{}
	}
	return nil
}

// wasTakenBack tells an edit that was committed from work that was left behind, where both leave a file as
// an older commit has it. What was stashed, or taken along to another branch and committed there, git has stored.
func (j *job) wasTakenBack(path, older string) bool {
	last, err := j.stored(j.base)(path)
	return err == nil && j.repo.Commit() != older && !j.repo.Stores(path, last)
}

// sameLines overlooks the line ends that a checkout converts.
func sameLines(a, b []byte) bool {
	return bytes.Equal(bytes.ReplaceAll(a, []byte("\r"), nil), bytes.ReplaceAll(b, []byte("\r"), nil))
}

// rewind takes a commit as the base: the one asked for, or HEAD in a first run with a direction.
func (j *job) rewind() error {
	commit := ""
	switch {
	case j.relayed:
	case j.Since != "":
		if j.repo != nil {
			commit = j.repo.Resolve(j.Since)
		}
		if commit == "" {
			return UsageError(fmt.Sprintf("--since %s: git knows no such commit here", j.Since))
		}
	case j.first && j.Request.Direction != "" && j.repo != nil:
		commit = j.repo.Resolve("HEAD")
	}
	if commit == "" {
		return nil
	}
	paths, err := j.repo.Changed(commit)
	if err != nil {
		return err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !j.holds(path) })
	committed, err := j.repo.Show(commit, paths)
	if err != nil {
		return err
	}
	for _, path := range paths {
		old := sighting{path: path}
		if text, ok := committed[path]; ok {
			old = look(path, text)
		} else if isDesign(path) {
			continue // a design that is new since then has no changes to tell
		}
		if err := j.record(j.base, old); err != nil {
			return err
		}
		if !slices.Contains(j.changed, path) {
			j.changed = append(j.changed, path)
		}
	}
	return nil
}
