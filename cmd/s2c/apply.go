package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"s2c/sync"
)

func (a *app) applyCommand() *cobra.Command {
	var request sync.Request
	command := &cobra.Command{
		Use:   "apply [RUN]",
		Short: "Accept what was held for review: a run of the model, or deletions",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.runApply(command.Context(), strings.Join(args, ""), request)
		},
	}
	command.Flags().BoolVarP(&request.DryRun, "dry-run", "n", false, "print the diff, and write nothing")
	addMappingFlag(command, &request.Mapping)
	return command
}

func (a *app) runApply(ctx context.Context, id string, request sync.Request) error {
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	report, err := engine.Apply(ctx, id, request)
	if err != nil {
		return err
	}
	if !a.json && len(report.Changes)+len(report.Writes)+len(report.Problems) == 0 {
		a.logTroubles(report)
		a.printf("Nothing is held for review.")
		return statusOf(report)
	}
	return cmp.Or(a.printReport(report, request.DryRun, 0), statusOf(report))
}
