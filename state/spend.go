package state

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"s2c/internal/edit"
	"s2c/lock"
)

const (
	spendFile   = "spend.json"
	spendFormat = 1
	spendDays   = 31
)

// Ledger is what the model has cost a project, across processes. It has a lock of its own, so
// that the engine never waits for it.
type Ledger struct {
	Format int `json:"format"`
	// Days holds dollars by local date.
	Days  map[string]float64 `json:"days"`
	Holds []*Hold            `json:"holds,omitempty"`

	dir, today string
}

// Hold is money set aside for a call that is running. Its owner keeps a file locked, which the
// system unlocks if the owner dies; a deadline instead would tie the money up until it passed.
type Hold struct {
	ID  string  `json:"id"`
	Usd float64 `json:"usd"`
	// ForfeitUsd is what is charged if the owner never settles.
	ForfeitUsd float64 `json:"forfeitUsd"`

	alive *flock.Flock
}

// UpdateLedger lets change work on the ledger in a project's local folder, with no other
// process in between, and then saves it.
func UpdateLedger(ctx context.Context, dir string, change func(*Ledger) error) (err error) {
	if err := (&Store{dir: dir}).Create(); err != nil {
		return err
	}
	held, err := lock.Acquire(ctx, filepath.Join(dir, "spend.lock"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, held.Release()) }()

	now := time.Now()
	ledger := &Ledger{Format: spendFormat, dir: dir, today: now.Format(time.DateOnly)}
	path := filepath.Join(dir, spendFile)
	before, err := ledger.load(path)
	if err != nil {
		return err
	}
	oldest := now.AddDate(0, 0, -spendDays).Format(time.DateOnly)
	maps.DeleteFunc(ledger.Days, func(day string, _ float64) bool { return day < oldest })
	ledger.forfeitAbandoned()
	if err := change(ledger); err != nil {
		return err
	}
	after, err := json.Marshal(ledger, json.Deterministic(true))
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	return edit.WriteFile(path, after)
}

// load never takes a damaged ledger for an empty one on the day that it was written.
func (l *Ledger) load(path string) (text []byte, err error) {
	l.Days = map[string]float64{}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	var saved Ledger
	err = json.Unmarshal(bytes.TrimPrefix(text, []byte(edit.BOM)), &saved)
	switch {
	case saved.Format > spendFormat:
		return nil, fmt.Errorf("%s was written by a newer s2c; update s2c", path)
	case err == nil && saved.sound():
		l.Days, l.Holds = saved.Days, saved.Holds
	case info.ModTime().Format(time.DateOnly) >= l.today:
		return nil, fmt.Errorf("%s is corrupt, so today's spend is unknown; delete it to count from zero", path)
	}
	return text, nil
}

func (l *Ledger) sound() bool {
	negative := func(usd float64) bool { return usd < 0 }
	odd := func(h *Hold) bool { return h == nil || h.Usd < 0 || h.ForfeitUsd < 0 || h.ID != filepath.Base(h.ID) }
	return l.Format == spendFormat && l.Days != nil &&
		!slices.ContainsFunc(slices.Collect(maps.Values(l.Days)), negative) && !slices.ContainsFunc(l.Holds, odd)
}

func (l *Ledger) forfeitAbandoned() {
	for _, hold := range slices.Clone(l.Holds) {
		if abandoned, _ := l.claim(hold); abandoned {
			l.Settle(hold, hold.ForfeitUsd)
			hold.Release()
		}
	}
}

func (l *Ledger) claim(hold *Hold) (claimed bool, err error) {
	hold.alive = flock.New(filepath.Join(l.dir, "spend-"+hold.ID+".lock"))
	return hold.alive.TryLock()
}

// Today returns what has been spent today, and what running calls may add to it.
func (l *Ledger) Today() (spent, held float64) {
	for _, hold := range l.Holds {
		held += hold.Usd
	}
	return l.Days[l.today], held
}

// Hold sets money aside until [Ledger.Settle]. The caller must [Hold.Release] it in any case.
func (l *Ledger) Hold(usd, forfeitUsd float64) (*Hold, error) {
	hold := &Hold{ID: rand.Text(), Usd: usd, ForfeitUsd: forfeitUsd}
	if _, err := l.claim(hold); err != nil {
		return nil, err
	}
	l.Holds = append(l.Holds, hold)
	return hold, nil
}

// Settle replaces a hold with what the call cost.
func (l *Ledger) Settle(hold *Hold, usd float64) {
	l.Holds = slices.DeleteFunc(l.Holds, func(other *Hold) bool { return other.ID == hold.ID })
	l.Days[l.today] += usd
}

// Release gives a hold up. Unless it was settled, the next update charges its forfeit.
func (h *Hold) Release() {
	// An empty file that stays behind does no harm.
	_ = h.alive.Unlock()
	_ = os.Remove(h.alive.Path())
}
