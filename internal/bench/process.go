package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

const (
	// patience bounds every wait on a tool.
	patience = time.Minute
	// A watch counts as quiet while it uses less than this share of one core.
	quietShare = 0.005
)

// A watchProcess is a tool's running watch command.
type watchProcess struct {
	tool    tool
	pid     int
	logFile string
	// running ends when the process does, and carries the reason.
	running   context.Context
	interrupt context.CancelFunc
}

// usage is what a process has consumed so far.
type usage struct {
	cpu           time.Duration
	residentBytes int
}

func startWatch(ctx context.Context, box *sandbox, tool tool, dir string) (_ *watchProcess, err error) {
	// A file, unlike a pipe, does not wake the benchmark while it is timing.
	output, err := os.Create(dir + ".log")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, output.Close()) }()

	ctx, interrupt := context.WithCancel(ctx)
	cmd := box.command(ctx, dir, tool.watch...)
	cmd.Stdout, cmd.Stderr = output, output
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	if err := cmd.Start(); err != nil {
		interrupt()
		return nil, err
	}
	running, exited := context.WithCancelCause(context.WithoutCancel(ctx))
	go func() { exited(errors.Join(errors.New("watch has stopped"), cmd.Wait())) }()
	return &watchProcess{tool: tool, pid: cmd.Process.Pid, logFile: output.Name(), running: running, interrupt: interrupt}, nil
}

// stop ends the process. If the trial failed, it returns that failure with all that the process printed.
func (w *watchProcess) stop(failure error) error {
	w.interrupt()
	<-w.running.Done()
	if failure == nil {
		return nil
	}
	output, err := os.ReadFile(w.logFile)
	return errors.Join(fmt.Errorf("%w\nwatch printed:\n%s", failure, output), err)
}

func (w *watchProcess) awaitReady() error {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if err := w.sleep(50 * time.Millisecond); err != nil {
			return err
		}
		output, err := os.ReadFile(w.logFile)
		if err != nil {
			return err
		}
		if bytes.Contains(output, []byte(w.tool.ready)) {
			// pencil-sync says that it is watching before it has walked the folders.
			return w.awaitQuiet()
		}
	}
	return fmt.Errorf("watch did not print %s within %s", w.tool.ready, patience)
}

// awaitQuiet waits out the work that follows an edit, such as pencil-sync hashing the project again.
func (w *watchProcess) awaitQuiet() error {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		cpu, _, err := w.observe(w.tool.pause)
		if err != nil || cpu.Seconds() < quietShare*w.tool.pause.Seconds() {
			return err
		}
	}
	return fmt.Errorf("watch is still busy after %s", patience)
}

// observe returns the CPU time used during a window, and the memory held at its end.
func (w *watchProcess) observe(window time.Duration) (cpu time.Duration, residentBytes int, err error) {
	before, err := readUsage(w.pid)
	if err != nil {
		return 0, 0, err
	}
	if err := w.sleep(window); err != nil {
		return 0, 0, err
	}
	after, err := readUsage(w.pid)
	return after.cpu - before.cpu, after.residentBytes, err
}

func (w *watchProcess) sleep(d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-w.running.Done():
		return context.Cause(w.running)
	}
}
