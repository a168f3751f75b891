package main

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

const idleWindow = 5 * time.Second

func (t *trial) idleMemory(context.Context) (float64, error) {
	_, resident, err := t.watch.observe(idleWindow)
	return float64(resident), err
}

func (t *trial) idleCPU(context.Context) (float64, error) {
	cpu, _, err := t.watch.observe(idleWindow)
	return cpu.Seconds(), err
}

func (t *trial) editUnderWatch(_ context.Context, e edit) (float64, error) {
	return t.median(func() (time.Duration, error) {
		save, err := t.nextSave(e)
		if err != nil {
			return 0, err
		}
		elapsed, err := timeLanding(t.watch.running, save)
		if err != nil {
			return 0, err
		}
		// The second look catches a change that was written and then taken back.
		return elapsed, errors.Join(t.watch.awaitQuiet(), save.ensureLanded())
	})
}

// timeLanding runs from just before the save until the receiving file has been read back with the change.
func timeLanding(ctx context.Context, s save) (_ time.Duration, err error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, notifier.Close()) }()
	if err := notifier.Add(filepath.Dir(s.receiving)); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()

	start := time.Now()
	if err := s.write(); err != nil {
		return 0, err
	}
	err = s.awaitLanding(ctx, notifier)
	return time.Since(start), err
}
