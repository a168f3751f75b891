package queue

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	queueFile  = "queue.json"
	ledgerFile = "handled.json"
	// MaxItems is how many items may wait in a queue.
	MaxItems = 5000
	// maxHandled is how many ids the ledger remembers.
	maxHandled = 10000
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
	// Returned counts the items that the file holds again though they were handled.
	Returned int `json:"-"`
}

type ledger struct {
	Version int      `json:"version"`
	IDs     []string `json:"ids"`
}

// QueuePath returns the file to watch for items.
func (f *Folder) QueuePath() string { return f.path(queueFile) }

// Read returns the items that have not been handled. It creates nothing.
func (f *Folder) Read() (Queue, error) {
	queue, _, err := load[Queue](f, queueFile)
	if err != nil || len(queue.Items) == 0 {
		return queue, err
	}
	handled, _, err := load[ledger](f, ledgerFile) // second, as Finish writes it first
	queue.Returned = queue.tidy(handled)
	return queue, err
}

var idSyntax = regexp.MustCompile(`^[\w-]{1,64}$`)

// Add queues the items of one send, but for those that it has seen before. It returns
// those that it added, and how many items there are now.
func (f *Folder) Add(items ...Item) (added []Item, pending int, err error) {
	shots := map[string]screenshot{}
	for _, item := range items {
		if err := item.Malformed; err != nil {
			return nil, 0, fmt.Errorf("%w: %w", ErrInvalid, err)
		}
		if !idSyntax.MatchString(item.ID) {
			return nil, 0, fmt.Errorf("%w: an id is 1 to 64 letters, digits and dashes", ErrInvalid)
		}
		if item.Screenshot != "" {
			if shots[item.ID], err = parseScreenshot(item.Screenshot); err != nil {
				return nil, 0, err
			}
		}
	}
	err = f.change(nil, func(queue *Queue, handled ledger) (err error) {
		added = nil
		seen, now := queue.seen(handled), time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")
		for _, item := range items {
			if !seen[item.ID] {
				seen[item.ID], item.Standing = true, Standing{QueuedAt: now, Status: Queued, All: item.All}
				added = append(added, item)
			}
		}
		if pending = len(queue.Items) + len(added); pending > MaxItems {
			return fmt.Errorf("%w: it holds at most %d items; see `s2c queue`", ErrFull, MaxItems)
		}
		for i, item := range added {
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
	err = f.change(nil, func(queue *Queue, _ ledger) error {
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

// Finish removes items for good, with their screenshots: they are passed over if they come back.
// With no ids, it only removes those that have come back.
func (f *Folder) Finish(ids ...string) error {
	if err := f.change(ids, func(*Queue, ledger) error { return nil }); err != nil {
		return err
	}
	return f.removeScreenshots(ids)
}

// Reopen puts a finished item back, for more work.
func (f *Folder) Reopen(item Item) error {
	return f.locked(queueFile, func() error {
		err := rewrite(f, queueFile, func(queue *Queue) error {
			queue.tidy(ledger{IDs: []string{item.ID}})
			queue.Items = append(queue.Items, item)
			return nil
		})
		if err != nil {
			return err
		}
		return rewrite(f, ledgerFile, func(handled *ledger) error {
			handled.IDs = slices.DeleteFunc(handled.IDs, func(id string) bool { return id == item.ID })
			return nil
		})
	})
}

// change enters some ids in the ledger, and then rewrites the queue without any that are in it.
func (f *Folder) change(finished []string, change func(*Queue, ledger) error) error {
	return f.locked(queueFile, func() error {
		var handled ledger
		err := rewrite(f, ledgerFile, func(file *ledger) error {
			*file = ledger{1, newest(append(file.IDs, finished...), maxHandled)}
			if handled = *file; len(finished) == 0 {
				return errUnchanged
			}
			return nil
		})
		if err != nil {
			return err
		}
		return rewrite(f, queueFile, func(queue *Queue) error {
			queue.tidy(handled)
			return change(queue, handled)
		})
	})
}

func (q *Queue) seen(handled ledger) map[string]bool {
	seen := make(map[string]bool, len(handled.IDs))
	for _, id := range handled.IDs {
		seen[id] = true
	}
	for _, item := range q.Items {
		seen[item.ID] = true
	}
	return seen
}

// tidy brings the queue to version 2, and drops repeated and handled items, which it counts.
func (q *Queue) tidy(handled ledger) (dropped int) {
	items := q.Items
	q.Version, q.Items = 2, nil
	seen, used := q.seen(handled), map[string]bool{}
	for _, item := range items {
		if seen[item.ID] {
			continue
		}
		seen[item.ID] = true
		q.lift(&item)
		for _, ref := range item.SourceRefs {
			used[ref] = true
		}
		q.Items = append(q.Items, item)
	}
	maps.DeleteFunc(q.Sources, func(ref string, _ jsontext.Value) bool { return !used[ref] })
	return len(items) - len(q.Items)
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
