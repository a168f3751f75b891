// Package watch turns file events into settled batches of changed paths.
//
// Start with [New] and receive from [Watcher.Batches]. A watcher keeps no state
// per file: events are hints, and whenever some may have been missed it asks the
// receiver to compare everything. Polling is only that request on a timer.
package watch

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"s2c/internal/fileset"
)

// Options says what to watch. All paths must be absolute.
type Options struct {
	// Sets are watched recursively. A root need not exist yet.
	Sets []*fileset.Set
	// Files are single files anywhere. Neither a file nor its folder need exist
	// yet. A change to the target of a link is reported under the path given here.
	Files []string
	// Poll uses no file events and asks for a rescan every PollInterval instead.
	Poll bool

	// Settle is the quiet time that ends a batch. Zero means 2 ms.
	Settle time.Duration
	// MaxDelay ends a batch under a constant stream of events, and is how long a
	// removed file is given to come back. Zero means 50 ms.
	MaxDelay time.Duration
	// PollInterval is the time between rescans when polling. Zero means 500 ms.
	PollInterval time.Duration
	// ScanInterval is the time between the background rescans that cover mounts
	// which send no events. Zero means 30 s.
	ScanInterval time.Duration
}

func (o Options) withDefaults() Options {
	o.Settle = cmp.Or(o.Settle, 2*time.Millisecond)
	o.MaxDelay = cmp.Or(o.MaxDelay, 50*time.Millisecond)
	o.PollInterval = cmp.Or(o.PollInterval, 500*time.Millisecond)
	o.ScanInterval = cmp.Or(o.ScanInterval, 30*time.Second)
	return o
}

func (o Options) validate() error {
	if min(o.Settle, o.MaxDelay, o.PollInterval, o.ScanInterval) < 0 {
		return errors.New("a duration is negative")
	}
	paths := slices.Clone(o.Files)
	for _, set := range o.Sets {
		paths = append(paths, set.Root())
	}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			return fmt.Errorf("%q is not an absolute path", path)
		}
	}
	return nil
}

// Watcher reports changes to sets of files and to single files.
type Watcher struct {
	batches chan Batch
	stop    func()
	stopped chan struct{}

	// The rest belongs to run until stopped is closed.
	options  Options
	coverage *coverage // nil while polling
	pending  *gatherer
	scans    *time.Ticker
	polls    <-chan time.Time // nil while events cover everything
	closeErr error
}

// New starts watching and returns once every watch exists. Where file events
// cannot be had, it polls and says why in a [Batch].
func New(options Options) (*Watcher, error) {
	if err := options.validate(); err != nil {
		return nil, fmt.Errorf("start watching: %w", err)
	}
	options = options.withDefaults()
	stopping := make(chan struct{})
	w := &Watcher{
		batches: make(chan Batch),
		stop:    sync.OnceFunc(func() { close(stopping) }),
		stopped: make(chan struct{}),
		options: options,
		pending: newGatherer(options.Settle, options.MaxDelay),
		scans:   time.NewTicker(options.ScanInterval),
	}
	if options.Poll {
		w.polls = time.Tick(options.PollInterval)
	} else {
		w.rewatch()
	}
	go w.run(stopping)
	return w, nil
}

// Batches returns the channel on which changes arrive. A slow receiver loses
// nothing: batches merge until it is ready. [Watcher.Close] closes the channel.
func (w *Watcher) Batches() <-chan Batch {
	return w.batches
}

// Close stops watching. It may be called more than once.
func (w *Watcher) Close() error {
	w.stop()
	<-w.stopped
	return w.closeErr
}

func (w *Watcher) run(stopping <-chan struct{}) {
	defer close(w.stopped)
	defer close(w.batches)
	defer w.scans.Stop()

	var ready Batch
	for {
		// A nil channel switches its case off.
		var receiver chan<- Batch
		if !ready.isEmpty() {
			receiver = w.batches
		}
		var events <-chan fsnotify.Event
		var losses <-chan struct{}
		if w.coverage != nil {
			events, losses = w.coverage.notifier.events, w.coverage.notifier.losses
		}

		select {
		case event := <-events:
			w.coverage.handle(event)
			w.pollIfFailed()
		case <-losses:
			w.coverage.invalidate()
		case <-w.scans.C:
			w.scan()
		case <-w.polls:
			w.pending.addRescan()
		case <-w.pending.settled():
			// The new watches must exist before the receiver starts to compare.
			if w.coverage != nil && w.coverage.stale {
				w.rewatch()
			}
			ready.merge(w.pending.take())
		case receiver <- ready:
			ready = Batch{}
		case <-stopping:
			w.unwatch()
			return
		}
	}
}

// rewatch replaces every watch. Starting over costs one listing of the folders,
// and unlike repair cannot leave a renamed folder reporting under its old name.
func (w *Watcher) rewatch() {
	w.unwatch()
	notifier, err := newNotifier()
	if err != nil {
		w.pollBecause(err)
		return
	}
	w.coverage = newCoverage(notifier, w.pending)
	w.coverage.cover(w.options.Sets, w.options.Files)
	w.pollIfFailed()
}

func (w *Watcher) unwatch() {
	if w.coverage != nil {
		w.closeErr = errors.Join(w.closeErr, w.coverage.notifier.close())
		w.coverage = nil
	}
}

// scan catches up with whatever sent no event, such as a replaced parent of a root.
func (w *Watcher) scan() {
	if w.coverage != nil {
		w.coverage.cover(w.options.Sets, w.options.Files)
		w.pollIfFailed()
	}
	w.pending.addRescan()
}

func (w *Watcher) pollIfFailed() {
	if err := w.coverage.failure; err != nil {
		w.unwatch()
		w.pollBecause(err)
	} else if spent := w.coverage.allowance; spent.isSpent && w.polls == nil {
		w.pollBecause(fmt.Errorf("this system can send events for only the first %d files", spent.limit))
	}
}

func (w *Watcher) pollBecause(reason error) {
	w.polls = time.Tick(w.options.PollInterval)
	w.pending.addNotice(fmt.Sprintf("polling for changes every %v: %v", w.options.PollInterval, reason))
	w.pending.addRescan()
}
