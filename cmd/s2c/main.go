// Command s2c keeps a Pencil design and the code that implements it in step, both ways.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"s2c/internal/config"
	"s2c/sync"
)

// exitStatus ends a command that has said all there is to say.
type exitStatus int

func (exitStatus) Error() string { return "" }

const (
	exitFailed      exitStatus = 1
	exitUsage       exitStatus = 2
	exitLeftovers   exitStatus = 3
	exitInterrupted exitStatus = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl+C kills
	app := newApp()
	os.Exit(app.exitCode(app.rootCommand().ExecuteContext(ctx)))
}

func (a *app) exitCode(err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if errors.Is(err, context.Canceled) {
		return int(exitInterrupted)
	}
	a.logError(err.Error())
	_, badConfig := errors.AsType[*config.Error](err)
	if _, badUsage := errors.AsType[sync.UsageError](err); badUsage || badConfig || !a.started {
		return int(exitUsage)
	}
	return int(exitFailed)
}

// statusOf returns the exit status that a report calls for.
func statusOf(report *sync.Report) error {
	switch {
	case report.HasFailures():
		return exitFailed
	case report.HasLeftovers():
		return exitLeftovers
	default:
		return nil
	}
}
