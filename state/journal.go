package state

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
)

// The journal keeps the newest runs that fit both limits, and always the last.
const (
	mostRuns     = 100
	mostRunBytes = 256 << 20
)

// Run is one transaction.
type Run struct {
	Number int       `json:"number"`
	Time   time.Time `json:"time"`
	Writes []Write   `json:"writes,omitempty"`
	// Report is the blob that tells what the run did.
	Report Hash `json:"report"`
	// Evidence is the blob that tells what the model was asked, what it said, and how that was checked.
	Evidence Hash `json:"evidence,omitzero"`
	// Requests are the ids of the page's requests that it handled.
	Requests []string `json:"requests,omitempty"`
	// Ink are the blobs that tell what was drawn for them.
	Ink []Hash `json:"ink,omitempty"`
	// Undoes and UndoneBy link a run and its undo, by number.
	Undoes   int `json:"undoes,omitempty"`
	UndoneBy int `json:"undoneBy,omitempty"`
}

// Write is a file that a run changed. A zero hash stands for no file.
type Write struct {
	Path   string `json:"path"`
	Before Hash   `json:"before"`
	After  Hash   `json:"after"`
	Size   int    `json:"size"`
}

// RunID spells a run's number as users see it.
func RunID(number int) string { return fmt.Sprintf("r-%04d", number) }

// Keep stores the bytes of a write.
func (s *Store) Keep(write edit.Write) (Write, error) {
	kept := Write{write.Path, s.Sum(write.Before), s.Sum(write.After), len(write.Before) + len(write.After)}
	err := errors.Join(s.Put(kept.Before, write.Before), s.Put(kept.After, write.After))
	if write.Creates {
		kept.Before = Hash{}
	} else if write.Removes {
		kept.After = Hash{}
	}
	return kept, err
}

func (s *Store) blobOrNone(hash Hash) (text []byte, none bool, err error) {
	if none = hash == (Hash{}); !none {
		text, err = s.Blob(hash)
	}
	return text, none, err
}

// Writes returns the bytes that were replaced and written.
func (s *Store) Writes(kept []Write) ([]edit.Write, error) {
	writes := make([]edit.Write, len(kept))
	for i, write := range kept {
		before, creates, lostBefore := s.blobOrNone(write.Before)
		after, removes, lostAfter := s.blobOrNone(write.After)
		if err := errors.Join(lostBefore, lostAfter); err != nil {
			return nil, err
		}
		writes[i] = edit.Write{Path: write.Path, Before: before, After: after, Creates: creates, Removes: removes}
	}
	return writes, nil
}

// Commit makes a run's writes and saves the state, as one transaction: the intent is made
// durable first, and until the state is saved [Store.Recover] takes the writes back.
// finish is called once the files are written, to bring the state up to date.
func (s *Store) Commit(run *Run, writes []edit.Write, finish func() error) error {
	run.Number, run.Time = s.State.LastRun+1, time.Now()
	err := s.write(run, writes)
	if err == nil {
		s.State.record(run)
		err = finish()
	}
	if err == nil {
		err = s.Save()
	}
	if len(writes) == 0 {
		return err
	}
	if err != nil {
		if stuck := s.disk.RollBack(writes); stuck != nil {
			return errors.Join(err, stuck) // the intent stays, for the next start
		}
	}
	return errors.Join(err, os.RemoveAll(s.local(intentFile)))
}

func (s *Store) write(run *Run, writes []edit.Write) error {
	if len(writes) == 0 {
		return nil
	}
	var restorable []Hash
	for _, write := range writes {
		record, err := s.Keep(write)
		if err != nil {
			return err
		}
		run.Writes, restorable = append(run.Writes, record), append(restorable, record.Before)
	}
	intent, err := json.Marshal(intentOf(run, writes))
	if err = errors.Join(err, s.disk.Step("intent")); err != nil {
		return err
	}
	// Only what a rollback needs is stored now, and mostly it is there already.
	if err := errors.Join(s.pack.flushOnly(restorable), s.pack.sync(), edit.WriteFile(s.local(intentFile), intent)); err != nil {
		return fmt.Errorf("record the run before making it: %w", err)
	}
	return s.disk.Commit(writes)
}

func (s *State) record(run *Run) {
	s.LastRun, s.Runs = run.Number, append(s.Runs, run)
	size := 0
	for i := len(s.Runs) - 1; i >= 0; i-- {
		for _, write := range s.Runs[i].Writes {
			size += write.Size
		}
		if kept := len(s.Runs) - i; kept > 1 && (kept > mostRuns || size > mostRunBytes) {
			s.Runs = s.Runs[i+1:]
			return
		}
	}
}
