package overlay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"s2c/internal/claude"
	"s2c/internal/prose"
	"s2c/overlay/handover"
	"s2c/overlay/queue"
	"s2c/sync"
)

// isForModel counts an item that is being worked on too: once the lane is free, its watch has died.
func (d *dispatcher) isForModel(item queue.Item) bool {
	_, stalled := d.stalled.Load(item.ID)
	return item.ForModel && !stalled && (item.Status == queue.Queued || item.Status == queue.Working)
}

// drainModel takes what the fast paths have left to the model, or to the user's own agent.
func (d *dispatcher) drainModel(ctx context.Context, in *inbox) error {
	items, err := in.look(func(item queue.Item) bool { return d.isForModel(item) || item.Status == queue.Held })
	if err != nil {
		return nil // the fast lane tells of that, and calls again once the queue can be read
	}
	if err := d.followHeld(ctx, in, items); err != nil || !slices.ContainsFunc(items, d.isForModel) {
		return err
	}
	return d.claimed(ctx, in, "model-lane", d.isForModel, func(items []queue.Item) error {
		for len(items) > 0 {
			first := items[0]
			call := slices.DeleteFunc(slices.Clone(items), func(item queue.Item) bool { return !sharesCall(first, item) })
			items = slices.DeleteFunc(items, func(item queue.Item) bool { return sharesCall(first, item) })
			if d.setup.Load().HandOver && first.Status != queue.Working {
				return d.handOver(ctx, in, slices.Concat(call, items))
			}
			if err := d.consult(ctx, in, call); err != nil {
				return err
			}
		}
		return nil
	})
}

// sharesCall keeps a call that was cut short apart from others, as the engine knows it by its first id.
func sharesCall(a, b queue.Item) bool {
	return a.ID == b.ID || sameSend(a, b) && !a.IsQuestion() && !b.IsQuestion() && a.Status == b.Status && a.Repairs == b.Repairs
}

func (d *dispatcher) handOver(ctx context.Context, in *inbox, items []queue.Item) error {
	if err := in.leave(items, queue.HandedOver, ""); err != nil {
		return err
	}
	if _, err := handover.Wake(ctx, d.root, d.setup.Load().Settings); err != nil && ctx.Err() == nil {
		d.feed.say("notice", err.Error())
		d.emit(sync.Event{Notice: err.Error()})
	}
	return nil
}

// requestID tells a repair from the edit that it repairs.
func requestID(item queue.Item) string {
	if item.Repairs == 0 {
		return item.ID
	}
	return fmt.Sprintf("%s/%d", item.ID, item.Repairs)
}

func wishOf(in *inbox, item queue.Item) sync.Wish {
	picks := targetsOf(item)
	for _, change := range item.Edits {
		if change.Other != nil {
			picks = append(picks, *change.Other)
		}
	}
	return sync.Wish{
		ID: requestID(item), Comment: item.Comment, Picks: picks, Refusal: item.Refusal, Misses: item.Misses,
		Picture: pictureOf(in, item), Ink: item.Ink,
	}
}

// consult makes one call: for a question, or for the wishes of a send.
func (d *dispatcher) consult(ctx context.Context, in *inbox, items []queue.Item) error {
	items, err := in.set(items, func(item *queue.Item) { item.Status, item.Reason = queue.Working, "" })
	if err != nil || len(items) == 0 {
		return err
	}
	var wishes []sync.Wish
	resolver := d.resolverFor(in)
	for _, item := range items {
		if item, err = resolver.item(item); err != nil {
			return in.leave(items, queue.Refused, err.Error())
		}
		wishes = append(wishes, wishOf(in, item))
	}
	var handled sync.Handled
	if items[0].IsQuestion() {
		handled, err = d.engine.Answer(ctx, wishes[0])
	} else {
		handled, err = d.engine.Fulfil(ctx, wishes)
	}
	_, unavailable := errors.AsType[claude.Unavailable](err)
	switch {
	case err == nil && handled.Outcome != "":
		d.keepInk(ctx, handled.Run, items)
		return d.settle(in, items, handled)
	case ctx.Err() != nil:
		return ctx.Err()
	case unavailable:
		for _, item := range items {
			d.stalled.Store(item.ID, true)
		}
		return in.leave(items, queue.Queued, err.Error())
	}
	return in.leave(items, queue.Failed, cmp.Or(err, errNoEdit).Error())
}

var errNoEdit = errors.New("the model made no edit")

func (d *dispatcher) settle(in *inbox, items []queue.Item, handled sync.Handled) error {
	switch item := items[0]; {
	case handled.Outcome == sync.Pending && handled.Run != "":
		d.holding.Store(true)
		_, err := in.set(items, func(item *queue.Item) { item.Status, item.Reason, item.Run = queue.Held, handled.Reason, handled.Run })
		return err
	case handled.Outcome != sync.Applied:
		reason := prose.Clip(cmp.Or(handled.Reason, errNoEdit.Error()), maxTextLength)
		_, err := in.set(items, func(item *queue.Item) { item.Status, item.Reason, item.Run = queue.Failed, reason, handled.Run })
		return err
	case !item.IsQuestion():
		return d.applied(in, items, sync.ModelRoute, handled, nil)
	default:
		err := in.Answer(item.ID, handled.Answer)
		told := progressOf(item)
		told.Status, told.Answer, told.Run, told.CostUsd = queue.Answered, handled.Answer, handled.Run, handled.CostUsd
		d.tellOfEnd(in, &expectation{item: item, told: told})
		return err
	}
}

// followHeld settles the items whose runs have been applied or turned down, from the dock or by another s2c.
func (d *dispatcher) followHeld(ctx context.Context, in *inbox, items []queue.Item) error {
	held := slices.DeleteFunc(slices.Clone(items), func(item queue.Item) bool { return item.Status != queue.Held || !d.mayTake(item) })
	for _, run := range batches(held, func(a, b queue.Item) bool { return a.Run == b.Run }) {
		d.holding.Store(true)
		handled, err := d.engine.Recall(ctx, requestID(run[0]))
		switch {
		case err != nil, handled.Outcome == sync.Pending:
		case handled.Outcome == sync.Applied:
			err = errors.Join(d.applied(in, run, sync.ModelRoute, handled, nil), in.conclude())
		default:
			err = in.leave(run, queue.Refused, "its run was turned down")
		}
		if err != nil {
			return err
		}
	}
	return nil
}
