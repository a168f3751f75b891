package overlay

import (
	"context"
	"slices"
	gosync "sync"
	"sync/atomic"
	"time"

	"s2c/overlay/queue"
	"s2c/sync"
)

const (
	// maxBacklog is how many entries are kept for a stream that lags, and for a disk that does.
	maxBacklog = 4096
	// refreshEvery is how often a dock learns what another watch has put in the ring.
	refreshEvery = time.Second
	mentionDelay = 200 * time.Millisecond
)

// feed writes the activity ring behind its callers' backs, and keeps it for the streams, which pull.
type feed struct {
	folder    *queue.Folder
	due       signal
	listeners atomic.Int32
	// failing is true while the file cannot be written, which is told once.
	failing bool

	mu                gosync.Mutex
	unwritten, recent []queue.Entry
	// grown is closed when recent has grown.
	grown chan struct{}
}

func newFeed(folder *queue.Folder) *feed {
	return &feed{folder: folder, due: newSignal(), grown: make(chan struct{})}
}

// tell adds an entry, and never blocks.
func (f *feed) tell(entry queue.Entry) {
	f.add(entry)
	f.due.raise()
}

// mention is tell for what the page knows already. It goes out with the next entry, or else
// a little later, so that neither the disk nor the page is busy with it while an edit is being made.
func (f *feed) mention(entry queue.Entry) {
	f.add(entry)
	time.AfterFunc(mentionDelay, f.due.raise)
}

func (f *feed) add(entry queue.Entry) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.unwritten = append(f.unwritten[max(0, len(f.unwritten)-maxBacklog):], entry)
}

func (f *feed) run(ctx context.Context, emit func(sync.Event)) {
	tick := time.NewTicker(refreshEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.due:
			f.flush(emit)
		case <-tick.C:
			if f.listeners.Load() > 0 {
				f.refresh()
			}
		}
	}
}

func (f *feed) flush(emit func(sync.Event)) {
	f.mu.Lock()
	entries := f.unwritten
	f.unwritten = nil
	f.mu.Unlock()
	if len(entries) == 0 {
		return
	}
	last := f.seq()
	for i := range entries { // so that streams go on, whatever becomes of the file
		entries[i].Seq, entries[i].At = last+int64(i)+1, time.Now().UnixMilli()
	}
	ring, err := f.folder.Append(entries...)
	if err != nil {
		if ring = entries; !f.failing {
			emit(sync.Event{Err: err})
		}
	}
	f.failing = err != nil
	f.publish(ring)
}

func (f *feed) refresh() {
	if ring, err := f.folder.Activity(); err == nil { // the next write tells of an error
		f.publish(ring)
	}
}

func (f *feed) publish(ring []queue.Entry) {
	news := after(ring, f.seq())
	if len(news) == 0 {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.recent = append(f.recent[max(0, len(f.recent)-maxBacklog):], news...)
	close(f.grown)
	f.grown = make(chan struct{})
}

// seq returns the number of the last entry that streams can see.
func (f *feed) seq() int64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.recent) == 0 {
		return 0
	}
	return f.recent[len(f.recent)-1].Seq
}

// since returns the entries after one, and a channel that is closed when there are more.
func (f *feed) since(seq int64) ([]queue.Entry, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return after(f.recent, seq), f.grown
}

func after(entries []queue.Entry, seq int64) []queue.Entry {
	if i := slices.IndexFunc(entries, func(e queue.Entry) bool { return e.Seq > seq }); i >= 0 {
		return entries[i:]
	}
	return nil
}

// signal wakes one goroutine, once for any number of raises.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
