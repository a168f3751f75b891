package repair

import (
	"testing"

	"s2c/internal/edit"
	"s2c/internal/verify"
)

// repairing returns the task of repairing src/other.ts, which the user has saved as text.
func repairing(t *testing.T, text string) Task {
	task := newTask(t, texts{"src/other.ts": text})
	task.Agent, task.Checks.Typecheck = true, new(findBad)
	task.Given = []edit.Write{{Path: "src/other.ts", Before: []byte("let good;\n"), After: []byte(text)}}
	start, err := Inspect(t.Context(), task.Project, task.Given, nil)
	must(t, err)
	equal(t, "calls for repair", start.CallsForRepair(), true)
	task.Start = &start
	return task
}

func TestGivenFaultsDoNotCountAsOld(t *testing.T) {
	fixed := texts{"src/other.ts": "let fine;\n"}
	for name, c := range map[string]struct {
		given, told string
		move        move
		verdict     verify.Verdict
		writes      texts
	}{
		"repaired":       {"let Bad;\n", "TS1", move{files: fixed}, verify.Ready, fixed},
		"left alone":     {"let Bad;\n", "TS1", move{files: titled(`"New"`)}, verify.Blocked, nil},
		"declined":       {"let Bad;\n", "TS1", move{text: "I cannot."}, verify.Blocked, nil},
		"still silenced": {"// @ts-ignore\nlet a;\n", "ts-ignore", move{files: titled(`"New"`)}, verify.Blocked, nil},
		"still unparsed": {"let = ;\n", "src/other.ts", move{files: titled(`"New"`)}, verify.Blocked, nil},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := Run(t.Context(), &script{t, []move{c.move}}, repairing(t, c.given))
			must(t, err)
			equal(t, "outcome", []any{result.Verdict, written(result.Writes), len(result.Rounds)}, []any{c.verdict, c.writes, 2})
			mentions(t, "the first prompt", result.Rounds[1].Prompt, c.told)
		})
	}
}
