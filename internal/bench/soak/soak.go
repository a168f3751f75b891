//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"s2c/internal/bench/project"
)

// A plan says what to soak, and for how long.
type plan struct {
	s2c                  string
	seed                 uint64
	rounds, saves, kills int
	limit                time.Duration
	progress             func(format string, args ...any)
}

type soak struct {
	plan
	ctx    context.Context
	dice   *rand.Rand
	watch  *watchProcess
	files  sectionFiles
	counts counts
	usages []usage

	branch  int
	ledgers [len(branches)]ledger
	// requests are those that the overlay has taken, by id.
	requests map[string]request
	// lastDesign is what the design editor last saved, unless it has reloaded since.
	lastDesign string
	lastFact   fact
	number     int
	// killedInRun is about the last kill.
	killedInRun bool
}

var branches = [...]string{"main", "other"}

type counts map[string]int

func (c counts) add(what string) { c[what]++ }

func (c counts) String() string {
	var table strings.Builder
	for _, what := range slices.Sorted(maps.Keys(c)) {
		fmt.Fprintf(&table, "%6d  %s\n", c[what], what)
	}
	return table.String()
}

const logFile = "soak.log"

// run soaks a new project in dir, and stops at the first fault.
func (p plan) run(ctx context.Context, dir string) (_ counts, err error) {
	log, err := os.OpenFile(filepath.Join(dir, logFile), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	s := &soak{
		plan: p, ctx: ctx, dice: rand.New(rand.NewPCG(p.seed, 0)), counts: counts{}, requests: map[string]request{},
		watch: &watchProcess{s2c: p.s2c, dir: filepath.Join(dir, "project"), log: log},
	}
	defer func() { err = errors.Join(err, s.watch.end(syscall.SIGKILL), log.Close()) }()
	if err := s.setUp(); err != nil {
		return nil, err
	}
	// Growth only shows in a process that lives long, so the second half has no kills.
	killing, started := (p.rounds+1)/2, time.Now()
	for round := 0; round < p.rounds && time.Since(started) < p.limit; round++ {
		kills := p.kills*min(round+1, killing)/killing - p.kills*min(round, killing)/killing
		if err := s.round(kills); err != nil {
			return s.counts, fmt.Errorf("round %d: %w", round+1, err)
		}
		p.progress("round %d, after %s: %s", round+1, time.Since(started).Round(time.Second), s.usages[round])
	}
	if err := ensureMemoryIsLevel(s.usages[min(killing, len(s.usages)):]); err != nil {
		return s.counts, err
	}
	if err := s.switchBranch(); err != nil {
		return s.counts, err
	}
	if err := s.check(); err != nil {
		return s.counts, fmt.Errorf("on the other branch, at the end: %w", err)
	}
	return s.counts, s.watch.end(syscall.SIGINT)
}

func (s *soak) setUp() error {
	const sourceFiles = 100
	files, err := project.Generate(project.Size{Files: sourceFiles})
	if err != nil {
		return err
	}
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(s.abs(name)), 0o777), os.WriteFile(s.abs(name), []byte(text), 0o666)); err != nil {
			return err
		}
	}
	d, err := parseDesign(files[project.DesignFile])
	if err != nil {
		return err
	}
	s.files = filesOf(d)
	now, err := s.snapshot()
	err = errors.Join(err, s.watch.git("init", "-q", "-b", "start"), s.watch.git("add", "."), s.watch.git("commit", "-qm", "Start"))
	for i, name := range slices.Backward(branches[:]) {
		err = errors.Join(err, s.watch.git("switch", "-qc", name))
		_, failed := s.watch.ask("sync", "--no-agent")
		s.ledgers[i], err = newLedger(now), errors.Join(err, failed)
	}
	if err != nil {
		return err
	}
	return s.awaitReady()
}

func (s *soak) ledger() ledger { return s.ledgers[s.branch] }

func (s *soak) nextNumber() int {
	s.number++
	return s.number
}

func (s *soak) trace(format string, args ...any) {
	_, _ = fmt.Fprintf(s.watch.log, "# %s %s\n", time.Now().Format("15:04:05.000"), fmt.Sprintf(format, args...)) // it only helps to explain a fault
}
