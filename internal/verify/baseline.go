package verify

import (
	"fmt"
	"strings"

	"s2c/internal/lazy"
)

var (
	// endsEarly matches a script in which a checker that fails keeps the next command from running.
	endsEarly = lazy.Regexp(`(tsc|tsgo|lint|check|biome|prettier)\b.*&&|\b(run-s|run-p|npm-run-all|turbo|nx)\b`)
	// gaveUp matches a tool that did not look at everything, or did not tell all. tsc checks no types once
	// it has met an error in syntax (most of TS1000 to TS1199) or in its configuration.
	gaveUp = lazy.Regexp(`(?m)\bTS(1[01]\d\d|138[12]|143[4-9]|170(02|08|14|15)|5\d{3}|6053|6306|2688):|^error TS|` +
		`tsconfig[\w.]*\.json[(:]\d|Diagnostics not shown|Oops! Something went wrong`)
	// chatter matches the lines that say nothing of why a command failed.
	chatter = lazy.Regexp(`^(>|\$ |npm (error|ERR!|warn|notice)|ELIFECYCLE|yarn run|info Visit|error Command failed|at .*[:()]|Node\.js v|[{}]?$)`)
)

// Judge says whether an edit broke the step. before runs it on the copy without the edit, and is
// called only if it failed with it. What was wrong before does not count.
func (s Step) Judge(after Outcome, before func() Outcome) Check {
	if after.OK() {
		return checkOf(s.Name, nil)
	}
	if after.obstacle != "" {
		return s.Skipped(after.obstacle)
	}
	baseline := before()
	if baseline.obstacle != "" {
		return s.Skipped(fmt.Sprintf("`%s` fails, and may have without this edit, where %s", s.Command, baseline.obstacle))
	}
	findings := described(added(baseline.diagnostics, after.diagnostics, diagnostic.gistAndCode, diagnostic.gist))
	switch {
	case baseline.OK() && len(findings) == 0:
		findings = append([]string{fmt.Sprintf("`%s` exits with %d", s.Command, after.exitCode)}, newLines(baseline.output, after.output)...)
	case baseline.OK():
	case baseline.isCut || len(findings) == 0 && !s.sawEverything(after):
		causes := described(after.diagnostics)
		if len(causes) == 0 {
			causes = newLines("", after.output)
		}
		return s.Skipped(append([]string{fmt.Sprintf("`%s` fails without this edit too, and may not have reached it", s.Command)}, causes...)...)
	}
	check := checkOf(s.Name, findings)
	check.Advisory = check.Status == Failed && s.Name == lint
	return check
}

// sawEverything reports whether a run that failed went through all the code. A build stops at its first error.
func (s Step) sawEverything(run Outcome) bool {
	crashed := run.exitCode > 2
	return s.Name != build && len(run.diagnostics) > 0 && !crashed && !run.isCut && !endsEarly().MatchString(s.script) && !gaveUp().MatchString(run.output)
}

func described(diagnostics []diagnostic) (lines []string) {
	for _, d := range diagnostics {
		lines = append(lines, d.String())
	}
	return lines
}

// Skipped returns the check of a step that gave no evidence.
func (s Step) Skipped(reasons ...string) Check {
	return Check{Name: s.Name, Status: Skipped, Findings: bounded(reasons)}
}

// newLines returns the end of what one output says that another does not, for tools of no known format.
func newLines(before, after string) []string {
	lines := without(tellingLines(after), tellingLines(before), withoutNumbers)
	return lines[max(0, len(lines)-(maxFindings-1)):]
}

func tellingLines(output string) (lines []string) {
	for line := range strings.Lines(output) {
		if line = strings.TrimSpace(line); !chatter().MatchString(line) {
			lines = append(lines, line)
		}
	}
	return lines
}
