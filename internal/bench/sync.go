package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// foundDrift is an exit code of check.
const foundDrift = 1

func (t *trial) firstSync(ctx context.Context) (float64, error) {
	return t.median(func() (time.Duration, error) {
		if err := t.forget(); err != nil {
			return 0, err
		}
		return t.timeCommand(ctx, t.tool.sync...)
	})
}

func (t *trial) idleSync(ctx context.Context) (float64, error) {
	return t.median(func() (time.Duration, error) { return t.timeCommand(ctx, t.tool.sync...) })
}

func (t *trial) gitStatus(ctx context.Context) (float64, error) {
	return t.median(func() (time.Duration, error) { return t.timeCommand(ctx, "git", "status") })
}

func (t *trial) status(ctx context.Context) (float64, error) {
	return t.median(func() (time.Duration, error) { return t.timeCommand(ctx, t.tool.binary, "status") })
}

func (t *trial) check(ctx context.Context) (float64, error) {
	return t.median(func() (time.Duration, error) {
		elapsed, err := t.timeCommand(ctx, t.tool.binary, "check")
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == foundDrift {
			err = nil
		}
		return elapsed, err
	})
}

// firstSyncMemory returns the most memory that a first sync holds, which reads and links all there is.
func (t *trial) firstSyncMemory(ctx context.Context) (float64, error) {
	cmd := t.box.command(ctx, t.dir, t.tool.sync...)
	if err := errors.Join(t.forget(), runToEnd(cmd)); err != nil {
		return 0, err
	}
	return float64(peakMemory(cmd.ProcessState)), nil
}

func (t *trial) forget() error { return os.RemoveAll(filepath.Join(t.dir, t.tool.stateDir)) }

func (t *trial) editBySync(ctx context.Context, e edit) (float64, error) {
	return t.medianAfterSave(e, func() (time.Duration, error) { return t.timeCommand(ctx, t.tool.sync...) })
}

// medianAfterSave times what carries each save of an edit across.
func (t *trial) medianAfterSave(e edit, carry func() (time.Duration, error)) (float64, error) {
	return t.median(func() (time.Duration, error) { return t.timeSave(e, carry) })
}

func (t *trial) timeSave(e edit, carry func() (time.Duration, error)) (time.Duration, error) {
	save, err := t.nextSave(e)
	if err != nil {
		return 0, err
	}
	if err := save.write(); err != nil {
		return 0, err
	}
	elapsed, err := carry()
	if err != nil {
		return 0, err
	}
	return elapsed, save.ensureLanded()
}

func (t *trial) timeCommand(ctx context.Context, argv ...string) (time.Duration, error) {
	cmd := t.box.command(ctx, t.dir, argv...)
	start := time.Now()
	err := runToEnd(cmd)
	return time.Since(start), err
}
