package main

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/sync"
)

func (a *app) syncCommand() *cobra.Command {
	var request sync.Request
	var noAgent bool
	command := &cobra.Command{
		Use:   "sync",
		Short: "Carry each side's changes to the other, once",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runSync(command.Context(), request, noAgent) },
	}
	flags := command.Flags()
	flags.StringVarP((*string)(&request.Direction), "direction", "d", "", "apply only one side's changes, and let it win conflicts: pen-to-code or code-to-pen")
	flags.BoolVarP(&request.DryRun, "dry-run", "n", false, "print the diff, and write nothing")
	flags.BoolVar(&request.All, "all", false, "apply drift too; needs -d")
	flags.BoolVar(&request.Dismiss, "dismiss", false, "give up the changes that stay pending, and leave both sides as they are")
	flags.StringVar(&request.Since, "since", "", "take a git `revision` as the base")
	flags.StringVar(&request.Screen, "screen", "", "have the model build the screen with this `name` or id")
	addMappingFlag(command, &request.Mapping)
	addNoAgentFlag(command, &noAgent)
	return command
}

func (a *app) runSync(ctx context.Context, request sync.Request, noAgent bool) error {
	if request.Direction != "" {
		if err := config.CheckDirection(string(request.Direction)); err != nil {
			return err
		}
	}
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	if !noAgent {
		engine.UseModel(&sync.Budget{})
	}
	s := &syncRun{app: a, engine: engine, request: request}
	if s.report, err = engine.Sync(ctx, request); err != nil {
		return err
	}
	// A merge that the model declines comes back as a question.
	if err = s.settleConflicts(ctx); err == nil && engine.WouldConsult(request, s.report) {
		if err = s.consult(ctx); err == nil {
			err = s.settleConflicts(ctx)
		}
	}
	return cmp.Or(a.printReport(s.report, request.DryRun, s.shown), err, statusOf(s.report))
}

// syncRun is one `s2c sync`, which may take several passes.
type syncRun struct {
	*app
	engine  *sync.Engine
	request sync.Request
	report  *sync.Report
	// asked are the conflicts that have had their prompt, and shown counts the changes printed so far.
	asked []sync.Conflict
	shown int
}

// settleConflicts asks with no lock held, and then makes a second pass with the answers.
// Ctrl+C leaves the conflicts that were not answered.
func (s *syncRun) settleConflicts(ctx context.Context) error {
	if s.request.DryRun || !canAsk() {
		return nil
	}
	request := sync.Request{Mapping: s.request.Mapping, Direction: s.request.Direction}
	open := slices.DeleteFunc(slices.Clone(s.report.Conflicts), func(c sync.Conflict) bool { return slices.Contains(s.asked, c) })
	for s.asked = s.report.Conflicts; len(open) > 0; {
		covered, choices, err := s.askFirst(ctx, open)
		if err != nil {
			break
		}
		open, request.Choices = open[len(covered):], append(request.Choices, choices...)
	}
	if len(request.Choices) == 0 || ctx.Err() != nil {
		return nil
	}
	second, err := s.engine.Sync(ctx, request)
	if err == nil {
		s.report = s.report.Then(second)
	}
	return err
}

// consult shows what the fast paths did before it waits for the model.
func (s *syncRun) consult(ctx context.Context) error {
	if !s.json {
		settled := s.report.Settled()
		s.logTroubles(settled)
		s.shown, s.report = s.printChanges(settled.Changes, time.Now()), s.report.Leftovers()
	}
	second, err := s.engine.Consult(ctx, s.request, s.report)
	s.report = s.report.Then(second)
	return err
}
