package sync

import (
	"fmt"
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/verify"
	"s2c/prompts"
	"s2c/state"
)

const readBackCheck = "read-back"

// reading is what the edited project says of one change. With neither holds nor misses, it cannot tell.
// With both, the change is there, but not in every detail.
type reading struct {
	holds  bool
	misses []string
}

func missing(format string, args ...any) reading {
	return reading{misses: []string{fmt.Sprintf(format, args...)}}
}

func holdsIf(holds bool, format string, args ...any) reading {
	if holds {
		return reading{holds: true}
	}
	return missing(format, args...)
}

// checks tells whether the edit carries its changes, and whether it does anything else.
func (t *trial) checks() []verify.Check {
	const mostFindings = 12
	readBack, anyHolds := verify.Check{Name: readBackCheck, Status: verify.Passed}, false
	var unread []string
	for i, r := range t.readings {
		for _, miss := range r.misses {
			readBack.Findings = append(readBack.Findings, prompts.Quote(t.changes[i].Subject)+": "+miss)
		}
		if anyHolds = anyHolds || r.holds; !r.holds && r.misses == nil {
			unread = append(unread, fmt.Sprintf("s2c cannot read the %s of %s back", propertyName(t.changes[i].Key), prompts.Quote(t.changes[i].Subject)))
		}
	}
	if len(readBack.Findings) > 0 {
		readBack.Status, readBack.Advisory = verify.Failed, anyHolds || len(unread) > 0
	} else if len(unread) > 0 {
		readBack.Status, readBack.Findings = verify.Skipped, unread
	}
	sideEffects := verify.Check{Name: "side-effects", Status: verify.Passed, Findings: slices.Compact(slices.Sorted(slices.Values(t.sideEffects())))}
	if len(sideEffects.Findings) > 0 {
		sideEffects.Status, sideEffects.Advisory = verify.Failed, true
	} else if t.hasUntriedLines {
		sideEffects.Status, sideEffects.Findings = verify.Skipped, []string{fmt.Sprintf("it edits over %d lines, too many to tell that each is needed", mostTriedLines)}
	}
	checks := []verify.Check{readBack, sideEffects}
	for i, check := range checks {
		checks[i].Findings = check.Findings[:min(mostFindings, len(check.Findings))]
	}
	return checks
}

// comparison is a screen linked to the code without the edit, and what the edit makes of those views.
type comparison struct {
	was    *mirror.Screen
	tracks []*mirror.Track
}

func (t *trial) compare(screen *element.Element) *comparison {
	if c := t.compared[screen]; c != nil {
		return c
	}
	c := &comparison{was: t.link(screen, t.was.code)}
	for _, view := range c.was.Views {
		track := mirror.NewTrack(view)
		if now := t.codeNow().Again(view); now != view {
			track = track.Then(now)
		}
		c.tracks = append(c.tracks, track)
	}
	t.compared[screen] = c
	return c
}

// edited yields the tracks of the views that the edit changed, by their index.
func (c *comparison) edited(yield func(int, *mirror.Track) bool) {
	for i, track := range c.tracks {
		if track.View != c.was.Views[i] && !yield(i, track) {
			return
		}
	}
}

func (t *trial) read(change state.Pending) reading {
	switch {
	case change.Side == state.Code:
		return t.readDesign(change)
	case change.Token != "":
		value := t.tokenValue(t.now, state.Code, change.Token, change.Theme)
		return holdsIf(value.Equal(change.To), "the code says %s, not %s", prompts.Quote(value.Plain()), prompts.Quote(change.To.Plain()))
	}
	design, read := t.now.design, t.readValue
	switch change.Op() {
	case element.Delete:
		if before, err := t.designBefore(change); err == nil {
			design, read = before, t.readDeletion
		}
	case element.Insert:
		read = t.readInsertion
	case element.Move:
		read = t.readMove
	}
	node := design.Element(change.Node)
	if node == nil {
		return reading{}
	}
	var all reading
	for _, e := range append([]*element.Element{node}, design.Instances(node)...) {
		if t.covers(design, e.Root().ID) && (change.Op() > element.SetStyle || element.SameProperty(e.Get(change.Property), node.Get(change.Property))) {
			r := read(change, e)
			all = reading{all.holds || r.holds, append(all.misses, r.misses...)}
		}
	}
	return all
}
