package overlay

import (
	"errors"
	"slices"
	"time"

	"s2c/overlay/queue"
)

// ui-grab takes its restore point after it has written the queue, and then logs the send as queued.
// An edit made sooner could not be reverted there.
const (
	restorePointPatience = 3 * time.Second
	restorePointPoll     = 20 * time.Millisecond
)

// awaitsRestorePoint reports whether ui-grab may not be ready for an item to be handled.
func (in *inbox) awaitsRestorePoint(item queue.Item) bool {
	sent, err := time.Parse(time.RFC3339, item.QueuedAt)
	if !in.IsUIGrab() || err != nil || time.Since(sent).Abs() > restorePointPatience {
		return false
	}
	ring, _ := in.Activity() // unreadable is not yet
	return !slices.ContainsFunc(ring, func(e queue.Entry) bool { return e.Kind == "queued" && e.At >= sent.UnixMilli() })
}

// attend runs work on items, and shows that in ui-grab's dock if they came from there.
func (in *inbox) attend(items []queue.Item, work func() error) error {
	if !in.IsUIGrab() {
		return errors.Join(work(), in.conclude())
	}
	asks := 0
	for _, item := range items {
		if item.IsQuestion() {
			asks++
		}
	}
	_, err := in.Append(entryOf("draining", object{"pending": len(items), "asks": asks}), sessionEntry("busy"))
	return errors.Join(err, work(), in.conclude())
}

// conclude clears what is done with, and ends the in-flight state of ui-grab's dock.
// A failure to wake is the only warning that it can draw.
func (in *inbox) conclude() error {
	if err := in.Finish(); err != nil || !in.IsUIGrab() {
		return err
	}
	entries := []queue.Entry{sessionEntry("idle")}
	if n := in.finished.Swap(0); n > 0 {
		entries = append(entries, entryOf("applied", object{"n": n}))
	}
	stuck, unread := in.look(func(item queue.Item) bool { return item.Reason != "" })
	if len(stuck) > 0 {
		entries = append(entries, entryOf("woke", object{"woke": false, "via": "s2c: " + stuck[len(stuck)-1].Reason}))
	}
	_, err := in.Append(entries...)
	return errors.Join(unread, err)
}

func sessionEntry(status string) queue.Entry {
	return entryOf("session", object{"status": status, "name": "s2c"})
}
