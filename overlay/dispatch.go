package overlay

import (
	"context"
	"errors"
	"slices"
	gosync "sync"
	"sync/atomic"
	"time"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/fault"
	"s2c/overlay/queue"
	"s2c/sync"
)

// An item stays in its queue until it is done with, and the engine knows the ids in its journal, so
// after a crash the same work is simply asked for again. A lane's claim is a file lock: it keeps a
// second watch off the same items, and needs no expiry.

// retryAfter gives the writer of a half-written file time to finish.
const retryAfter = 500 * time.Millisecond

// dispatcher takes the items of every queue to the engine.
type dispatcher struct {
	engine            Engine
	root              string
	own               *inbox
	feed              *feed
	emit              func(sync.Event)
	fastDue, modelDue signal
	// seat is this watch's, and mapping the only one that it watches, if so.
	seat    int
	mapping string
	// deferring is set when an item is left to another watch, which may end.
	deferring atomic.Bool
	setup     atomic.Pointer[setup]
	// stalled has the ids for which there was no model. They wait for a retry, a new config or a new watch.
	stalled gosync.Map
	// holding is set when an item's run is found waiting for review, so that the next report has it looked at again.
	holding atomic.Bool
	checks  checks
}

// setup is what follows from the config.
type setup struct {
	config.Settings
	inboxes []*inbox
	// codeDirs are those of the watched mappings, relative to the project.
	codeDirs []string
}

func newDispatcher(cfg *config.Config, options Options) *dispatcher {
	own := queue.Own(cfg.Dir)
	d := &dispatcher{root: cfg.Dir, feed: newFeed(own), emit: options.Emit, mapping: options.Mapping, fastDue: newSignal(), modelDue: newSignal()}
	d.own = newInbox(own, d.feed)
	d.setup.Store(&setup{inboxes: []*inbox{d.own}})
	d.Reconfigure(cfg)
	return d
}

// Reconfigure follows an edit to the config.
func (d *dispatcher) Reconfigure(cfg *config.Config) {
	known, next := d.inboxes(), &setup{Settings: cfg.Settings}
	watched := *cfg
	watched.Mappings = slices.DeleteFunc(slices.Clone(cfg.Mappings), func(m config.Mapping) bool { return d.mapping != "" && m.ID != d.mapping })
	for _, m := range watched.Mappings {
		next.codeDirs = append(next.codeDirs, edit.Disk{Root: cfg.Dir}.Rel(m.CodeDir))
	}
	for _, folder := range queue.Folders(&watched) {
		if i := slices.IndexFunc(known, func(in *inbox) bool { return in.Dir == folder.Dir }); i >= 0 {
			next.inboxes = append(next.inboxes, known[i])
		} else {
			next.inboxes = append(next.inboxes, newInbox(folder, d.feed))
		}
	}
	d.setup.Store(next)
	d.stalled.Clear() // the budget may have been raised
	d.Arrived()
}

func (d *dispatcher) inboxes() []*inbox { return d.setup.Load().inboxes }

// Arrived has the queues looked at. It does not block.
func (d *dispatcher) Arrived() { d.fastDue.raise() }

func (d *dispatcher) complain(err error) {
	d.feed.say("error", err.Error())
	d.emit(sync.Event{Err: err})
}

// runLane drains each inbox when that is due. An error is told if it is still there a moment later, and only once.
func (d *dispatcher) runLane(ctx context.Context, due signal, drain func(context.Context, *inbox) error) {
	var suspected, told string
	for {
		select {
		case <-ctx.Done():
			return
		case <-due:
		}
		var err error
		for _, in := range d.inboxes() {
			err = errors.Join(err, fault.Guard(func() error { return drain(ctx, in) }))
		}
		switch {
		case err == nil || ctx.Err() != nil:
			suspected, told = "", ""
		case err.Error() != suspected:
			suspected = err.Error()
			time.AfterFunc(retryAfter, due.raise)
		case suspected != told:
			told = suspected
			d.complain(err)
		}
	}
}

// mayTake is false for an item that came through another watch, for as long as that runs.
func (d *dispatcher) mayTake(item queue.Item) bool {
	if item.Seat == 0 || item.Seat == d.seat || !d.own.IsTaken(item.Seat) {
		return true
	}
	d.deferring.Store(true)
	return false
}

// claimed gives work the items that it wants, as they are once no other watch is in its lane.
func (d *dispatcher) claimed(ctx context.Context, in *inbox, lane string, wants func(queue.Item) bool, work func([]queue.Item) error) (err error) {
	held, err := in.Claim(ctx, lane)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, held.Release()) }()
	items, err := in.look(func(item queue.Item) bool { return wants(item) && d.mayTake(item) })
	if err != nil || len(items) == 0 {
		return err
	}
	return in.attend(items, func() error { return work(items) })
}

func sameSend(a, b queue.Item) bool { return a.QueuedAt != "" && a.QueuedAt == b.QueuedAt }

// batches cuts a list wherever an element does not go with the first of its batch.
func batches[T any](list []T, together func(first, next T) bool) (all [][]T) {
	for len(list) > 0 {
		size := 1
		for size < len(list) && together(list[0], list[size]) {
			size++
		}
		all, list = append(all, list[:size]), list[size:]
	}
	return all
}

func idsOf(items []queue.Item) (ids []string) {
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	return ids
}
