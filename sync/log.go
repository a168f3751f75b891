package sync

import (
	"cmp"
	"context"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/internal/page"
	"s2c/state"
)

// Entry is a run as the journal has it.
type Entry struct {
	Report
	Time  time.Time `json:"time"`
	Files []string  `json:"files,omitempty"`
	// Undoes and UndoneBy link a run and its undo.
	Undoes   string `json:"undoes,omitempty"`
	UndoneBy string `json:"undoneBy,omitempty"`
	// Held is true while the run waits for `s2c apply`.
	Held bool `json:"held,omitempty"`
	// Ink is set when one run is asked for, and it was drawn.
	Ink []page.Ink `json:"-"`
	// Model is set when one run is asked for, and the model had a part in it.
	Model *Evidence `json:"model,omitempty"`
}

// Log returns the journal, oldest first; or with an id just that run, its writes, and its evidence less the screenshots.
func (e *Engine) Log(ctx context.Context, id string) (entries []Entry, err error) {
	if id != "" {
		entry, err := e.Evidence(ctx, id)
		if entry.Model != nil {
			for i := range entry.Model.Rounds {
				entry.Model.Rounds[i].Shots = nil
			}
		}
		return []Entry{entry}, err
	}
	err = e.locked(ctx, true, func([]string) error {
		for _, run := range e.store.State.Runs {
			entries = append(entries, e.entry(run))
		}
		return nil
	})
	return entries, err
}

// Evidence returns all that is kept of a run; with no id, of the last.
func (e *Engine) Evidence(ctx context.Context, id string) (entry Entry, err error) {
	err = e.locked(ctx, true, func([]string) error {
		if id == "" && len(e.store.State.Runs) == 0 {
			return UsageError("there are no runs yet")
		}
		run, err := e.findRun(cmp.Or(id, state.RunID(e.store.State.LastRun)))
		if err != nil {
			return err
		}
		entry = e.entry(run)
		if entry.Ink, err = e.inkOf(run); err != nil {
			return err
		}
		if entry.Writes, err = e.store.Writes(run.Writes); err == nil && run.Evidence != (state.Hash{}) {
			entry.Model, err = e.evidence(run.Evidence)
		}
		return err
	})
	return entry, err
}

func (e *Engine) entry(run *state.Run) Entry {
	entry := Entry{Time: run.Time}
	if text, err := e.store.Blob(run.Report); err != nil || json.Unmarshal(text, &entry.Report) != nil {
		entry.Problems = []Problem{{Message: "the record of this run is damaged"}}
	}
	entry.Run = state.RunID(run.Number)
	for _, write := range run.Writes {
		entry.Files = append(entry.Files, write.Path)
	}
	if run.Evidence != (state.Hash{}) {
		waiting, ok := e.proposalOf(run.Number)
		entry.Held = ok && waiting.Sent == nil
	}
	if run.Undoes > 0 {
		entry.Undoes = state.RunID(run.Undoes)
	}
	if run.UndoneBy > 0 {
		entry.UndoneBy = state.RunID(run.UndoneBy)
	}
	return entry
}
