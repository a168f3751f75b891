package verify

import (
	"strings"
	"testing"
)

func exited(code int, output string) Outcome {
	return Outcome{exitCode: code, output: output, diagnostics: diagnosticsIn(output, ".")}
}

func TestStepJudge(t *testing.T) {
	const (
		old     = "a.ts(3,1): error TS2322: Wrong since line 2.\n"
		shifted = "a.ts(9,4): error TS2322: Wrong since line 8.\n"
		fresh   = "b.ts(1,1): error TS2304: No b.\n"
		syntax  = "c.ts(1,1): error TS1005: ';' expected.\n"
		unseen  = "`x` fails without this edit too, and may not have reached it"
	)
	for name, c := range map[string]struct {
		step, script  string
		before, after Outcome
		want          Status
		findings      []string
	}{
		"only old":      {typecheck, "gen && tsc", exited(2, old+fresh+"Done in 1s"), exited(2, shifted+"Done in 2s"), Passed, nil},
		"new":           {typecheck, "", exited(2, old), exited(2, shifted+fresh), Failed, []string{"b.ts:1: error TS2304: No b."}},
		"once more":     {lint, "", exited(1, fresh), exited(1, fresh+fresh), Failed, []string{"b.ts:1: error TS2304: No b."}},
		"no format":     {build, "", exited(0, "v1\n2 files"), exited(1, "v1\n3 files\nNo logo\n  at f (a.js:1:1)"), Failed, []string{"`x` exits with 1", "No logo"}},
		"a secret":      {build, "", exited(1, "KEY is unset"), exited(1, "KEY is unset"), Skipped, []string{unseen, "KEY is unset"}},
		"no diagnostic": {lint, "", exited(1, "no config"), exited(1, "no config"), Skipped, []string{unseen, "no config"}},
		"build stopped": {build, "", exited(1, fresh), exited(1, fresh), Skipped, []string{unseen, "b.ts:1: error TS2304: No b."}},
		"chain stopped": {lint, "tsc && eslint", exited(1, fresh), exited(1, fresh), Skipped, []string{unseen, "b.ts:1: error TS2304: No b."}},
		"crashed":       {lint, "", exited(1, fresh), exited(134, fresh), Skipped, []string{unseen, "b.ts:1: error TS2304: No b."}},
		"tsc gave up":   {typecheck, "", exited(2, syntax), exited(2, syntax), Skipped, []string{unseen, "c.ts:1: error TS1005: ';' expected."}},
		"no baseline": {lint, "", Outcome{obstacle: "`x` timed out"}, exited(1, fresh), Skipped,
			[]string{"`x` fails, and may have without this edit, where `x` timed out"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := Step{Name: c.step, Command: "x", script: c.script}.Judge(c.after, func() Outcome { return c.before })
			expect(t, got, Check{Name: c.step, Status: c.want, Findings: c.findings, Advisory: name == "once more"})
		})
	}
}

func TestStepJudgeNeedsNoBaselineUnlessItFailed(t *testing.T) {
	step := Step{Name: build}
	expect(t, step.Judge(exited(0, "a.ts:1:1: warning"), nil), Check{Name: build, Status: Passed})
	expect(t, step.Judge(Outcome{obstacle: "no node"}, nil), Check{Name: build, Status: Skipped, Findings: []string{"no node"}})
}

func TestFindingsAreBounded(t *testing.T) {
	after := exited(1, strings.Repeat("a.ts(1,1): "+strings.Repeat("é", 500)+"\n", 25))
	findings := Step{}.Judge(after, func() Outcome { return Outcome{} }).Findings
	expect(t, findings[19:], []string{"a.ts:1: " + strings.Repeat("é", 391) + "…", "and 5 more"})
}
