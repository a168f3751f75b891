package claude

import (
	"context"
	"fmt"
	"sync"
	"time"

	"s2c/state"
)

const (
	// mostForfeitUsd is charged for a call whose cost was never learnt, or half of what was set aside if that is less.
	mostForfeitUsd = 0.25
	askAgainEvery  = 100 * time.Millisecond
)

// Budget is what may be spent by this process, and by all processes in one day. A call sets its
// money aside first, so that two calls never both spend the last dollar. It is safe for concurrent use.
type Budget struct {
	// MaxUsd and MaxDailyUsd allow no calls when zero. After the first call, change them with [Budget.SetLimits].
	MaxUsd, MaxDailyUsd float64
	// Dir is the project's local folder, which holds the day's spend.
	Dir string

	mu    sync.Mutex
	spent float64
	held  map[*state.Hold]bool
}

// SetLimits changes the limits, and keeps what was spent.
func (b *Budget) SetLimits(maxUsd, maxDailyUsd float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.MaxUsd, b.MaxDailyUsd = maxUsd, maxDailyUsd
}

// Spent returns the dollars that this process's finished calls have cost.
func (b *Budget) Spent() float64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.spent
}

func (b *Budget) ensureEnabled() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.MaxUsd <= 0:
		return Unavailable("maxBudgetUsd is 0, so the model is not called; raise it to allow calls")
	case b.MaxDailyUsd <= 0:
		return Unavailable("maxDailyUsd is 0, so the model is not called; raise it to allow calls")
	}
	return nil
}

// reserve sets aside between least and most dollars, waiting while running calls hold them.
func (b *Budget) reserve(ctx context.Context, least, most float64) (*state.Hold, error) {
	for {
		var hold *state.Hold
		err := state.UpdateLedger(ctx, b.Dir, func(ledger *state.Ledger) (err error) {
			hold, err = b.take(ledger, least, most)
			return err
		})
		switch {
		case err != nil && hold != nil:
			b.settle(hold, 0)
		case hold != nil:
			return hold, nil
		}
		if err != nil && ctx.Err() == nil {
			return nil, Unavailable(err.Error())
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(askAgainEvery):
		}
	}
}

// take returns no hold and no error if the money may yet come back from a running call.
func (b *Budget) take(ledger *state.Ledger, least, most float64) (*state.Hold, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	spentToday, heldToday := ledger.Today()
	left, leftToday := b.MaxUsd-b.spent, b.MaxDailyUsd-spentToday
	switch {
	case left < least:
		return nil, fmt.Errorf("the budget is too low for a call: $%.2f of $%.2f is spent, and this one needs $%.2f; raise maxBudgetUsd", b.spent, b.MaxUsd, least)
	case leftToday < least:
		return nil, fmt.Errorf("today's budget is too low for a call: $%.2f of $%.2f is spent, and this one needs $%.2f; raise maxDailyUsd or wait until tomorrow", spentToday, b.MaxDailyUsd, least)
	}
	for hold := range b.held {
		left -= hold.Usd
	}
	usd := min(left, leftToday-heldToday, most)
	if usd < least {
		return nil, nil
	}
	hold, err := ledger.Hold(usd, min(usd/2, mostForfeitUsd))
	if err != nil {
		return nil, err
	}
	if b.held == nil {
		b.held = map[*state.Hold]bool{}
	}
	b.held[hold] = true
	return hold, nil
}

// settle charges what a call cost, also after Ctrl+C.
func (b *Budget) settle(hold *state.Hold, usd float64) {
	defer hold.Release()
	// An answer that was paid for is not lost over the ledger. The next call charges the forfeit, or reports the fault.
	_ = state.UpdateLedger(context.Background(), b.Dir, func(ledger *state.Ledger) error {
		ledger.Settle(hold, usd)
		return nil
	})
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent += usd
	delete(b.held, hold)
}
