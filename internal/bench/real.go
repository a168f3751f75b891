package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"s2c/lock"
)

// realPause is shorter than a tool's own, as a run has hundreds of saves.
const realPause = 150 * time.Millisecond

// realRun times the cases of real projects under watch.
type realRun struct {
	box   *sandbox
	tool  tool
	repos string
	kinds []string
	// landings are by the kind of case and its direction.
	landings map[string][]landing
}

func measureReal(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("real", flag.ExitOnError)
	binary := flags.String("s2c", "", "the s2c `binary` (default: build ./cmd/s2c)")
	repos := flags.String("repos", ".", "the `folder` with a clone of each project, at owner+name or owner+name/repo")
	kinds := flags.String("kinds", "token,text,style", "the `kinds` of case to time")
	if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
		return errors.New("usage: bench real [flags] CASEFILE")
	}
	return inSandbox(ctx, options{s2c: *binary}, func(box *sandbox, tools []tool) error {
		r := realRun{box, tools[0], *repos, strings.Split(*kinds, ","), map[string][]landing{}}
		r.tool.pause = realPause
		for _, file := range flags.Args() {
			if err := r.measure(ctx, file); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		return r.print()
	})
}

// measure saves each case's design, and then the code that came of it.
func (r realRun) measure(ctx context.Context, file string) error {
	cases, err := readCases(file)
	if err != nil {
		return err
	}
	dir, err := cases.checkOut(ctx, r.box, r.repos)
	if err != nil {
		return err
	}
	saves, err := cases.saves(dir, r.kinds)
	if err == nil {
		saves, err = r.timeSaves(ctx, dir, saves)
	}
	if err == nil {
		_, err = r.timeSaves(ctx, dir, saves)
	}
	return err
}

// timeSaves makes each save to the project as it was committed, and returns the reverse of those that
// landed. It starts a watch of its own, so that no save is one that the watch has seen before.
func (r realRun) timeSaves(ctx context.Context, dir string, saves []save) (reversed []save, err error) {
	watch, err := startWatch(ctx, r.box, r.tool, dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = watch.stop(err) }()
	if err := watch.awaitReady(); err != nil {
		return nil, err
	}
	start := save{saved: filepath.Join(dir, r.tool.stateDir, "state.json")}
	if start.content, err = os.ReadFile(start.saved); err != nil {
		return nil, err
	}
	for _, s := range saves {
		result, err := r.timeSave(watch, s)
		if err != nil {
			return nil, err
		}
		if result != nil {
			back := edit{name: s.edit.name, direction: codeToDesign}
			reversed = append(reversed, save{edit: back, number: s.number, saved: s.receiving, receiving: s.saved, content: result})
		}
		if err := errors.Join(r.takeBack(ctx, dir, start), watch.awaitQuiet()); err != nil {
			return nil, err
		}
	}
	return reversed, nil
}

// takeBack restores the files and the state between two passes. Taking back only the files would be an edit, and may be a conflict.
func (r realRun) takeBack(ctx context.Context, dir string, state save) error {
	held, err := lock.Acquire(ctx, filepath.Join(dir, r.tool.stateDir, "lock"))
	if err != nil {
		return err
	}
	return errors.Join(state.write(), runToEnd(r.box.command(ctx, dir, "git", "checkout", "-q", ".")), held.Release())
}

// timeSave returns the receiving file as the save leaves it, or nil if the watch falls quiet without changing it.
func (r realRun) timeSave(watch *watchProcess, s save) ([]byte, error) {
	before, err := os.ReadFile(s.receiving)
	if err != nil {
		return nil, err
	}
	s.edit.landed = func(content []byte, _ int) bool { return !bytes.Equal(content, before) }
	busy, fallQuiet := context.WithCancel(watch.running)
	defer fallQuiet()
	go func() { _ = watch.awaitQuiet(); fallQuiet() }() // the next wait has the same error
	landed, err := watch.timeLanding(busy, s, s.write)
	if errors.Is(err, context.Canceled) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	row := fmt.Sprintf("%s, %s", s.edit.name, s.edit.direction)
	r.landings[row] = append(r.landings[row], landed)
	log.Printf("case %d, %s: %s, %s of CPU", s.number, row, seconds(landed.elapsed.Seconds()), seconds(landed.cpu.Seconds()))
	return os.ReadFile(s.receiving)
}

func (r realRun) print() error {
	lines := []string{"SAVE TO EDIT ON DISK\tEDITS\tMEDIAN\t90%\tWORST\tCPU: MEDIAN\t90%\tWORST"}
	for _, kind := range r.kinds {
		for _, way := range []direction{designToCode, codeToDesign} {
			row := fmt.Sprintf("%s, %s", kind, way)
			var elapsed, cpu []time.Duration
			for _, l := range r.landings[row] {
				elapsed, cpu = append(elapsed, l.elapsed), append(cpu, l.cpu)
			}
			if len(elapsed) > 0 {
				lines = append(lines, fmt.Sprintf("%s\t%d\t%s\t%s", row, len(elapsed), spread(elapsed), spread(cpu)))
			}
		}
	}
	return printAligned(os.Stdout, lines)
}

// spread returns three cells: the median, the 90th percentile and the worst.
func spread(times []time.Duration) string {
	slices.Sort(times)
	at := func(percent int) string { return seconds(times[(len(times)*percent+99)/100-1].Seconds()) }
	return strings.Join([]string{at(50), at(90), at(100)}, "\t")
}
