// Package lock keeps s2c processes from working on one project at once ([Acquire]),
// and leaves formatters time to finish with a file that was just written ([Grace]).
package lock

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

const (
	retryEvery = 2 * time.Millisecond
	patience   = time.Minute
)

// Lock is held for one pass of the engine, never while waiting for a person, so a
// `sync` can run beside a `watch`. The system releases it when its process dies.
type Lock struct{ file *flock.Flock }

// Acquire waits until no other process holds the lock at path.
func Acquire(ctx context.Context, path string) (*Lock, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	held, err := Await(ctx, path, func() {})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another s2c has held %s for too long; stop it and try again", path)
	}
	return held, err
}

// Await is [Acquire] with no limit but ctx. It calls waiting if the lock is taken.
func Await(ctx context.Context, path string, waiting func()) (*Lock, error) {
	file := flock.New(path)
	got, err := file.TryLock()
	if !got && err == nil {
		waiting()
		_, err = file.TryLockContext(ctx, retryEvery)
	}
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return &Lock{file}, nil
}

// Release lets the next process in.
func (l *Lock) Release() error { return l.file.Unlock() }
