package overlay

import (
	"errors"
	"maps"
	"slices"
	gosync "sync"
	"sync/atomic"

	"s2c/internal/prose"
	"s2c/overlay/queue"
)

// inbox is a queue whose changes the docks are told of.
type inbox struct {
	*queue.Folder
	feed *feed
	// finished counts the items done with since ui-grab's dock was last told.
	finished atomic.Int32

	// mu makes a change of ours and its note in lent one step, so that it is not taken for another's.
	mu gosync.Mutex
	// lent are the items that were last seen waiting for the user's own agent.
	lent map[string]queue.Item
}

func newInbox(folder *queue.Folder, feed *feed) *inbox {
	return &inbox{Folder: folder, feed: feed, lent: map[string]queue.Item{}}
}

// waitsForModel reports whether there was no model, or no money, for an item.
func waitsForModel(item queue.Item) bool { return item.Status == queue.Queued && item.Reason != "" }

func (in *inbox) note(items []queue.Item) {
	for _, item := range items {
		if delete(in.lent, item.ID); item.Status == queue.HandedOver || waitsForModel(item) {
			in.lent[item.ID] = item
		}
	}
}

// look returns the items that pass a test.
func (in *inbox) look(wants func(queue.Item) bool) ([]queue.Item, error) {
	found, err := in.Read()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(found.Items, func(item queue.Item) bool { return !wants(item) }), nil
}

// survey returns all items, and the lent ones that another process has taken out.
func (in *inbox) survey() (items, gone []queue.Item, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	found, err := in.Read()
	if err != nil {
		return nil, nil, err
	}
	for _, item := range found.Items {
		delete(in.lent, item.ID)
	}
	gone = slices.Collect(maps.Values(in.lent))
	clear(in.lent)
	if in.note(found.Items); len(gone)+found.Retired > 0 {
		err = in.Finish(idsOf(gone)...)
	}
	return found.Items, gone, err
}

// add queues a send. No lane can tell of an item before the dock has heard that it is queued.
func (in *inbox) add(items []queue.Item) (added []queue.Item, pending int, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if added, pending, err = in.Add(items...); err != nil {
		return nil, 0, err
	}
	for _, item := range added {
		in.feed.mention(entryOf("item", progressOf(item)))
	}
	return added, pending, nil
}

// amend changes items, and returns those that are still there.
func (in *inbox) amend(items []queue.Item, change func(*queue.Item)) ([]queue.Item, error) {
	if len(items) == 0 {
		return nil, nil
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	changed, err := in.Update(idsOf(items), change)
	if err != nil {
		return nil, err
	}
	in.note(changed)
	return changed, nil
}

// set is amend, with the dock told.
func (in *inbox) set(items []queue.Item, change func(*queue.Item)) ([]queue.Item, error) {
	changed, err := in.amend(items, change)
	for _, item := range changed {
		in.feed.show(progressOf(item))
	}
	return changed, err
}

// leave keeps items in the queue, with the reason why they got no further.
func (in *inbox) leave(items []queue.Item, status queue.Status, reason string) error {
	_, err := in.set(items, func(item *queue.Item) {
		item.Status, item.Reason, item.Run = status, prose.Clip(reason, maxTextLength), ""
	})
	return err
}

// remove retires items. They leave the file at [inbox.conclude].
func (in *inbox) remove(items []queue.Item) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, item := range items {
		delete(in.lent, item.ID)
	}
	return in.Retire(idsOf(items)...)
}

var errNoSuchItem = errors.New("there is no such item in the queue")

// find returns an item of any queue.
func (d *dispatcher) find(id string) (*inbox, queue.Item, error) {
	missing := errNoSuchItem
	for _, in := range d.inboxes() {
		items, err := in.look(func(item queue.Item) bool { return item.ID == id })
		if len(items) > 0 {
			return in, items[0], nil
		}
		missing = errors.Join(missing, err)
	}
	return nil, queue.Item{}, missing
}
