package handover

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"s2c/internal/config"
)

// wakeLine is all that is ever typed. It holds nothing that a shell would act on.
const wakeLine = "Run s2c queue and handle the requests that it lists."

// autoPane is the value of wakeTmux that has the pane found.
const autoPane = "auto"

// wakeTime bounds all that one wake does.
const wakeTime = 5 * time.Second

// waking keeps two wakes from typing into each other.
var waking sync.Mutex

// Wake tells the idle Claude Code session in the tmux pane that settings name that work waits in the queue.
// It returns "tmux" once it has, and "" when waking is off or the session is in a turn, at
// whose end the Stop hook takes over. An error says why nothing was sent.
func Wake(ctx context.Context, root string, settings config.Settings) (via string, err error) {
	if settings.WakeTmux == "" {
		return "", nil
	}
	waking.Lock()
	defer waking.Unlock()
	ctx, cancel := context.WithTimeout(ctx, wakeTime)
	defer cancel()
	found, err := findSeat(ctx, root, settings.WakeTmux)
	switch {
	case err != nil:
	case found.status == "busy":
		return "", nil
	case found.status != "idle":
		err = fmt.Errorf("the session in pane %s is not idle; it may be waiting for an answer", found.id)
	default:
		err = found.submit(ctx, wakeLine)
	}
	if err != nil {
		return "", fmt.Errorf("the agent was not woken: %w", err)
	}
	return "tmux", nil
}

// A seat is a pane that has a session in its foreground.
type seat struct {
	pane
	status string
}

// findSeat holds a named pane to the same proof as one that it finds, since the session there may have ended.
func findSeat(ctx context.Context, root, target string) (seat, error) {
	sessions := sessionsIn(ctx, root)
	if len(sessions) == 0 {
		return seat{}, errors.New("no Claude Code session is in the foreground in this project; start one in tmux")
	}
	panes, err := listPanes(ctx, target)
	if err != nil {
		return seat{}, err
	}
	var seats []seat
	var ids []string
	for _, pane := range panes {
		if status, ok := sessions[pane.terminal]; ok {
			seats, ids = append(seats, seat{pane, status}), append(ids, pane.id)
		}
	}
	switch len(seats) {
	case 0:
		return seat{}, fmt.Errorf("wakeTmux is %q, and no such pane runs this project's Claude Code session", target)
	case 1:
		return seats[0], nil
	default:
		return seat{}, fmt.Errorf("panes %s all run a session in this project; name one in wakeTmux", strings.Join(ids, ", "))
	}
}
