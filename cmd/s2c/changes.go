package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"s2c/internal/config"
	"s2c/internal/prose"
	"s2c/sync"
)

// printReport shows the end of a one-off pass. shown counts the changes that were printed before.
func (t *terminal) printReport(report *sync.Report, withDiff bool, shown int) error {
	t.logTroubles(report)
	if t.json {
		return t.printJSON(report)
	}
	shown += t.printChanges(report.Changes, time.Now())
	t.printCost(report)
	switch {
	case shown == 0 && report.First:
		t.printf("Recorded the base. From now on, edits to either side are synced.")
	case shown == 0 && len(report.Problems) == 0:
		t.printf("Nothing to sync.")
	case report.Count(sync.InConflict) > 0:
		t.printf("%s left. Run `s2c sync` in a terminal to choose, or give -d to let one side win.", prose.Count(report.Count(sync.InConflict), "conflict"))
	}
	if report.First || t.verbose {
		t.printDriftHint(report.Drift)
	}
	for _, write := range report.Writes {
		if withDiff {
			t.printRaw(write.Diff())
		}
	}
	return nil
}

func (t *terminal) printCost(report *sync.Report) {
	if report.CostUsd > 0 {
		t.printf("%s", faint(fmt.Sprintf("The model cost %s; `s2c log %s` has the evidence.", prose.Dollars(report.CostUsd), report.Run)))
	}
}

func (t *terminal) printDriftHint(drift int) {
	if drift > 0 {
		t.printf("Drift: %s, which `s2c status` lists. To apply it: `s2c sync --all -d pen-to-code` (or code-to-pen).", prose.Count(drift, "standing difference"))
	} else {
		t.printf("No drift.")
	}
}

func (t *terminal) logTroubles(report *sync.Report) {
	for _, notice := range report.Notices {
		t.logNotice(notice)
	}
	for _, problem := range report.Problems {
		if problem.Passing {
			t.logNotice(t.inMapping(problem.Mapping) + problem.Message)
		} else {
			t.logError(t.inMapping(problem.Mapping) + problem.Message)
		}
	}
}

func (t *terminal) inMapping(id string) string {
	if t.namesMappings && id != "" {
		return "[" + harmless(id) + "] "
	}
	return ""
}

// printChanges prints a line for each change that matters, and returns how many did.
func (t *terminal) printChanges(changes []sync.Result, at time.Time) (shown int) {
	for _, change := range changes {
		if !change.Trivial() || t.verbose {
			t.printf("%s %s", faint(at.Format(time.TimeOnly)), t.changeLine(change))
			shown++
		}
	}
	return shown
}

func (t *terminal) changeLine(change sync.Result) string {
	paint := map[sync.Outcome]func(string) string{
		sync.Applied: green, sync.Planned: green, sync.Pending: yellow, sync.InConflict: yellow, sync.Failed: red, sync.Ignored: faint,
	}[change.Outcome]
	direction := map[config.Direction]string{config.PenToCode: "design → code", config.CodeToPen: "code → design", sync.FromPage: "page → code  "}[change.Direction]
	line := fmt.Sprintf("%s %s  %s%s %s", paint(fmt.Sprintf("%-8s", change.Outcome)), direction,
		t.inMapping(change.Mapping), bold(harmless(change.Subject)), describeChange(change))
	if change.Overwrote != nil {
		line += yellow(", overwrote " + spell(change.Overwrote))
	}
	if change.Route == sync.ModelRoute && change.Reason == "" {
		line += " by the model"
	}
	if len(change.Files) > 0 {
		line += faint("  " + harmless(strings.Join(change.Files, ", ")))
	}
	if change.Reason != "" {
		line += faint("  (" + harmless(change.Reason) + ")")
	}
	return line
}

func describeChange(change sync.Result) string {
	switch property := change.Property; {
	case change.Action() != "":
		return change.Action()
	case property == "value" && change.From == nil:
		return "added as " + withSwatch(change.To)
	case property == "value":
		return withSwatch(change.From) + " → " + withSwatch(change.To)
	default:
		return harmless(property) + " " + withSwatch(change.From) + " → " + withSwatch(change.To)
	}
}

func withSwatch(value any) string {
	if text := spell(value); isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" {
		return swatch(text) + text
	}
	return spell(value)
}

// spell shows a value briefly.
func spell(value any) string {
	const longest = 60
	if value == nil {
		return "none"
	}
	text := prose.Clip(harmless(fmt.Sprint(value)), longest)
	if _, isText := value.(string); isText && (text == "" || strings.Contains(text, " ")) {
		return "“" + text + "”"
	}
	return text
}
