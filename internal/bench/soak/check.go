//go:build linux

package main

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/internal/config"
	"s2c/sync"
)

// patience only bounds a soak that is failing.
const patience = 3 * time.Minute

// notYet is a condition that does not hold so far.
type notYet struct{ error }

func (s *soak) await(condition func() error) error {
	for started := time.Now(); ; time.Sleep(min(time.Millisecond+time.Since(started)/4, time.Second)) {
		err := condition()
		if _, waits := errors.AsType[notYet](err); !waits {
			return err
		}
		if time.Since(started) > patience || s.ctx.Err() != nil {
			return errors.Join(s.ctx.Err(), fmt.Errorf("after %s: %w", time.Since(started).Round(time.Second), err))
		}
	}
}

func (s *soak) awaitReady() error {
	if err := s.watch.start(); err != nil {
		return err
	}
	return s.await(func() error {
		if s.watch.isReady() {
			return nil
		}
		return s.watch.whileStopped(func() error { return notYet{errors.New("the watch is not ready")} })
	})
}

// rest waits until the files stand still and `s2c status` has nothing that the watch could still do.
// A watch that loops, or that has missed a save, never gets there.
func (s *soak) rest() (now snapshot, left []sync.Result, err error) {
	const stillFor = 250 * time.Millisecond
	if err := s.awaitReady(); err != nil {
		return nil, nil, err
	}
	err = s.await(func() error {
		before, err := s.snapshot()
		if err != nil {
			return err
		}
		time.Sleep(stillFor)
		output, err := s.watch.ask("status", "--json")
		var status sync.Report
		if err = errors.Join(err, json.Unmarshal(output, &status)); err != nil {
			return err
		}
		if now, err = s.snapshot(); err != nil {
			return err
		}
		left = status.Changes
		isDue := func(r sync.Result) bool {
			return strings.Contains(r.Reason, "will apply it") || r.Outcome == sync.Ignored
		}
		if len(status.Problems) > 0 || slices.ContainsFunc(left, isDue) || !reflect.DeepEqual(before, now) {
			return notYet{fmt.Errorf("the watch has not come to rest: %s", output)}
		}
		return nil
	})
	return now, left, err
}

// check audits the branch, and then has a person settle what was reported.
func (s *soak) check() error {
	s.trace("check")
	if err := s.concludeRequests(); err != nil {
		return err
	}
	now, left, err := s.rest()
	if err != nil {
		return err
	}
	if err := s.ledger().audit(now, left); err != nil {
		return fmt.Errorf("%w\n`s2c status` shows what was reported", err)
	}
	for _, result := range left {
		s.counts.add(fmt.Sprintf("reported as %s: %s", result.Outcome, gist(result.Reason)))
	}
	if len(left) > 0 {
		if now, err = s.settle(now); err != nil {
			return err
		}
	}
	s.ledgers[s.branch], s.lastDesign = newLedger(now), ""
	return s.await(func() error {
		u, err := s.measure()
		if err == nil {
			err = s.ensureBounded(u)
		}
		if err == nil {
			s.usages = append(s.usages, u)
		}
		return err
	})
}

// settle lets one side win, by a `sync` beside the watch. Only the code can win over a stale save.
func (s *soak) settle(before snapshot) (snapshot, error) {
	for _, direction := range []config.Direction{config.PenToCode, config.CodeToPen}[s.dice.IntN(2):] {
		output, err := s.watch.ask("sync", "--no-agent", "--json", "-d", string(direction))
		if s.trace("sync -d %s: %s", direction, output); err != nil {
			return nil, err
		}
	}
	after, left, err := s.rest()
	if err != nil {
		return nil, err
	}
	for _, result := range left {
		s.counts.add("still left after `sync -d`: " + gist(result.Reason))
	}
	return after, errors.Join(ensureChosen(before, after), newLedger(after).audit(after, left))
}

var particulars = regexp.MustCompile(`(says|;).*|“[^”]*”|"[^"]*"|\S*\d\S*|\S+\.tsx`)

// gist leaves the particulars out of a reason, so that its like can be counted.
func gist(reason string) string {
	return strings.TrimSpace(particulars.ReplaceAllString(reason, "…"))
}
