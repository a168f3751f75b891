package repair

import (
	"context"
	"errors"
	"strings"
	"testing"

	"s2c/internal/claude"
	"s2c/internal/edit"
	"s2c/internal/verify"
)

// judgeTitle fails once for each "!" in the edit, mildly for "Near", and blames another file for "Far".
func judgeTitle(_ context.Context, writes []edit.Write) ([]verify.Check, error) {
	text := written(writes)["src/page.ts"]
	check := verify.Check{Name: "values", Status: verify.Failed}
	switch {
	case strings.Contains(text, "Crash"):
		return nil, errors.New("the design is gone")
	case strings.Contains(text, "Unknown"):
		check.Status, check.Findings = verify.Skipped, []string{"cannot be read"}
	case strings.Contains(text, "Near"):
		check.Advisory, check.Findings = true, []string{"nearly"}
	case strings.Contains(text, "Far"):
		check.Findings = []string{"src/other.ts(1,2): wrong"}
	case strings.Contains(text, "!"):
		for range strings.Count(text, "!") {
			check.Findings = append(check.Findings, "too loud")
		}
	default:
		check.Status = verify.Passed
	}
	return []verify.Check{check}, nil
}

func TestLoop(t *testing.T) {
	good, done := retitle(`"New"`), titled(`"New"`)
	needsFiles, prose := move{output: `{"edits":[],"needsFiles":true}`}, move{text: "I would change it."}
	for name, c := range map[string]struct {
		moves   []move
		verdict verify.Verdict
		fault   Fault
		reason  string
		writes  texts
	}{
		"one call":             {moves: []move{good}, verdict: verify.Ready, writes: done},
		"prose, repaired":      {moves: []move{prose, good}, verdict: verify.Ready, writes: done},
		"prose twice":          {moves: []move{prose, prose}, verdict: verify.Blocked, reason: "answer check failed: the reply was prose"},
		"syntax, repaired":     {moves: []move{retitle(`"New`), good}, verdict: verify.Ready, writes: done},
		"no edits and no note": {moves: []move{edits(), good}, verdict: verify.Ready, writes: done},
		"declined":             {moves: []move{{output: `{"edits":[],"note":"It is\ncomputed."}`}}, verdict: verify.Blocked, reason: "It is computed."},
		"skipped does not go back": {moves: []move{retitle(`"Unknown"`)},
			verdict: verify.ManualReview, reason: "values check skipped: cannot be read", writes: titled(`"Unknown"`)},
		"three repairs, fewest findings kept": {moves: []move{retitle(`"!!!"`), retitle(`"!!"`), retitle(`"!!!!"`), retitle(`"`)},
			verdict: verify.Blocked, reason: "values check failed: too loud (and 1 more)", writes: titled(`"!!"`)},
		"an earlier failure repeats": {moves: []move{retitle(`"a!"`), prose, retitle(`"b!"`)},
			verdict: verify.Blocked, reason: "too loud", writes: titled(`"a!"`)},
		"the better verdict is kept": {moves: []move{retitle(`"Near"`), retitle(`"!"`), retitle(`"!"`)},
			verdict: verify.ManualReview, reason: "nearly", writes: titled(`"Near"`)},
		"the call fails": {moves: []move{{err: errors.New("status 401")}}, verdict: verify.Blocked, fault: CallFailed, reason: "status 401"},
		"the budget ends midway": {moves: []move{retitle(`"Near"`), {err: errSpent}},
			verdict: verify.ManualReview, fault: Unavailable, reason: "nearly; then: the budget is spent", writes: titled(`"Near"`)},
		"the read-back breaks": {moves: []move{retitle(`"Crash"`)}, verdict: verify.Blocked, fault: Aborted, reason: "the design is gone"},
		"needing files is no repair": {moves: []move{needsFiles, {files: titled(`"!"`)}, {files: titled(`"!!"`)}, {files: titled(`"!!!"`)}, {files: done}},
			verdict: verify.Ready, writes: done},
		"a failure in an unseen file hands over": {moves: []move{retitle(`"Far"`), {files: done}}, verdict: verify.Ready, writes: done},
		"the agent does nothing":                 {moves: []move{needsFiles, {text: "No such title."}}, verdict: verify.Blocked, reason: "No such title."},
		"the agent's stray file is taken back": {moves: []move{needsFiles, {files: texts{"src/page.ts": done["src/page.ts"], "x.md": ""}}, {}},
			verdict: verify.Ready, writes: done},
		"the agent is cut short": {moves: []move{needsFiles, {files: done, err: claude.ErrCutShort}},
			verdict: verify.ManualReview, fault: CallFailed, reason: "may be incomplete", writes: done},
		"the agent's call fails": {moves: []move{needsFiles, {files: done, err: errors.New("deadline")}},
			verdict: verify.Blocked, fault: CallFailed, reason: "deadline"},
	} {
		t.Run(name, func(t *testing.T) {
			task := newTask(t, nil)
			task.ReadBack = judgeTitle
			result := play(t, task, c.moves...)
			equal(t, "verdict", result.Verdict, c.verdict)
			equal(t, "fault", result.Fault, c.fault)
			equal(t, "writes", written(result.Writes), c.writes)
			mentions(t, "reason", result.Reason, c.reason)
		})
	}
}

func TestARepairSeesTheAnswerAndItsFailures(t *testing.T) {
	wrong := edits("src/page.ts", "export", "")
	result := play(t, newTask(t, nil), wrong, retitle(`"New"`))
	mentions(t, "prompt", result.Rounds[1].Prompt, wrong.output+"\n"+`src/page.ts: find must occur exactly once, but "export" occurs 2 times`)
	mentions(t, "diff", result.Rounds[1].Diff, `+export const title = "New";`)
}

func TestUnavailableFromTheStart(t *testing.T) {
	result, err := Run(t.Context(), &script{t, []move{{err: errSpent}}}, newTask(t, nil))
	equal(t, "error", err, error(errSpent))
	equal(t, "result", result, Result{})
}

func TestCancellingKeepsTheCost(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	task := newTask(t, nil)
	task.Agent = true
	result, err := Run(ctx, &script{t, []move{{during: func(claude.Call) { cancel() }, err: context.Canceled}}}, task)
	equal(t, "error", err, context.Canceled)
	equal(t, "outcome", []any{result.Verdict, len(result.Rounds), result.CostUsd}, []any{verify.Blocked, 1, 0.25})
}

func TestAnInterpretedAnswer(t *testing.T) {
	task := newTask(t, nil)
	task.Agent, task.Checks.Build, task.Schema = true, new("exit 1"), `{"type":"object"}`
	task.Interpret = func(output []byte) ([]edit.Write, error) {
		if string(output) != "{}" {
			return nil, errors.New("src/other.ts has no such node")
		}
		return nil, nil
	}
	last := move{output: "{}", during: func(call claude.Call) {
		equal(t, "call", []string{call.Dir, call.Schema}, []string{"", task.Schema})
		mentions(t, "prompt", call.Prompt, "no such node")
	}}
	result := play(t, task, move{output: `{"needsFiles":true}`}, last)
	equal(t, "checks", result.Checks, []verify.Check{{Name: "answer", Status: verify.Passed}})
	equal(t, "verdict", result.Verdict, verify.Ready)
}
