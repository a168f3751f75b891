package sync

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/verify"
	"s2c/state"
)

func runNumber(id string) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(strings.ToLower(id), "r-"))
	return number
}

// findRun returns the run with an id, or without one the last whose writes still stand.
func (e *Engine) findRun(id string) (*state.Run, error) {
	number := runNumber(id)
	if waiting, ok := e.proposalOf(number); ok && !slices.ContainsFunc(e.store.State.Runs, func(run *state.Run) bool { return run.Number == number }) {
		return &state.Run{Number: number, Evidence: waiting.Evidence}, nil // it has outlasted its place in the journal
	}
	for _, run := range slices.Backward(e.store.State.Runs) {
		if run.Number == number || id == "" && len(run.Writes) > 0 && run.UndoneBy == 0 && run.Undoes == 0 {
			return run, nil
		}
	}
	if id == "" {
		return nil, errNothingToUndo
	}
	return nil, UsageError(fmt.Sprintf("there is no run %s; `s2c log` lists those that are kept", id))
}

var errNothingToUndo = errors.New("there is nothing to undo")

// Undo takes a run back, and returns the run that did so. Edits made since stay, and
// what was undone becomes drift. A run that is held for review is turned down.
func (e *Engine) Undo(ctx context.Context, id string) (entry Entry, err error) {
	err = e.locked(ctx, false, func([]string) error {
		undone, err := e.findRun(id)
		if err != nil {
			return err
		}
		var made, writes []edit.Write
		if waiting, ok := e.proposalOf(undone.Number); ok {
			waiting.discard()
		} else if made, writes, err = e.planUndo(undone); err != nil {
			return fmt.Errorf("cannot undo %s: %w", state.RunID(undone.Number), err)
		}
		run := &state.Run{Undoes: undone.Number}
		err = e.store.Commit(run, writes, func() error {
			undone.UndoneBy = run.Number
			e.forgetLearned(undone.Number)
			if i := slices.IndexFunc(e.store.State.Runs, func(r *state.Run) bool { return r.Number == undone.Undoes }); i >= 0 {
				e.store.State.Runs[i].UndoneBy = 0 // undoing an undo makes the first run stand again
			}
			return errors.Join(e.rewindBases(ctx, made, writes), e.keepReport(run, &Report{Changes: []Result{}}))
		})
		entry = e.entry(run)
		return err
	})
	return entry, err
}

// planUndo returns the writes that a run made, and those that take them back.
func (e *Engine) planUndo(run *state.Run) (made, writes []edit.Write, err error) {
	switch {
	case run.UndoneBy > 0:
		return nil, nil, fmt.Errorf("%s has undone it already", state.RunID(run.UndoneBy))
	case len(run.Writes) == 0:
		return nil, nil, errors.New("it wrote nothing")
	}
	if made, err = e.store.Writes(run.Writes); err != nil {
		return nil, nil, err
	}
	for _, write := range made {
		back, err := e.takeBack(write)
		if err != nil {
			return nil, nil, err
		}
		writes = append(writes, back)
	}
	if !slices.ContainsFunc(writes, func(w edit.Write) bool { return !w.Void() }) {
		return nil, nil, errors.New("the files do not hold its edit; is this the branch that it was made on?")
	}
	return made, writes, nil
}

func (e *Engine) takeBack(write edit.Write) (edit.Write, error) {
	text, err := e.disk.Read(write.Path)
	if write.Creates || write.Removes {
		if errors.Is(err, fs.ErrNotExist) != write.Removes || !bytes.Equal(text, write.After) {
			return write, fmt.Errorf("%s has been edited, made or deleted since; take that back first, or make the change by hand", write.Path)
		}
		return write.Inverse(), nil
	}
	if err = cmp.Or(err, e.disk.EnsureWritable(write.Path)); err != nil {
		return write, err
	}
	reverted, err := write.Revert(text)
	if err != nil {
		return write, fmt.Errorf("%w; take that edit back first, or make the change by hand", edit.InFile(write.Path, err))
	}
	if err := verify.Parses(write.Path, reverted); err != nil && verify.Parses(write.Path, text) == nil && !bytes.Equal(text, write.After) {
		return write, fmt.Errorf("with the edits made since, it would not parse: %w", err)
	}
	return edit.Write{Path: write.Path, Before: text, After: reverted}, nil
}

// rewindBases takes the writes back in the bases too, so that the undo is no edit, while
// edits that have not been synced yet still are.
func (e *Engine) rewindBases(ctx context.Context, made, writes []edit.Write) error {
	p := newPass(ctx, e, Request{}, nil)
	p.enterBranch()
	for _, m := range e.mappings {
		j := p.newJob(m)
		if err := e.store.LoadFiles(&j.base.Files); err != nil {
			return err
		}
		j.next = j.base
		for i, write := range made {
			known, err := j.stored(j.base)(write.Path)
			if err != nil && (!write.Removes || !j.holds(write.Path)) {
				continue // not this mapping's
			}
			if known, err = write.Revert(known); err != nil {
				known = writes[i].After
			}
			seen := look(write.Path, known)
			if write.Creates {
				seen = sighting{path: write.Path}
			}
			if err := j.record(j.base, seen); err != nil {
				return err
			}
			j.base.Counted, j.base.Screens, j.base.Trail = false, nil, state.Trail{}
			if isDesign(write.Path) {
				j.base.Guards = nil
			}
		}
	}
	e.store.State.Enter(p.branchName, p.branch)
	return nil
}
