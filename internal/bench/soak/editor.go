//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"s2c/internal/bench/project"
	"s2c/internal/edit"
	"s2c/state"
)

// The soak saves as an editor does that reloads a changed file, and will not save over one that has
// changed since. It stays out of two races, whose outcome depends on more than the oracle knows:
//
//   - s2c renames between the editor's last look and its write. That is a stale save.
//   - The editor writes between s2c's last look and its rename, which only some file systems let s2c notice.
//
// Each is a few system calls wide, which a busy machine stretches at will. To keep the oracle exact, the
// watch is stopped for the editor's last look and first call, and a file that it has staged is waited for.
//
// A third case is a limit of recovery. If s2c is killed between a rename and saving its state, and the lines that it
// wrote are edited before the next start, the run cannot be taken back: what it inserted and a person deleted is
// inserted again. So the soak deletes nothing while a run is half made.

// save writes what change makes of a file, and reports whether that was anything new.
func (s *soak) save(file string, change func(text string, said facts) (string, error)) (saved bool, err error) {
	inPlace, stall := s.dice.IntN(2) == 0, time.Duration(s.dice.IntN(4))*time.Millisecond
	err = s.await(func() error {
		text, err := os.ReadFile(s.abs(file))
		if err != nil {
			return err
		}
		said, err := s.files.read(file, string(text))
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		next, err := change(string(text), said)
		if saved = next != string(text); err != nil || !saved {
			return err
		}
		if inPlace {
			err = s.saveInPlace(file, text, []byte(next), stall)
		} else {
			err = s.saveByRename(file, text, []byte(next))
		}
		if err == nil {
			s.ledger().see(sideOf(file), said)
		}
		return err
	})
	return saved, err
}

func (s *soak) saveByRename(file string, old, next []byte) error {
	temporary := s.abs(file) + ".tmp~"
	if err := os.WriteFile(temporary, next, 0o666); err != nil {
		return err
	}
	return s.ifUnchanged(file, old, func() error { return os.Rename(temporary, s.abs(file)) })
}

// saveInPlace leaves the file empty for a moment, and then fills it a block at a time.
func (s *soak) saveInPlace(file string, old, next []byte, stall time.Duration) error {
	const blockSize = 32 << 10
	var opened *os.File
	err := s.ifUnchanged(file, old, func() (err error) {
		opened, err = os.Create(s.abs(file))
		return err
	})
	if err != nil {
		return err
	}
	for block := range slices.Chunk(next, blockSize) {
		time.Sleep(stall)
		_, failed := opened.Write(block)
		err = errors.Join(err, failed)
	}
	return errors.Join(err, opened.Close())
}

func (s *soak) ifUnchanged(file string, old []byte, write func() error) error {
	return s.watch.whileStopped(func() error {
		staged := s.abs(path.Join(path.Dir(file), "."+path.Base(file)+edit.StagedSuffix))
		if text, _ := os.ReadFile(s.abs(file)); !slices.Equal(text, old) || s.watch.isUp() && exists(staged) {
			s.counts.add("saves tried again, as s2c was writing that file")
			return notYet{fmt.Errorf("s2c is still writing %s", file)}
		}
		return write()
	})
}

// saveFact edits one fact on one side. A stale save is from the design as its editor last saved it.
func (s *soak) saveFact(side state.Side, f fact, value string, stale bool) (saved bool, err error) {
	var next string
	stale = stale && side == state.Design && s.lastDesign != ""
	saved, err = s.save(s.files.holding(f, side), func(text string, said facts) (string, error) {
		switch {
		case said[f] == value:
			return text, nil
		case side == state.Code:
			return setInCode(text, f, value), nil
		case stale:
			text = s.lastDesign
		}
		d, err := parseDesign(text)
		if err == nil {
			d.set(f, value)
			next, err = d.encode("  ")
		}
		return next, err
	})
	if err != nil || !saved {
		return false, err
	}
	if s.ledger().edit(side, f, value); side == state.Design {
		s.lastDesign = next
	}
	if s.trace("%s: %s = %q (stale: %t)", side, f, value, stale); stale {
		s.counts.add("design saves without a reload")
	}
	return true, nil
}

func (s *soak) format(file string) error {
	airy := s.dice.IntN(2) == 0
	saved, err := s.save(file, func(text string, _ facts) (string, error) { return reformat(file, text, airy) })
	if saved {
		s.counts.add("formatter rewrites")
		if s.trace("formatted %s", file); file == project.DesignFile {
			s.lastDesign = ""
		}
	}
	return err
}

func (s *soak) snapshot() (snapshot, error) {
	now := snapshot{state.Design: {}, state.Code: {}}
	for _, file := range s.files.all() {
		text, err := os.ReadFile(s.abs(file))
		if err != nil {
			return nil, err
		}
		said, err := s.files.read(file, string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for f, value := range said {
			now[sideOf(file)][f] = value
		}
	}
	return now, nil
}

func (s *soak) abs(file string) string { return filepath.Join(s.watch.dir, file) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
