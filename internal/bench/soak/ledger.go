//go:build linux

package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"s2c/state"
	"s2c/sync"
)

// A ledger is the oracle of one branch. It holds the value that each side was last given for each fact,
// until a person supersedes it: by another edit on that side, or on the other side once it had arrived
// there. So of two edits that crossed, both are owed, and only a reported conflict can pay for both.
type ledger map[state.Side]map[fact]*debt

type debt struct {
	value   string
	arrived bool
}

// snapshot is what each side says.
type snapshot map[state.Side]facts

func (s snapshot) differences() (differing []fact) {
	all := maps.Clone(s[state.Design])
	maps.Copy(all, s[state.Code])
	for f := range all {
		if s[state.Design][f] != s[state.Code][f] {
			differing = append(differing, f)
		}
	}
	return differing
}

func newLedger(now snapshot) ledger {
	l := ledger{state.Design: {}, state.Code: {}}
	for side, said := range now {
		for f, value := range said {
			l[side][f] = &debt{value: value}
		}
	}
	return l
}

// see notes what a side's file said when it was about to be saved over.
func (l ledger) see(side state.Side, said facts) {
	for f, value := range said {
		if d := l[side.Other()][f]; d != nil && d.value == value {
			d.arrived = true
		}
	}
}

func (l ledger) edit(side state.Side, f fact, value string) {
	if d := l[side.Other()][f]; d != nil && d.arrived {
		delete(l[side.Other()], f)
	}
	l[side][f] = &debt{value: value}
}

// audit wants each side to hold what it is owed and no note that nobody wrote, and each difference to be reported.
func (l ledger) audit(now snapshot, reported []sync.Result) (err error) {
	for _, side := range sides {
		for f, d := range l[side] {
			if now[side][f] != d.value {
				err = errors.Join(err, fmt.Errorf("lost: the %s's %s was saved as %q, and is %q", side, f, d.value, now[side][f]))
			}
		}
		for f, value := range now[side] {
			if l[side][f] == nil && l[side.Other()][f] == nil {
				err = errors.Join(err, fmt.Errorf("wrong: the %s's %s is %q, which nobody saved", side, f, value))
			}
		}
	}
	// A node that s2c drew has the layer name of its neighbour, so a report that fits no note can stand for any one.
	differing := now.differences()
	nameless := len(slices.DeleteFunc(slices.Clone(reported), func(r sync.Result) bool {
		return r.Property != "presence" || slices.ContainsFunc(differing, func(f fact) bool { return f.kind == note && tellsOf(r, f) })
	}))
	for _, f := range differing {
		design, code := now[state.Design][f], now[state.Code][f]
		switch {
		case slices.ContainsFunc(reported, func(r sync.Result) bool { return tellsOf(r, f, design, code) }):
		case f.kind == note && nameless > 0:
			nameless--
		default:
			err = errors.Join(err, fmt.Errorf("unreported: %s is %q in the design and %q in the code", f, design, code))
		}
	}
	return err
}

// tellsOf knows a fact by its values, as no two edits that are near in time save the same one.
func tellsOf(r sync.Result, f fact, values ...string) bool {
	switch {
	case f.kind == note && r.Property == "presence":
		return slices.Contains(noteWords.FindAllString(r.Subject, -1), f.name)
	case f.kind == note: // one that takes the place of another is that one, reworded
		return slices.Contains(noteWords.FindAllString(fmt.Sprint(r.To, " ", r.Reason), -1), f.name)
	}
	return slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(fmt.Sprint(r.To), value) })
}

// ensureChosen wants each fact, once conflicts are settled, to be what one of the sides said before.
func ensureChosen(before, after snapshot) (err error) {
	for _, side := range sides {
		all := maps.Clone(before[side])
		maps.Copy(all, after[side])
		for f := range all {
			if value := after[side][f]; value != before[side][f] && value != before[side.Other()][f] {
				err = errors.Join(err, fmt.Errorf("wrong: settling made the %s's %s %q, which neither side said", side, f, value))
			}
		}
	}
	return err
}
