package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"s2c/internal/pencil/penciltest"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

// patience only bounds a test that is failing.
const patience = 20 * time.Second

// promptExit keeps the race detector from sleeping for a second as each process ends.
const promptExit = "atexit_sleep_ms=0"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"s2c": main, "scripted-pencil": penciltest.Main})
}

// TestScripts runs the scripts, each in a copy of testdata/project.txtar.
func TestScripts(t *testing.T) { runScripts(t, filepath.Join("testdata", "scripts", "*.txtar")) }

// runScripts runs those that a pattern matches, with some more NAME=VALUE in their environment.
func runScripts(t *testing.T, pattern string, variables ...string) {
	project := loadProject(t)
	scripts, _ := filepath.Glob(pattern) // with none, the run fails
	_, noGit := exec.LookPath("git")
	if noGit != nil && os.Getenv("CI") != "" {
		t.Fatal("git is not installed")
	}
	testscript.Run(t, testscript.Params{
		Files: scripts,
		Setup: func(env *testscript.Env) error {
			env.Cd, env.Vars = filepath.Join(env.WorkDir, "project"), append(env.Vars, variables...)
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.invalid")
			}
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			env.Setenv("GORACE", promptExit)
			env.Values[modelKey{}] = &scriptedModel{}
			env.Setenv("S2C_CLAUDE", filepath.Join(env.WorkDir, "no-claude")) // never the machine's own
			env.Setenv("S2C_BROWSER", "off")                                  // overlay/e2e has the tests with a browser
			return txtar.Write(project, env.Cd)
		},
		Condition: func(string) (bool, error) { return hasCLI() }, // [claude] is the only one
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "replace": replace, "await": await, "watch": startWatch, "sameclock": sameClock, "windows": saveAsOnWindows,
			"model": startModel, "reply": reply, "requests": requests, "asked": asked, "gate": gate, "post": post,
			"keep": keepState, "reopen": reopenState, "picture": blankPicture,
		},
	})
}

func loadProject(t *testing.T) *txtar.Archive {
	project, err := txtar.ParseFile(filepath.Join("testdata", "project.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	return project
}

// exits CODE ARG... runs s2c and wants that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("s2c", args[1:]...); err != nil {
		exit, ok := err.(*exec.ExitError) //nolint:errorlint // Exec does not wrap
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// replace FILE OLD NEW... saves a file with the first of each OLD replaced; \n is a line break.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	for pairs := args[1:]; len(pairs) > 0; pairs = pairs[2:] {
		old, fresh := strings.ReplaceAll(pairs[0], `\n`, "\n"), strings.ReplaceAll(pairs[1], `\n`, "\n")
		if !strings.Contains(text, old) {
			ts.Fatalf("no %q in %s:\n%s", old, args[0], text)
		}
		text = strings.Replace(text, old, fresh, 1)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// sameclock FILE OLD NEW is replace, with the modification time put back.
func sameClock(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	replace(ts, false, args)
	ts.Check(os.Chtimes(ts.MkAbs(args[0]), info.ModTime(), info.ModTime()))
}

// windows FILE... saves files with a BOM and CRLF.
func saveAsOnWindows(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte("\uFEFF"+strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n")), 0o666))
	}
}

// await PATTERN FILE waits until the file matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	if text, ok := waitFor(args[0], func() string {
		text, _ := os.ReadFile(ts.MkAbs(args[1]))
		return string(text)
	}); !ok {
		ts.Fatalf("%s never matched %s:\n%s", args[1], args[0], text)
	}
}

func waitFor(pattern string, read func() string) (last string, ok bool) {
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		if last = read(); wanted.MatchString(last) {
			return last, true
		}
	}
	return last, false
}

// watch LOG starts `s2c watch --json` with its output in a file, and waits until it is ready.
// At the end of the script it must stop cleanly on an interrupt.
func startWatch(ts *testscript.TestScript, _ bool, args []string) {
	log, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	command := exec.Command("s2c", "watch", "--json")
	command.Dir, command.Env, command.Stdout, command.Stderr = ts.MkAbs("."), environment(ts), log, log
	ts.Check(command.Start())
	ts.Defer(func() {
		ts.Check(command.Process.Signal(os.Interrupt))
		ts.Check(command.Wait())
		ts.Check(log.Close())
	})
	await(ts, false, []string{`^\{"event":"ready"\}\n`, args[0]})
}
