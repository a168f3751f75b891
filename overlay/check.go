package overlay

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	gosync "sync"
	"time"

	"s2c/internal/page"
	"s2c/internal/retouch"
	"s2c/internal/verify"
	"s2c/overlay/queue"
	"s2c/sync"
)

const (
	maxExpectations = 200
	maxRepairs      = 3
	// maxPickText is where [page.Node.Text] stops.
	maxPickText = 160
)

// expectation is an applied item that the page has yet to show.
type expectation struct {
	item queue.Item
	told progress
	// done is empty unless the fast paths made the edit.
	done []retouch.Done
	// screenshot is for a repair, as its file has gone with the item.
	screenshot []byte
}

// checks are the latest expectations.
type checks struct {
	mu   gosync.Mutex
	open []*expectation
}

func (c *checks) expect(e *expectation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.open = append(c.open[max(0, len(c.open)+1-maxExpectations):], e)
}

func (c *checks) find(id string) *expectation {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range slices.Backward(c.open) {
		if e.item.ID == id {
			return e
		}
	}
	return nil
}

// drop reports whether there was any to drop.
func (c *checks) drop(which func(*expectation) bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := len(c.open)
	c.open = slices.DeleteFunc(c.open, which)
	return len(c.open) < before
}

// edits returns what the page should show. Of an edit made by a model, only a text or a deletion can be known.
func (e *expectation) edits() (edits []page.Edit) {
	for _, done := range e.done {
		edits = append(edits, done.Edit)
	}
	if len(edits) > 0 {
		return edits
	}
	for _, asked := range editsOf(e.item) {
		if asked.Op == page.SetText || asked.Op == page.Delete {
			edits = append(edits, asked)
		}
	}
	return edits
}

// misses judges a measurement of each of the item's targets.
func (e *expectation) misses(before, after []page.Measurement) (misses []string) {
	if misses, judged := inkMisses(e.item.Ink, before[0], after[0]); judged {
		// The SVG that was fitted to a steady hand would pass for its own refinement, before that has painted.
		return append(verify.PageChanged(before, after).Findings, misses...)
	}
	edits, targets := e.edits(), targetsOf(e.item)
	if len(edits) == 0 {
		return verify.PageChanged(before, after).Findings
	}
	for i, change := range edits {
		if len(e.item.Edits) != len(edits) {
			i = slices.IndexFunc(targets, func(target page.Pick) bool { return isSameElement(target, change.Target) })
		}
		if i >= 0 {
			misses = append(misses, verify.Page(change, before[i], after[i]).Findings...)
		}
	}
	return misses
}

func isSameElement(a, b page.Pick) bool {
	a.Candidates, b.Candidates = nil, nil
	return reflect.DeepEqual(a, b)
}

type measured struct {
	ID     string             `json:"id"`
	Before []page.Measurement `json:"before"`
	After  []page.Measurement `json:"after"`
	Final  bool               `json:"final"`
}

type verdict struct {
	Passed bool     `json:"passed"`
	Misses []string `json:"misses,omitempty"`
}

var errNothingToCheck = errors.New("no edit with that id waits for a check")

func (d *dispatcher) verify(_ context.Context, m measured) (verdict, error) {
	e := d.checks.find(m.ID)
	if e == nil {
		return verdict{}, errNothingToCheck
	}
	if count := len(targetsOf(e.item)); len(m.Before) != count || len(m.After) != count {
		return verdict{}, badRequest("there must be one measurement of each target, before and after")
	}
	misses := e.misses(m.Before, m.After)
	result := verdict{len(misses) == 0, misses}
	if !result.Passed && !m.Final || !d.checks.drop(func(open *expectation) bool { return open == e }) {
		return result, nil
	}
	if err := d.takeVerdict(e, misses, m.After[0]); err != nil {
		d.complain(err)
	}
	return result, nil
}

// takeVerdict learns from a check, and sends a miss of the model's back to it.
func (d *dispatcher) takeVerdict(e *expectation, misses []string, shown page.Measurement) (err error) {
	told, item := e.told, e.item
	if len(misses) == 0 {
		for _, done := range e.done {
			// After a change of structure, the pick's selector may stand for another element.
			if done.At.File != "" && !slices.Contains([]page.Op{page.Move, page.Delete, page.Insert}, done.Op) {
				err = errors.Join(err, d.own.Learn(done.Target, done.At))
			}
		}
		told.Check = "confirmed"
		d.feed.show(told)
		return err
	}
	for _, target := range targetsOf(item) {
		err = errors.Join(err, d.own.Unlearn(target))
	}
	told.Check, told.Reason = "missed", strings.Join(misses, "; ")
	if told.Route != sync.ModelRoute || item.Repairs >= maxRepairs || slices.Equal(misses, item.Misses) {
		d.feed.show(told)
		return err
	}
	told.Status = queue.Queued // so that the page knows that this is not the end
	d.feed.show(told)
	repair := queue.Item{Request: item.Request}
	repair.Standing = queue.Standing{QueuedAt: item.QueuedAt, Status: queue.Queued, All: item.All, ForModel: true, Misses: misses, Repairs: item.Repairs + 1, Seat: d.seat}
	if e.screenshot != nil {
		repair.Screenshot = item.Screenshot
	}
	if runes := []rune(shown.Text); shown.Found { // the source is found by the text, which the first edit may have changed
		repair.Text, repair.PickedAt = string(runes[:min(len(runes), maxPickText)]), time.Now()
	}
	defer d.modelDue.raise()
	return errors.Join(err, d.own.RestoreScreenshot(repair, e.screenshot), d.own.Reopen(repair))
}
