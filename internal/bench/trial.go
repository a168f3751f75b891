package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	"s2c/internal/bench/project"
)

// racyAge is how old a file must be before s2c trusts its modification time, with a margin.
const racyAge = 3200 * time.Millisecond

// A trial is one tool on its own copy of one project.
type trial struct {
	box  *sandbox
	tool tool
	size project.Size
	runs int

	dir string
	// saves counts the saves made so far, by the edit's name and direction.
	saves map[string]int
	watch *watchProcess
}

func (t *trial) measure(ctx context.Context, chosen []measurement, into results) (err error) {
	files, err := project.Generate(t.size)
	if err != nil {
		return err
	}
	if err := t.setUp(ctx, files); err != nil {
		return err
	}
	defer func() {
		if t.watch != nil {
			err = t.watch.stop(err)
		}
	}()
	for _, m := range chosen {
		if t.tool.name == peerName && !m.peerCan {
			continue
		}
		if err := t.record(ctx, m, into); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
	}
	return nil
}

func (t *trial) record(ctx context.Context, m measurement, into results) (err error) {
	if m.watching && t.watch == nil {
		if t.watch, err = startWatch(ctx, t.box, t.tool, t.dir); err != nil {
			return err
		}
		if err := t.watch.awaitReady(); err != nil {
			return err
		}
	}
	value, err := m.take(t, ctx)
	if err != nil {
		return err
	}
	into[figure{t.size, m.name, t.tool.name}] = value
	log.Printf("%s, %s, %s: %s", describe(t.size), t.tool.name, m.name, m.unit(value))

	if m.goals.withinGit > 0 && t.tool.name == s2cName {
		into[figure{t.size, m.name, gitStatusName}], err = t.gitStatus(ctx)
	}
	return err
}

// setUp leaves a committed project that is past its racy age and that the tool has synced once.
func (t *trial) setUp(ctx context.Context, files project.Files) (err error) {
	if t.dir, err = os.MkdirTemp(t.box.root, "project-"); err != nil {
		return err
	}
	t.saves = map[string]int{}
	if err := writeFiles(t.dir, files); err != nil {
		return err
	}
	time.Sleep(racyAge)
	if err := t.box.commitAll(ctx, t.dir); err != nil {
		return err
	}
	return runToEnd(t.box.command(ctx, t.dir, t.tool.sync...))
}

func writeFiles(dir string, files project.Files) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) nextSave(e edit) (save, error) {
	key := e.name + string(e.direction)
	t.saves[key]++
	return prepareSave(t.dir, e, t.saves[key])
}

// median returns the middle of the timed runs in seconds, after one run to warm up.
func (t *trial) median(timeOnce func() (time.Duration, error)) (float64, error) {
	times := make([]time.Duration, 1+t.runs)
	for i := range times {
		var err error
		if times[i], err = timeOnce(); err != nil {
			return 0, err
		}
	}
	return middle(times[1:]).Seconds(), nil
}

func middle(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}
