package handover

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"s2c/overlay/queue"
)

const (
	// mostBlocks is how often one session is kept going for one item. The CLI has a limit
	// too, but any tool call resets it.
	mostBlocks = 3
	// mostPerBlock keeps the reason short. The rest follow when the session next stops.
	mostPerBlock = 5
	// claimTime is how long an item that one session was given is kept from the others.
	claimTime = 10 * time.Minute
	// pickingTime is how long after a queue last changed someone is taken to be picking still.
	pickingTime  = 10 * time.Minute
	pollInterval = 100 * time.Millisecond
)

// StopHook returns why a session should go on, or "" to let it stop. If items can arrive,
// it waits for some until ctx ends or the wait is over. The reason names command, as [Instructions] do.
func (d *Desk) StopHook(ctx context.Context, session, command string, wait time.Duration) (reason string, err error) {
	deadline := time.Now().Add(wait)
	for {
		items, unreadable := d.read()
		if len(due(items, recall[memo](d.local(memoFile)).Claims, session)) > 0 {
			if reason, err = d.claim(ctx, session, command); reason != "" || err != nil {
				return reason, err
			}
		}
		if !d.expectsItems() || !time.Now().Before(deadline) {
			return "", unreadable
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// expectsItems spares the user a wait after each turn when nothing would come of it.
func (d *Desk) expectsItems() bool {
	if IsWatched(d.config.Dir) {
		return d.config.Settings.HandOver
	}
	return slices.ContainsFunc(d.folders, func(folder *queue.Folder) bool {
		info, err := os.Stat(folder.QueuePath())
		return folder.IsUIGrab() && err == nil && time.Since(info.ModTime()) < pickingTime
	})
}

// due returns the items that a session may be given now.
func due(items []filed, claims map[string]claim, session string) (list []filed) {
	for _, item := range items {
		claim := claims[item.ID]
		taken := claim.Session != session && time.Since(claim.At) < claimTime
		if item.isForAgent() && !taken && claim.Blocks[session] < mostBlocks && len(list) < mostPerBlock {
			list = append(list, item)
		}
	}
	return list
}

// claim gives a session the items that are due, and returns them as text.
func (d *Desk) claim(ctx context.Context, session, command string) (reason string, err error) {
	var parts []string
	err = d.amend(ctx, func(m *memo) error {
		items, unreadable := d.read()
		claims := map[string]claim{}
		maps.Copy(claims, m.Claims)
		maps.DeleteFunc(claims, func(id string, _ claim) bool {
			return unreadable == nil && !slices.ContainsFunc(items, func(item filed) bool { return item.ID == id })
		})
		m.Claims = claims
		given := due(items, claims, session)
		for _, item := range given {
			blocks := map[string]int{}
			maps.Copy(blocks, claims[item.ID].Blocks)
			blocks[session]++
			claims[item.ID] = claim{session, time.Now(), blocks}
			parts = append(parts, d.entryOf(item).String())
		}
		return markHandedOver(given)
	})
	if err != nil || parts == nil {
		return "", err // with no count on record, a block could repeat without end
	}
	return "The user pointed at elements of the running app, and asks:\n\n" + strings.Join(parts, "\n\n") + "\n\n" + Instructions(command), nil
}

// markHandedOver keeps a watch that starts later from doing the same work.
func markHandedOver(items []filed) error {
	queued := slices.DeleteFunc(slices.Clone(items), func(item filed) bool { return item.Status == queue.HandedOver })
	for folder, ids := range byFolder(queued) {
		if _, err := folder.Update(ids, func(item *queue.Item) { item.Status = queue.HandedOver }); err != nil {
			return err
		}
	}
	return nil
}
