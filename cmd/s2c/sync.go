package main

import (
	"context"

	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/sync"
)

func (a *app) syncCommand() *cobra.Command {
	var request sync.Request
	command := &cobra.Command{
		Use:   "sync",
		Short: "Carry each side's changes to the other, once",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runSync(command.Context(), request) },
	}
	flags := command.Flags()
	flags.StringVarP((*string)(&request.Direction), "direction", "d", "", "apply only one side's changes, and let it win conflicts: pen-to-code or code-to-pen")
	flags.BoolVarP(&request.DryRun, "dry-run", "n", false, "print the diff, and write nothing")
	flags.BoolVar(&request.All, "all", false, "apply drift too; needs -d")
	flags.BoolVar(&request.Dismiss, "dismiss", false, "give up the changes that stay pending, and leave both sides as they are")
	flags.StringVar(&request.Since, "since", "", "take a git `revision` as the base")
	addMappingFlag(command, &request.Mapping)
	addNoAgentFlag(command)
	return command
}

func (a *app) runSync(ctx context.Context, request sync.Request) error {
	if request.Direction != "" {
		if err := config.CheckDirection(string(request.Direction)); err != nil {
			return err
		}
	}
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	report, err := engine.Sync(ctx, request)
	if err != nil {
		return err
	}
	if len(report.Conflicts) > 0 && !request.DryRun && canAsk() {
		if report, err = a.settleConflicts(ctx, engine, request, report); err != nil {
			return err
		}
	}
	if err := a.printReport(report); err != nil {
		return err
	}
	if request.DryRun && !a.json {
		for _, write := range report.Writes {
			a.printRaw(write.Diff())
		}
	}
	return statusOf(report)
}

// settleConflicts asks with no lock held, and then makes a second pass with the answers.
// Ctrl+C leaves the conflicts that were not answered.
func (a *app) settleConflicts(ctx context.Context, engine *sync.Engine, first sync.Request, report *sync.Report) (*sync.Report, error) {
	request := sync.Request{Mapping: first.Mapping, Direction: first.Direction}
	for open := report.Conflicts; len(open) > 0; {
		covered, choices, err := a.askFirst(ctx, open)
		if err != nil {
			break
		}
		open, request.Choices = open[len(covered):], append(request.Choices, choices...)
	}
	if len(request.Choices) == 0 || ctx.Err() != nil {
		return report, nil
	}
	second, err := engine.Sync(ctx, request)
	if err != nil {
		return nil, err
	}
	return report.Then(second), nil
}
