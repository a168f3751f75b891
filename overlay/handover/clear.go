package handover

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"s2c/overlay/queue"
)

// Outcome is what clearing or answering did.
type Outcome struct {
	Cleared []string `json:"cleared"`
	// Waiting are the items that are still the agent's to do.
	Waiting []string `json:"waiting"`
}

// NoteListed remembers the changes that a listing showed as the agent's, for [Desk.ClearListed].
//
// Whoever clears may not be whoever listed last: the user can look at the queue while the agent
// works. So only the first listing since the last clearing counts, as later ones can only add picks.
func (d *Desk) NoteListed(ctx context.Context, listing Listing) error {
	var ids []string
	for _, entry := range listing.Items {
		if entry.ForAgent && !entry.Question {
			ids = append(ids, entry.ID)
		}
	}
	if ids == nil {
		return nil
	}
	return d.amend(ctx, func(m *memo) error {
		if len(m.Listed) == 0 {
			m.Listed = ids
		}
		return nil
	})
}

// ClearListed removes the items that [Desk.NoteListed] noted.
func (d *Desk) ClearListed(ctx context.Context) (Outcome, error) {
	return d.settle(ctx, func(items []filed, m *memo) (chosen []filed, _ error) {
		for _, item := range items {
			if item.isForAgent() && slices.Contains(m.Listed, item.ID) {
				chosen = append(chosen, item)
			}
		}
		m.Listed = nil
		return chosen, nil
	}, finish)
}

// Clear removes the items with these ids, or none if one of them cannot be.
func (d *Desk) Clear(ctx context.Context, ids ...string) (Outcome, error) {
	return d.settle(ctx, named(ids), finish)
}

// Answer shows a reply beside an item's element, and removes the item.
func (d *Desk) Answer(ctx context.Context, id, text string) (Outcome, error) {
	if strings.TrimSpace(text) == "" {
		return Outcome{}, errors.New("the answer is empty; say what the user should read")
	}
	return d.settle(ctx, named([]string{id}), func(folder *queue.Folder, _ []string) error { return folder.Answer(id, text) })
}

func finish(folder *queue.Folder, ids []string) error { return folder.Finish(ids...) }

// A chooser picks the items to settle.
type chooser func([]filed, *memo) ([]filed, error)

func named(ids []string) chooser {
	return func(items []filed, _ *memo) (chosen []filed, _ error) {
		for _, id := range ids {
			at := slices.IndexFunc(items, func(item filed) bool { return item.ID == id })
			switch {
			case at < 0:
				return nil, fmt.Errorf("there is no item %q, so nothing was removed; list the queue again", id)
			case items[at].watched && items[at].Status == queue.Working:
				return nil, fmt.Errorf("s2c is working on %q, so nothing was removed; leave that item out", id)
			}
			chosen = append(chosen, items[at])
		}
		return chosen, nil
	}
}

func (d *Desk) settle(ctx context.Context, choose chooser, remove func(*queue.Folder, []string) error) (outcome Outcome, err error) {
	err = d.amend(ctx, func(m *memo) error {
		items, unreadable := d.read()
		chosen, err := choose(items, m)
		if err != nil {
			return errors.Join(unreadable, err)
		}
		for folder, ids := range byFolder(chosen) {
			if err := remove(folder, ids); err != nil {
				return err
			}
		}
		for _, item := range items {
			if slices.ContainsFunc(chosen, func(c filed) bool { return c.ID == item.ID }) {
				outcome.Cleared = append(outcome.Cleared, item.ID)
				delete(m.Claims, item.ID)
			} else if item.isForAgent() {
				outcome.Waiting = append(outcome.Waiting, item.ID)
			}
		}
		m.Listed = slices.DeleteFunc(m.Listed, func(id string) bool { return !slices.Contains(outcome.Waiting, id) })
		return nil
	})
	return outcome, err
}

func byFolder(items []filed) map[*queue.Folder][]string {
	ids := map[*queue.Folder][]string{}
	for _, item := range items {
		ids[item.folder] = append(ids[item.folder], item.ID)
	}
	return ids
}
