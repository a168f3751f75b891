package overlay

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/retouch"
	"s2c/overlay/plain"
	"s2c/overlay/queue"
	"s2c/sync"
)

func isFresh(item queue.Item) bool { return item.Status == queue.Queued && !item.ForModel }

// drainFast gives the fast paths their turn at each new item, and passes the rest to the model's lane.
func (d *dispatcher) drainFast(ctx context.Context, in *inbox) error {
	items, gone, err := in.survey()
	gone = slices.DeleteFunc(gone, func(item queue.Item) bool { return !d.mayTake(item) })
	if err = errors.Join(err, d.tellOfGone(in, gone)); err != nil {
		return err
	}
	if slices.ContainsFunc(items, func(item queue.Item) bool { return d.isForModel(item) || item.Status == queue.Held }) {
		d.modelDue.raise()
	}
	if !slices.ContainsFunc(items, isFresh) {
		return nil
	}
	isReady := func(item queue.Item) bool {
		if isFresh(item) && in.awaitsRestorePoint(item) {
			time.AfterFunc(restorePointPoll, d.fastDue.raise)
			return false
		}
		return isFresh(item)
	}
	return d.claimed(ctx, in, "fast-lane", isReady, func(items []queue.Item) error {
		for _, send := range batches(items, sameSend) {
			if err := d.takeSend(ctx, in, send); err != nil {
				return err
			}
		}
		return nil
	})
}

// chore is an item with the edits that it comes to.
type chore struct {
	queue.Item
	edits []page.Edit
}

// editsOf returns a gesture's edits, or those of a comment that is understood in full.
func editsOf(item queue.Item) []page.Edit {
	// What is typed with a wireframe is about what it shows, and not about the element that it is drawn in.
	if item.IsQuestion() || item.Ink.Is(page.Designing) {
		return nil
	}
	edits := slices.Clone(item.Edits)
	if len(edits) == 0 {
		var understood bool
		if edits, understood = plain.Parse(item.Comment, targetsOf(item)); !understood {
			return nil
		}
	}
	for i := range edits {
		edits[i].All = edits[i].All || item.All
	}
	return edits
}

// sharesRun says that comments are made together: each edit could spoil the next one's pick.
func sharesRun(a, b chore) bool { return len(a.Edits)+len(b.Edits) == 0 && !a.Alone && !b.Alone }

func (d *dispatcher) takeSend(ctx context.Context, in *inbox, send []queue.Item) error {
	var chores []chore
	wishes, resolver := map[string]error{}, d.resolverFor(in)
	for _, item := range send {
		item, err := resolver.item(item)
		if err != nil {
			if err := in.leave([]queue.Item{item}, queue.Refused, err.Error()); err != nil {
				return err
			}
		} else if edits := editsOf(item); len(edits) > 0 {
			chores = append(chores, chore{item, edits})
		} else {
			wishes[item.ID] = nil
		}
	}
	for _, batch := range batches(chores, sharesRun) {
		if err := d.retouch(ctx, in, batch, wishes); err != nil {
			return err
		}
	}
	// In one write, so that the model's lane finds all the wishes of the send or none.
	send = slices.DeleteFunc(send, func(item queue.Item) bool { _, wished := wishes[item.ID]; return !wished })
	passed, err := in.amend(send, func(item *queue.Item) {
		if item.ForModel = true; wishes[item.ID] != nil {
			item.Refusal, item.Shared = wishes[item.ID].Error(), errors.Is(wishes[item.ID], retouch.ErrShared)
		}
	})
	if len(passed) > 0 {
		d.modelDue.raise()
	}
	return err
}

