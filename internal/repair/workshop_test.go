package repair

import (
	"os"
	"path/filepath"
	"testing"

	"s2c/internal/claude"
	"s2c/internal/edit"
	"s2c/internal/verify"
)

// findBad fails on each "Bad" in the source, in the words of tsc.
const findBad = `! grep -rn Bad src | sed 's/:\([0-9]*\):/(\1,1): error TS1: /' | grep .`

// logged returns a command that first logs its name and the title that it sees.
func logged(log, name, command string) *string {
	return new(`echo ` + name + ` $(grep -o '".*"' src/page.ts) >> '` + log + `'; ` + command)
}

func TestStepsRunInOrderOnACleanCopy(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	task := newTask(t, texts{"src/other.ts": "export const Bad = 1;\n"})
	task.Agent = true
	task.Checks.Typecheck = logged(log, "types", "test ! -e dist && mkdir dist && touch dist/a.js && echo >> src/page.ts && "+findBad)
	task.Checks.Build = logged(log, "build", "test ! -e dist")
	last := move{files: titled(`"New"`), during: func(call claude.Call) {
		files := contents(t, call.Dir)
		equal(t, "the agent's copy", []any{len(files), files[filepath.Join(call.Dir, "src/page.ts")]}, []any{3, titled(`"Bad2"`)["src/page.ts"]})
	}}
	result := play(t, task, move{files: texts{"notes.md": "out of scope"}}, move{files: titled(`"Bad"`)}, move{files: titled(`"Bad2"`)}, last)
	equal(t, "outcome", []any{result.Verdict, written(result.Writes)}, []any{verify.Ready, titled(`"New"`)})
	ran, err := os.ReadFile(log)
	must(t, err)
	equal(t, "steps", string(ran), "types \"Bad\"\ntypes \"Old\"\ntypes \"Bad2\"\ntypes \"New\"\nbuild \"New\"\n")
}

func TestCodeThatReachesOutIsHeldAndNeverRun(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	task := newTask(t, nil)
	task.Checks.Build = logged(log, "build", "true")
	result := play(t, task, retitle("process.env.KEY"), retitle("process.env.KEY"))
	equal(t, "verdict", result.Verdict, verify.ManualReview)
	mentions(t, "reason", result.Reason, "reach check failed: src/page.ts:1: `process.env.KEY`")
	equal(t, "steps", contents(t, filepath.Dir(log)), texts{})
}

func TestNoCopyIsMadeWithoutNeed(t *testing.T) {
	task := newTask(t, nil)
	t.Setenv("TMPDIR", filepath.Join(task.Root, "missing"))
	equal(t, "verdict", play(t, task, retitle(`"New"`)).Verdict, verify.Ready)

	task.Checks.Build = new("true")
	result := play(t, task, retitle(`"New"`))
	equal(t, "verdict", result.Verdict, verify.ManualReview)
	mentions(t, "reason", result.Reason, "build check skipped: copy the project")
}

func TestInspect(t *testing.T) {
	for name, c := range map[string]struct {
		write edit.Write
		want  string
	}{
		"clean":       {edit.Write{Before: []byte(page), After: []byte("let a;\n")}, ""},
		"old failure": {edit.Write{Before: []byte("let Bad;\n"), After: []byte("let Bad;\nlet a;\n")}, ""},
		"new failure": {edit.Write{Before: []byte(page), After: []byte("let Bad;\n")}, "typecheck check failed"},
		"new file":    {edit.Write{Creates: true, After: []byte("let Bad;\n")}, "typecheck check failed"},
		"syntax":      {edit.Write{Before: []byte(page), After: []byte("let = ;\n")}, "syntax check failed"},
		"silenced":    {edit.Write{Before: []byte(page), After: []byte("// @ts-ignore\n" + page)}, "ts-ignore"},
	} {
		t.Run(name, func(t *testing.T) {
			c.write.Path = "src/page.ts"
			task := newTask(t, texts{c.write.Path: string(c.write.After)})
			task.Checks.Typecheck = new(findBad)
			round, err := Inspect(t.Context(), task.Project, []edit.Write{c.write}, nil)
			must(t, err)
			mentions(t, "reason", Reason(round.Checks), c.want)
		})
	}
}
