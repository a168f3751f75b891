package queue

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/lazy"
)

const (
	queueFile = "queue.json"
	// MaxItems is how many items may wait in a queue.
	MaxItems = 5000
)

// The reasons for which [Folder.Add] turns items down.
var (
	ErrFull    = errors.New("the queue is full")
	ErrInvalid = errors.New("invalid item")
)

// Queue is the items that wait, oldest first.
type Queue struct {
	Version int    `json:"version"`
	Items   []Item `json:"items"`
	// Sources are the excerpts of code that ui-grab gives with its items.
	Sources map[string]jsontext.Value `json:"sources"`
	// Retired counts the further items that the file holds still, or again, though they were handled.
	Retired int `json:"-"`
}

// QueuePath returns the file to watch for items.
func (f *Folder) QueuePath() string { return f.path(queueFile) }

// Read returns the items that have not been handled. It creates nothing.
func (f *Folder) Read() (Queue, error) {
	queue, _, err := load[Queue](f, queueFile)
	if err != nil || len(queue.Items) == 0 {
		return queue, err
	}
	handled, err := f.ledger() // second, as it is written first
	queue.tidy(handled)
	return queue, err
}

var idSyntax = lazy.Regexp(`^[\w-]{1,64}$`)

// Add queues the items of one send, but for those that it has seen before. It returns
// those that it added, and how many items there are now.
func (f *Folder) Add(items ...Item) (added []Item, pending int, err error) {
	shots := map[string]screenshot{}
	for _, item := range items {
		if err := item.Malformed; err != nil {
			return nil, 0, fmt.Errorf("%w: %w", ErrInvalid, err)
		}
		if !idSyntax().MatchString(item.ID) {
			return nil, 0, fmt.Errorf("%w: an id is 1 to 64 letters, digits and dashes", ErrInvalid)
		}
		if item.Screenshot != "" {
			if shots[item.ID], err = parseScreenshot(item.Screenshot); err != nil {
				return nil, 0, err
			}
		}
	}
	err = f.change(func(queue *Queue, handled ledger) (err error) {
		added = handled.sift(slices.Concat(queue.Items, items))[len(queue.Items):]
		if pending = len(queue.Items) + len(added); pending > MaxItems {
			return fmt.Errorf("%w: it holds at most %d items; see `s2c queue`", ErrFull, MaxItems)
		}
		now := time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")
		for i, item := range added {
			added[i].Standing = Standing{QueuedAt: now, Status: Queued, All: item.All, Seat: item.Seat}
			if shot, has := shots[item.ID]; has {
				if added[i].Screenshot, err = f.saveScreenshot(item.ID, shot); err != nil {
					return err
				}
			}
		}
		queue.Items = append(queue.Items, added...)
		return nil
	})
	return added, pending, err
}

// Update changes the standing of those of some items that are in the queue, and returns them.
// It may call change more than once for an item, each time as the file has it.
func (f *Folder) Update(ids []string, change func(*Item)) (changed []Item, err error) {
	err = f.change(func(queue *Queue, _ ledger) error {
		changed = nil
		for i := range queue.Items {
			if item := &queue.Items[i]; slices.Contains(ids, item.ID) {
				change(item)
				changed = append(changed, *item)
			}
		}
		if changed == nil {
			return errUnchanged
		}
		return nil
	})
	return changed, err
}

// Retire ends items for good, with their screenshots. They are passed over from now on, also if they
// come back, and leave the file with its next change. That keeps a long queue from being rewritten for each.
func (f *Folder) Retire(ids ...string) error {
	if len(ids) == 0 {
		return nil
	}
	return f.locked(queueFile, func() error {
		handled, err := f.ledger()
		if err != nil {
			return err
		}
		if err := f.saveLedger(handled.with(ids)); err != nil {
			return err
		}
		return f.removeScreenshots(ids)
	})
}

// Finish retires items, and takes all that are retired out of the file.
func (f *Folder) Finish(ids ...string) error {
	if err := f.Retire(ids...); err != nil {
		return err
	}
	return f.change(func(queue *Queue, _ ledger) error {
		if queue.Retired == 0 {
			return errUnchanged
		}
		return nil
	})
}

// Reopen puts a finished item back, for more work.
func (f *Folder) Reopen(item Item) error {
	return f.locked(queueFile, func() error {
		handled, err := f.ledger()
		if err != nil {
			return err
		}
		err = rewrite(f, queueFile, func(queue *Queue) error {
			queue.tidy(handled)
			queue.Items = append(queue.Items, item)
			return nil
		})
		if err != nil {
			return err
		}
		return f.saveLedger(handled.without(item.ID))
	})
}

// change rewrites the queue, without the items that are retired.
func (f *Folder) change(change func(*Queue, ledger) error) error {
	return f.locked(queueFile, func() error {
		handled, err := f.ledger()
		if err != nil {
			return err
		}
		return rewrite(f, queueFile, func(queue *Queue) error {
			queue.tidy(handled)
			return change(queue, handled)
		})
	})
}

// tidy brings the queue to version 2, and drops repeated and handled items, which it counts.
func (q *Queue) tidy(handled ledger) {
	before, used := len(q.Items), map[string]bool{}
	q.Version, q.Items = 2, handled.sift(q.Items)
	for i := range q.Items {
		q.lift(&q.Items[i])
		for _, ref := range q.Items[i].SourceRefs {
			used[ref] = true
		}
	}
	maps.DeleteFunc(q.Sources, func(ref string, _ jsontext.Value) bool { return !used[ref] })
	q.Retired = before - len(q.Items)
}

// lift moves the excerpts of a version 1 item to where version 2 has them.
func (q *Queue) lift(item *Item) {
	for _, block := range item.source {
		var place struct {
			File  string `json:"file"`
			Lines string `json:"lines"`
		}
		ref := digest(block)
		if json.Unmarshal(block, &place, Lenient) == nil {
			ref = place.File + ":" + place.Lines
		}
		if q.Sources == nil {
			q.Sources = map[string]jsontext.Value{}
		}
		q.Sources[ref], item.SourceRefs = block, append(item.SourceRefs, ref)
	}
	item.source = nil
}
