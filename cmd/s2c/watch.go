package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"s2c/overlay"
	"s2c/sync"
)

type watchOptions struct {
	mapping, proxy     string
	port               uint16
	noAgent, noOverlay bool
}

func (a *app) watchCommand() *cobra.Command {
	var options watchOptions
	command := &cobra.Command{
		Use:   "watch",
		Short: "Catch up, then sync on every save and serve the overlay",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runWatch(command.Context(), options) },
	}
	addMappingFlag(command, &options.mapping)
	addNoAgentFlag(command, &options.noAgent)
	command.Flags().BoolVar(&options.noOverlay, "no-overlay", false, "take no requests from the browser")
	command.Flags().StringVar(&options.proxy, "proxy", "", "serve the dev server at this `URL` with the overlay in its pages")
	command.Flags().Uint16Var(&options.port, "port", 0, "serve the overlay on port `N` (default: any that is free)")
	return command
}

func (a *app) runWatch(ctx context.Context, options watchOptions) error {
	if options.noOverlay && (options.proxy != "" || options.port != 0) {
		return sync.UsageError("--proxy and --port are for the overlay; leave out --no-overlay")
	}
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
	watch := sync.Watch{
		Config: cfg, Reload: a.loadConfig, Mapping: options.mapping, UseModel: !options.noAgent,
		Emit: emit, Choices: asker.choices, Progress: a.showProgress,
	}
	if options.noOverlay {
		return watch.Run(ctx)
	}
	return a.watchWithOverlay(ctx, watch, options)
}

func (a *app) watchWithOverlay(ctx context.Context, watch sync.Watch, options watchOptions) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ready := make(chan struct{})
	serving := overlay.Options{Mapping: options.mapping, Port: int(options.port), Emit: func(event sync.Event) {
		<-ready // which is the first line
		a.printEvent(event)
	}}
	if options.proxy != "" {
		var err error
		if serving.Proxy, err = url.Parse(options.proxy); err != nil {
			return sync.UsageError(fmt.Sprintf("cannot proxy %q: give a URL, such as http://localhost:3000", options.proxy))
		}
	}
	server, err := overlay.Listen(watch.Config, serving)
	if err != nil {
		return err
	}
	var startErr error
	watch.Inboxes, watch.Arrived, watch.Reloaded = overlay.Inboxes, server.Arrived, server.Reconfigure
	watch.Started = func(remote *sync.Remote) {
		if startErr = server.Start(ctx, remote); startErr != nil {
			stop()
		}
	}
	show := watch.Emit
	watch.Emit = func(event sync.Event) {
		if event.Ready {
			defer close(ready)
		}
		if startErr != nil {
			return
		}
		server.Hear(event)
		if show(event); event.Ready && options.proxy != "" {
			a.printAddress(server.Origin())
		}
	}
	err = watch.Run(ctx)
	return errors.Join(err, startErr, server.Close())
}

func (t *terminal) printAddress(address string) {
	if !t.json {
		t.printf("%s Open %s to point at the running app.", faint(time.Now().Format(time.TimeOnly)), bold(address))
	} else if err := t.printJSON(jsonEvent{Event: "overlay", URL: address}); err != nil {
		t.logError(err.Error())
	}
}

// jsonEvent is one line of `watch --json`.
type jsonEvent struct {
	Event   string `json:"event"`
	Message string `json:"message,omitempty"`
	URL     string `json:"url,omitempty"`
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
