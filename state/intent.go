package state

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
)

// intent is a run that is being written.
type intent struct {
	Run
	// Middles tell what each path is to hold. Storing the whole of a large design would delay the edit.
	Middles map[string]middle `json:"middles,omitempty"`
}

func intentOf(run *Run, writes []edit.Write) intent {
	in := intent{*run, map[string]middle{}}
	for _, write := range writes {
		in.Middles[write.Path] = middleOf(write.Before, write.After)
	}
	return in
}

// Recover takes back a run that was interrupted, and returns the paths that it was writing. Its changes
// are found again as new. Edits made since on other lines stay, provided that the result parses.
func (s *Store) Recover(parses func(path string, text []byte) error) (paths []string, err error) {
	text, err := os.ReadFile(s.local(intentFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var in intent
	if json.Unmarshal(text, &in) == nil && in.Number == s.State.LastRun+1 {
		for _, write := range in.Writes {
			if err := s.disk.RollBack([]edit.Write{s.asMade(write, in.Middles[write.Path], parses)}); err != nil {
				return nil, fmt.Errorf("take back an interrupted run: %w", err)
			}
			paths = append(paths, write.Path)
		}
	}
	return paths, os.Remove(s.local(intentFile))
}

// asMade returns what a write has done to its file as that is now. Where that is nothing, or cannot
// be told, the result is void: rolling it back only removes what was staged, with any new folders.
func (s *Store) asMade(write Write, m middle, parses func(string, []byte) error) edit.Write {
	before, creates, lost := s.blobOrNone(write.Before)
	void := edit.Write{Path: write.Path, Creates: creates, Removes: creates}
	text, _ := s.disk.Read(write.Path)
	switch removes := write.After == (Hash{}); {
	case lost != nil:
		return void
	case removes || Sum(text) == write.After:
		return edit.Write{Path: write.Path, Before: before, After: text, Creates: creates, Removes: removes}
	case creates || min(m.Head, m.Tail) < 0 || m.Head+m.Tail > len(before):
		return void
	}
	planned := edit.Write{Before: before, After: slices.Concat(before[:m.Head], m.Text, before[len(before)-m.Tail:])}
	if again, err := planned.Onto(text); Sum(planned.After) != write.After || err != nil || !bytes.Equal(again, text) {
		return void // the file does not hold it
	}
	reverted, err := planned.Revert(text)
	if err != nil || parses(write.Path, reverted) != nil {
		return void
	}
	return edit.Write{Path: write.Path, Before: reverted, After: text}
}
