package main

import (
	"context"
	"slices"
	stdsync "sync"

	"s2c/sync"
)

// asker prompts for conflicts beside a running watch, which never waits for it.
type asker struct {
	*terminal
	choices chan []sync.Choice
	// stopWatch is for Ctrl+C, which a prompt receives as a key.
	stopWatch func()
	changed   chan struct{}

	state     stdsync.Mutex
	conflicts []sync.Conflict
	// showing are the conflicts in the open prompt, which withdraw closes.
	showing  []sync.Conflict
	withdraw func()
}

func newAsker(t *terminal, stopWatch func()) *asker {
	return &asker{terminal: t, choices: make(chan []sync.Choice), stopWatch: stopWatch, changed: make(chan struct{}, 1)}
}

// update takes the conflicts that stand now. A prompt for one that no longer does is withdrawn.
func (a *asker) update(conflicts []sync.Conflict) {
	a.state.Lock()
	defer a.state.Unlock()
	a.conflicts = conflicts
	if len(a.showing) > 0 && !slices.Contains(conflicts, a.showing[0]) {
		a.withdraw()
	}
	select {
	case a.changed <- struct{}{}:
	default:
	}
}

// start asks until ctx ends, and returns a function that waits for that.
func (a *asker) start(ctx context.Context) (wait func()) {
	var running stdsync.WaitGroup
	running.Go(func() {
		var asked []sync.Conflict // a skipped one comes up again only if it changes
		for {
			select {
			case <-ctx.Done():
				return
			case <-a.changed:
				for more := true; more; {
					asked, more = a.askNext(ctx, asked)
				}
			}
		}
	})
	return running.Wait
}

func (a *asker) askNext(ctx context.Context, asked []sync.Conflict) (_ []sync.Conflict, more bool) {
	prompt, withdraw := context.WithCancel(ctx)
	defer withdraw()
	a.state.Lock()
	asked = slices.DeleteFunc(asked, func(c sync.Conflict) bool { return !slices.Contains(a.conflicts, c) })
	open := slices.DeleteFunc(slices.Clone(a.conflicts), func(c sync.Conflict) bool { return slices.Contains(asked, c) })
	a.showing, a.withdraw = open, withdraw
	a.state.Unlock()
	if len(open) == 0 || ctx.Err() != nil {
		return asked, false
	}
	settled, choices, err := a.askFirst(prompt, open)
	if err != nil && prompt.Err() == nil {
		a.stopWatch()
	}
	if len(choices) > 0 {
		select {
		case a.choices <- choices:
		case <-ctx.Done():
		}
	}
	return append(asked, settled...), true
}