// retouch makes chores as one run, or else one by one. It adds the comments that are refused to wishes.
func (d *dispatcher) retouch(ctx context.Context, in *inbox, chores []chore, wishes map[string]error) error {
	var items []queue.Item
	var edits []page.Edit
	for _, c := range chores {
		items, edits = append(items, c.Item), append(edits, c.edits...)
	}
	handled, err := d.engine.Retouch(ctx, strings.Join(idsOf(items), "+"), edits)
	_, refused := errors.AsType[element.Refusal](err)
	switch {
	case err == nil:
		d.keepInk(ctx, handled.Run, items)
		return d.applied(in, items, sync.CodemodRoute, handled, doneByItem(chores, handled.Done))
	case ctx.Err() != nil:
		return ctx.Err()
	case !refused, errors.Is(err, sync.ErrUnsteady): // a model could do no better
		return in.leave(items, queue.Failed, err.Error())
	case len(chores) > 1:
		return d.retouchEach(ctx, in, chores, items, wishes)
	case !slices.ContainsFunc(items[0].Edits, staysOffTheModel) && !errors.Is(err, retouch.ErrStale):
		wishes[items[0].ID] = err
		return nil
	}
	_, unsaved := in.set(items, func(item *queue.Item) {
		item.Status, item.Reason, item.Refusal, item.Shared = queue.Refused, err.Error(), err.Error(), errors.Is(err, retouch.ErrShared)
	})
	return unsaved
}

// staysOffTheModel is true for a gesture whose refusal is final. An insertion with no sibling to copy is written anew.
func staysOffTheModel(change page.Edit) bool { return change.Op != page.Insert }

func (d *dispatcher) retouchEach(ctx context.Context, in *inbox, chores []chore, items []queue.Item, wishes map[string]error) error {
	// Written first, so that after a crash each is asked for by the same id again.
	_, err := in.amend(items, func(item *queue.Item) { item.Alone = true })
	for i := 0; err == nil && i < len(chores); i++ {
		err = d.retouch(ctx, in, chores[i:i+1], wishes)
	}
	return err
}

// doneByItem deals out a run's edits. A run that is only recalled has none.
func doneByItem(chores []chore, done []retouch.Done) map[string][]retouch.Done {
	dealt := map[string][]retouch.Done{}
	for _, c := range chores {
		if len(done) >= len(c.edits) {
			dealt[c.ID], done = done[:len(c.edits)], done[len(c.edits):]
		}
	}
	return dealt
}

// applied finishes items, and keeps what the page's check of them will need.
func (d *dispatcher) applied(in *inbox, items []queue.Item, route sync.Route, handled sync.Handled, done map[string][]retouch.Done) error {
	screenshots := map[string][]byte{}
	for _, item := range items {
		if route == sync.ModelRoute {
			screenshots[item.ID] = in.ReadScreenshot(item)
		}
	}
	if err := in.remove(items); err != nil {
		return err
	}
	for i, item := range items {
		told := progress{
			ID: item.ID, Status: queue.Applied, Comment: item.Comment, Route: route,
			Run: handled.Run, Reason: handled.Reason, Files: handled.Files, CostUsd: handled.CostUsd / float64(len(items)),
		}
		if i == len(items)-1 {
			told.Unfollowed = handled.Unfollowed
		}
		d.tellOfEnd(in, &expectation{item, told, done[item.ID], screenshots[item.ID]})
	}
	return nil
}

func (d *dispatcher) tellOfEnd(in *inbox, end *expectation) {
	if in == d.own && end.told.Status == queue.Applied {
		d.checks.expect(end)
	}
	in.finished.Add(1)
	d.feed.show(end.told)
}

// tellOfGone tells of items that the user's own agent has done or answered.
func (d *dispatcher) tellOfGone(in *inbox, gone []queue.Item) error {
	if len(gone) == 0 {
		return nil
	}
	answers, err := in.Answers()
	for _, item := range gone {
		told := progress{ID: item.ID, Status: queue.Applied, Comment: item.Comment}
		if i := slices.IndexFunc(answers, func(a queue.Answer) bool { return a.ID == item.ID }); i >= 0 {
			told.Status, told.Answer = queue.Answered, answers[i].Text
		} else if item.IsQuestion() {
			told.Status, told.Reason = queue.Failed, "it was cleared with no answer"
		}
		d.tellOfEnd(in, &expectation{item: item, told: told})
	}
	return errors.Join(err, in.conclude())
}
