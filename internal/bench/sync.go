package main

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

func (t *trial) firstSync(ctx context.Context) (float64, error) {
	return t.median(func() (time.Duration, error) {
		if err := os.RemoveAll(filepath.Join(t.dir, t.tool.stateDir)); err != nil {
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

func (t *trial) editBySync(ctx context.Context, e edit) (float64, error) {
	return t.median(func() (time.Duration, error) {
		save, err := t.nextSave(e)
		if err != nil {
			return 0, err
		}
		if err := save.write(); err != nil {
			return 0, err
		}
		elapsed, err := t.timeCommand(ctx, t.tool.sync...)
		if err != nil {
			return 0, err
		}
		return elapsed, save.ensureLanded()
	})
}

func (t *trial) timeCommand(ctx context.Context, argv ...string) (time.Duration, error) {
	cmd := t.box.command(ctx, t.dir, argv...)
	start := time.Now()
	err := runToEnd(cmd)
	return time.Since(start), err
}
