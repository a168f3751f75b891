package handover

import (
	"context"
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
	"s2c/lock"
	"s2c/overlay/queue"
	"s2c/state"
)

const memoFile = "handover.json"

// memo is what the desk remembers from one process to the next.
type memo struct {
	// Listed are the ids that [Desk.ClearListed] may clear.
	Listed []string `json:"listed,omitempty"`
	// Claims are by item.
	Claims map[string]claim `json:"claims,omitempty"`
}

// A claim says which sessions the Stop hook has given an item to.
type claim struct {
	// Session had it last, At that time.
	Session string    `json:"session"`
	At      time.Time `json:"at"`
	// Blocks counts the times for each session.
	Blocks map[string]int `json:"blocks"`
}

// amend changes the memo under its lock. It saves the change even if that ends with an error.
func (d *Desk) amend(ctx context.Context, change func(*memo) error) (err error) {
	if err := state.NewStore(d.project, d.local(""), d.config.Settings.StateFile).Create(); err != nil {
		return err
	}
	held, err := lock.Acquire(ctx, d.local(memoFile+".lock"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, held.Release()) }()
	m := recall[memo](d.local(memoFile))
	changeErr := change(&m)
	text, err := json.Marshal(m, queue.Lenient, json.Deterministic(true))
	if err != nil {
		return err
	}
	return errors.Join(changeErr, edit.WriteFile(d.local(memoFile), text))
}
