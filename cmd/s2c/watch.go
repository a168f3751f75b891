package main

import (
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"s2c/sync"
)

func (a *app) watchCommand() *cobra.Command {
	var mapping string
	var noAgent bool
	command := &cobra.Command{
		Use:   "watch",
		Short: "Catch up, then sync on every save",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runWatch(command.Context(), mapping, noAgent) },
	}
	addMappingFlag(command, &mapping)
	addNoAgentFlag(command, &noAgent)
	return command
}

func (a *app) runWatch(ctx context.Context, mapping string, noAgent bool) error {
	cfg, err := a.loadConfig()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	asker := newAsker(a.terminal, stop)
	if canAsk() {
		defer asker.start(ctx)() // the terminal must be restored before we exit
	}
	defer stop()
	caughtUp := false
	emit := func(event sync.Event) {
		if event.Report != nil {
			asker.update(event.Report.Conflicts)
			if caughtUp { // what was left over is told once at the start, and then only when it changes
				event.Report.Changes = slices.DeleteFunc(event.Report.Changes, func(c sync.Result) bool { return c.Known })
			}
			caughtUp = true
		}
		a.printEvent(event)
	}
	return sync.Watch{Config: cfg, Reload: a.loadConfig, Mapping: mapping, UseModel: !noAgent, Emit: emit, Choices: asker.choices, Progress: a.showProgress}.Run(ctx)
}

// jsonEvent is one line of `watch --json`.
type jsonEvent struct {
	Event   string `json:"event"`
	Message string `json:"message,omitempty"`
	*sync.Report
}

func (t *terminal) printEvent(event sync.Event) {
	var line jsonEvent
	switch report := event.Report; {
	case event.Ready:
		if line.Event = "ready"; !t.json {
			t.printf("%s Watching the design and the code. Ctrl+C stops.", faint(time.Now().Format(time.TimeOnly)))
		}
	case event.Err != nil:
		line = jsonEvent{Event: "error", Message: event.Err.Error()}
		t.logError(line.Message)
	case event.Step != "":
		if line = (jsonEvent{Event: "model", Message: event.Step}); !t.json {
			t.logStep(event.Step)
		}
	case report == nil:
		line = jsonEvent{Event: "notice", Message: event.Notice}
		t.logNotice(line.Message)
	default:
		t.logTroubles(report)
		if len(report.Changes)+len(report.Problems) > 0 {
			line = jsonEvent{Event: "sync", Report: report}
		}
		if !t.json {
			t.printChanges(report.Changes, time.Now())
			if t.printCost(report); report.First {
				t.printDriftHint(report.Drift)
			}
		}
	}
	if t.json && line.Event != "" {
		if err := t.printJSON(line); err != nil {
			t.logError(err.Error())
		}
	}
}
