package queue

import (
	"slices"
	"time"
)

const (
	activityFile = "activity.json"
	maxEntries   = 60
)

// Entry is one event of the activity ring. As it is appended, At is set, in Unix
// milliseconds, and Seq is raised above that of the last.
type Entry struct {
	Seq    int64          `json:"seq"`
	At     int64          `json:"at"`
	Kind   string         `json:"kind"`
	Fields map[string]any `json:",embed"`
}

type activity struct {
	Version int     `json:"version"`
	Events  []Entry `json:"events"`
}

// Activity returns the ring, oldest first.
func (f *Folder) Activity() ([]Entry, error) {
	file, _, err := load[activity](f, activityFile)
	return file.Events, err
}

// Append adds entries to the ring. It returns what the ring held followed by all of them, even if they overflow it.
func (f *Folder) Append(entries ...Entry) (all []Entry, err error) {
	err = update(f, activityFile, func(file *activity) error {
		all = slices.Clone(file.Events)
		for _, entry := range entries {
			if entry.Seq, entry.At = max(entry.Seq, 1), time.Now().UnixMilli(); len(all) > 0 {
				entry.Seq = max(entry.Seq, all[len(all)-1].Seq+1)
			}
			all = append(all, entry)
		}
		*file = activity{1, newest(all, maxEntries)}
		return nil
	})
	return all, err
}
