package main

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"s2c/internal/page"
	"s2c/overlay/queue"
	"s2c/state"
)

// testdata/kept holds projects as earlier versions left them, which every later one must open whole.
// They are never rewritten: when what is stored changes, add another with -keep.
var keepAs = flag.String("keep", "", "add a project with this version's state to testdata/kept, under this `name`")

// keptState is .s2c, which git would ignore.
const keptState = "state"

func TestKeepAState(t *testing.T) {
	if *keepAs == "" {
		t.Skip("only with -keep")
	}
	runScripts(t, filepath.Join("testdata", "kept", "write.txtar"))
}

func TestKeptStatesOpenWhole(t *testing.T) {
	states, _ := filepath.Glob(filepath.Join("testdata", "kept", "*", keptState))
	if len(states) < state.Version {
		t.Errorf("%d states are kept of %d formats; add one with -keep", len(states), state.Version)
	}
	for _, kept := range states {
		name := filepath.Base(filepath.Dir(kept))
		t.Run(name, func(t *testing.T) { runScripts(t, filepath.Join("testdata", "kept", "reopen.txtar"), "KEPT="+name) })
	}
}

// keep stores the project at the end of the script, once a watch that is started later has stopped.
func keepState(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Defer(func() {
		kept := filepath.Join("testdata", "kept", *keepAs)
		locks, _ := filepath.Glob(ts.MkAbs(".s2c/*lock"))
		for _, file := range append(locks, ts.MkAbs(".s2c/.gitignore")) {
			ts.Check(os.Remove(file))
		}
		ts.Check(os.Rename(ts.MkAbs(".s2c"), ts.MkAbs(keptState)))
		ts.Check(os.CopyFS(kept, os.DirFS(ts.MkAbs("."))))
	})
}

// reopen NAME replaces the project with a kept one.
func reopenState(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.RemoveAll(ts.MkAbs(".")))
	ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS(filepath.Join("testdata", "kept", args[0]))))
	ts.Check(os.Rename(ts.MkAbs(keptState), ts.MkAbs(".s2c")))
}

// No command shows these two. Only the day's spend counts, so the kept day is made today.
func TestKeptSpendAndPlacesStillCount(t *testing.T) {
	root, today := t.TempDir(), time.Now().Format(time.DateOnly)
	local := filepath.Join(root, ".s2c")
	err := os.CopyFS(local, os.DirFS(filepath.Join("testdata", "kept", "1", keptState)))
	spend, unread := os.ReadFile(filepath.Join(local, "spend.json"))
	spend = regexp.MustCompile(`\d{4}-\d\d-\d\d`).ReplaceAll(spend, []byte(today))
	err = errors.Join(err, unread, os.WriteFile(filepath.Join(local, "spend.json"), spend, 0o666))
	err = errors.Join(err, state.UpdateLedger(t.Context(), local, func(ledger *state.Ledger) error {
		if ledger.Days[today] <= 0 {
			t.Errorf("%s reads as %v", spend, ledger.Days)
		}
		return nil
	}))
	learned, unread := queue.Own(root).Map()
	if at, _ := learned.Recall(page.Pick{Route: "/", Selector: "h1"}); err != nil || at.File != "src/App.tsx" || at.Line != 9 {
		t.Errorf("the title is at %+v: %v", at, errors.Join(err, unread))
	}
}
