package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"s2c/internal/element"
	"s2c/internal/prose"
	"s2c/sync"
)

func (a *app) statusCommand() *cobra.Command {
	request := sync.Request{Inspect: true}
	command := &cobra.Command{
		Use:   "status",
		Short: "Show what is pending, in conflict or drifted right now",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runStatus(command.Context(), request) },
	}
	addMappingFlag(command, &request.Mapping)
	return command
}

func (a *app) runStatus(ctx context.Context, request sync.Request) error {
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	report, err := engine.Sync(ctx, request)
	if err != nil {
		return err
	}
	report.MarkPlannedAsPending()
	if a.logTroubles(report); a.json {
		err = a.printJSON(report)
	} else {
		a.printStatus(report)
	}
	if err != nil {
		return err
	}
	return statusOf(report)
}

func (t *terminal) printStatus(report *sync.Report) {
	const driftShown = 10
	if report.First {
		t.printf("Recorded the base. From now on, edits to either side are synced.")
	} else if t.printChanges(report.Changes, time.Now()) == 0 && len(report.Problems) == 0 {
		t.printf("Nothing is pending.")
	}
	t.printCoverage(report.Coverage)
	for i, drift := range report.Drifted {
		if i == driftShown && !t.verbose {
			t.printf("  … and %d more; -v lists them all", len(report.Drifted)-i)
			break
		}
		t.printf("  %s", t.driftLine(drift))
	}
	if len(report.Problems) == 0 {
		t.printDriftHint(report.Drift)
	}
}

func (t *terminal) driftLine(drift sync.Drift) string {
	subject := bold(harmless(drift.Subject))
	if drift.Property != "value" {
		subject += " " + drift.Property
	}
	sides := fmt.Sprintf("design %s, code %s", withSwatch(drift.Design), withSwatch(drift.Code))
	if drift.Property == string(element.Order) { // whose values are ids
		sides = "the code has its children in another order"
	}
	return fmt.Sprintf("%s%s: %s  %s", t.inMapping(drift.Mapping), subject, sides, faint(fmt.Sprintf("%s:%d", harmless(drift.File), drift.Line)))
}

func (t *terminal) printCoverage(screens []sync.Coverage) {
	nodes, linked := 0, 0
	for _, screen := range screens {
		nodes, linked = nodes+screen.Nodes, linked+screen.Linked
		if t.verbose {
			t.printf("  %s%s: %d of %s linked", t.inMapping(screen.Mapping), harmless(screen.Screen), screen.Linked, prose.Count(screen.Nodes, "node"))
		}
	}
	if nodes > 0 {
		t.printf("Linked to source: %d of %s (%d%%) on %s.", linked, prose.Count(nodes, "node"), 100*linked/nodes, prose.Count(len(screens), "screen"))
	}
	if nodes > 0 && linked == 0 {
		t.printf("If these screens are built, check that `s2c doctor` names their folder, and set codeDir and codeGlobs if not.")
	}
}
