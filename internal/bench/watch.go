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
	return t.medianLanding(e, func(s save) (func() error, error) { return s.write, nil })
}

// medianLanding times an edit under watch. prepare returns what sets off each of its saves.
func (t *trial) medianLanding(e edit, prepare func(save) (setOff func() error, err error)) (float64, error) {
	return t.median(func() (time.Duration, error) {
		save, err := t.nextSave(e)
		if err != nil {
			return 0, err
		}
		setOff, err := prepare(save)
		if err != nil {
			return 0, err
		}
		landed, err := t.watch.timeLanding(t.watch.running, save, setOff)
		if err != nil {
			return 0, err
		}
		// The second look catches a change that was written and then taken back.
		return landed.elapsed, errors.Join(t.watch.awaitQuiet(), save.ensureLanded())
	})
}

// landing is what a save took to reach the other side, by the clock and of the watch's CPU time.
type landing struct{ elapsed, cpu time.Duration }

// timeLanding runs from just before the save until the receiving file has been read back with the change.
func (w *watchProcess) timeLanding(ctx context.Context, s save, setOff func() error) (_ landing, err error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return landing{}, err
	}
	defer func() { err = errors.Join(err, notifier.Close()) }()
	before, err := readUsage(w.pid)
	if err = errors.Join(err, notifier.Add(filepath.Dir(s.receiving))); err != nil {
		return landing{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()

	start := time.Now()
	if err := setOff(); err != nil {
		return landing{}, err
	}
	if err := s.awaitLanding(ctx, notifier); err != nil {
		return landing{}, err
	}
	elapsed := time.Since(start)
	after, err := readUsage(w.pid)
	return landing{elapsed, after.cpu - before.cpu}, err
}
