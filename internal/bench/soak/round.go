//go:build linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"s2c/state"
)

// round makes its saves, with all else at random between them, and checks the result.
func (s *soak) round(kills int) error {
	killAt, switchAt := s.dice.Perm(s.saves)[:min(kills, s.saves)], s.dice.IntN(s.saves)
	for i := range s.saves {
		steps := []func() error{s.ctx.Err, s.edit}
		addIf := func(due bool, step func() error) {
			if due {
				steps = append(steps, step)
			}
		}
		addIf(s.oneIn(12), func() error { return s.format(s.files.holding(s.lastFact, sides[s.dice.IntN(2)])) })
		addIf(s.oneIn(12), s.sendRequest)
		addIf(s.oneIn(2), s.pause)
		addIf(s.oneIn(3), s.watch.start)
		addIf(s.oneIn(5), s.awaitReady)
		addIf(slices.Contains(killAt, i), s.kill)
		addIf(i == switchAt, s.switchBranch)
		for _, step := range steps {
			if err := step(); err != nil {
				return err
			}
		}
	}
	return s.check()
}

func (s *soak) oneIn(n int) bool { return s.dice.IntN(n) == 0 }

// pause is mostly about as long as a pass, and now and then outlasts the grace period and the quiet time.
func (s *soak) pause() error {
	longest := 60
	if s.oneIn(15) {
		longest = 800
	}
	time.Sleep(time.Duration(s.dice.IntN(longest)) * time.Millisecond)
	return nil
}

// edit saves one new value on one side.
func (s *soak) edit() error {
	for {
		side := sides[s.dice.IntN(2)]
		f, value, what := s.pickEdit()
		if what == "delete" && s.isHalfMade() {
			continue
		}
		saved, err := s.saveFact(side, f, value, s.oneIn(25))
		if err != nil {
			return err
		}
		if s.lastFact = f; saved {
			s.counts.add("saves")
			s.counts.add(fmt.Sprintf("saves in the %s: %s", side, what))
			return nil
		}
	}
}

// isHalfMade reports whether a run may have been cut short and not yet been made again; see editor.go.
func (s *soak) isHalfMade() bool { return s.killedInRun && !s.watch.isReady() }

// pickEdit often returns to the last fact, so that edits cross and follow each other closely.
func (s *soak) pickEdit() (f fact, value, what string) {
	const mostNotes = 12
	const firstStep = 100 // no gap comes twice, as an edit that returns to the base is rightly none
	n := s.nextNumber()
	f = fact{kind: []kind{token, title, action, gap, note}[s.dice.IntN(5)], section: s.dice.IntN(len(s.files)), card: s.dice.IntN(cardsPerSection)}
	if f.kind == token {
		f = fact{kind: token, name: tokens[s.dice.IntN(len(tokens))], dark: s.oneIn(2)}
	}
	if notes := s.notes(); s.oneIn(8) && s.lastFact.kind != "" {
		f = s.lastFact
	} else if i := s.dice.IntN(mostNotes); f.kind == note && i < len(notes) {
		f = notes[i]
	}
	switch {
	case f.kind == token:
		return f, fmt.Sprintf("#A%05X", n), "token"
	case f.kind == gap:
		return f, strconv.Itoa(pixelsPerStep * (firstStep + n)), "style"
	case f.kind != note:
		return f, fmt.Sprintf("Reworded %s %d", f.kind, n), "text"
	case f.name != "":
		return f, "", "delete"
	default:
		f.name = fmt.Sprint("Note ", n)
		return f, "+", "insert"
	}
}

func (s *soak) notes() (notes []fact) {
	for side, debts := range s.ledger() {
		for f, d := range debts {
			if other := s.ledger()[state.Design][f]; f.kind == note && d.value != "" && (side == state.Design || other == nil) {
				notes = append(notes, f)
			}
		}
	}
	slices.SortFunc(notes, func(a, b fact) int { return strings.Compare(a.name, b.name) })
	return notes
}

// kill aims every other time at a run that is being written, which chance alone would seldom hit.
func (s *soak) kill() error {
	const aimFor = 300 * time.Millisecond
	aim, intent := s.oneIn(2), s.abs(".s2c/intent.json")
	if err := s.watch.start(); err != nil {
		return err
	}
	for started := time.Now(); aim && !exists(intent) && time.Since(started) < aimFor; {
		time.Sleep(time.Millisecond / 4)
	}
	time.Sleep(time.Duration(s.dice.IntN(4000)) * time.Microsecond)
	wasHalfMade := s.isHalfMade()
	err := s.watch.end(syscall.SIGKILL)
	s.killedInRun = wasHalfMade || exists(intent)
	s.counts.add("kills")
	if s.trace("killed (in a run: %t)", exists(intent)); exists(intent) {
		s.counts.add("kills that left a run half made")
	}
	return err
}

// switchBranch commits and switches: under the eyes of a watch at rest, or behind the back of one that is at work.
// The second stops the watch, as git and s2c could otherwise write one file at once; see editor.go.
func (s *soak) switchBranch() error {
	if err := s.concludeRequests(); err != nil {
		return err
	}
	next := (s.branch + 1) % len(branches)
	commitAndSwitch := func() error {
		s.trace("switch to %s", branches[next])
		return errors.Join(s.watch.git("commit", "-qam", "Work", "--allow-empty"), s.watch.git("switch", "-q", branches[next]))
	}
	defer func() { s.branch, s.lastDesign = next, "" }()
	if s.oneIn(2) || s.isHalfMade() {
		s.counts.add("branch switches at rest")
		if _, _, err := s.rest(); err != nil {
			return err
		}
		return commitAndSwitch()
	}
	s.counts.add("branch switches amid saves")
	return s.await(func() error {
		return s.watch.whileStopped(func() error {
			if s.watch.isUp() && exists(s.abs(".s2c/intent.json")) {
				return notYet{errors.New("s2c is still writing a run")}
			}
			return commitAndSwitch()
		})
	})
}
