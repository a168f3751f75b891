package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"s2c/internal/prose"
	"s2c/sync"
)

func (a *app) logCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "log [RUN]",
		Short: "List the runs, newest first, or show one with its diff and evidence",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.runLog(command.Context(), strings.Join(args, ""))
		},
	}
}

func (a *app) runLog(ctx context.Context, id string) error {
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	entries, err := engine.Log(ctx, id)
	if err != nil {
		return err
	}
	slices.Reverse(entries)
	if a.json {
		return a.printJSON(map[string][]sync.Entry{"runs": entries})
	}
	if len(entries) == 0 {
		a.printf("No runs yet.")
	}
	for _, entry := range entries {
		a.printEntry(entry)
	}
	return nil
}

func (t *terminal) printEntry(entry sync.Entry) {
	heading := bold(entry.Run) + "  " + entry.Time.Local().Format(time.DateTime)
	if entry.Undoes != "" {
		heading += "  undid " + entry.Undoes + faint("  "+harmless(strings.Join(entry.Files, ", ")))
	}
	if entry.UndoneBy != "" {
		heading += yellow("  undone by " + entry.UndoneBy)
	}
	if entry.Held {
		heading += yellow("  held for `s2c apply " + entry.Run + "`")
	}
	if entry.Verdict != "" {
		heading += "  " + string(entry.Verdict)
	}
	if entry.CostUsd > 0 {
		heading += "  " + prose.Dollars(entry.CostUsd)
	}
	t.printf("%s", heading)
	for _, change := range entry.Changes {
		if !change.Trivial() || t.verbose {
			t.printf("  %s", t.changeLine(change))
		}
	}
	if entry.Model != nil {
		t.printEvidence(entry.Model)
	}
	for _, write := range entry.Writes {
		t.printRaw(write.Diff())
	}
	if entry.Model != nil && len(entry.Writes) == 0 && entry.Model.Diff != "" {
		t.printf("The edit that was checked, which this run did not write:")
		t.printBlock(entry.Model.Diff, "")
	}
}
