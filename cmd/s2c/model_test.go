package main

import (
	"image"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"s2c/internal/claude/claudetest"
	"s2c/internal/picture"
)

// scriptedModel is a script's API, which the real CLI calls.
type scriptedModel struct {
	api  *claudetest.API
	gate *claudetest.Gate
	// variables are the names of those that lead the CLI to the API.
	variables []string
}

type modelKey struct{}

func modelOf(ts *testscript.TestScript) *scriptedModel { return ts.Value(modelKey{}).(*scriptedModel) }

// environment is what a script gives the commands that it runs.
func environment(ts *testscript.TestScript) (env []string) {
	for _, name := range append([]string{"PATH", "HOME", "TMPDIR", "GORACE", "S2C_CLAUDE", "S2C_BROWSER"}, modelOf(ts).variables...) {
		env = append(env, name+"="+ts.Getenv(name))
	}
	return env
}

// hasCLI is the condition [claude]. Under CI a missing CLI is an error.
func hasCLI() (bool, error) {
	_, err := claudetest.Install()
	if os.Getenv("CI") != "" {
		return err == nil, err
	}
	return err == nil, nil
}

// model starts the API. A request with no scripted reply fails the script.
func startModel(ts *testscript.TestScript, _ bool, _ []string) {
	cli, err := claudetest.Install()
	ts.Check(err)
	m, home := modelOf(ts), ts.Getenv("WORK")+"/home"
	ts.Check(os.Mkdir(home, 0o700))
	m.api = claudetest.NewAPI()
	for _, variable := range m.api.Env(cli, home) {
		if name, value, _ := strings.Cut(variable, "="); name != "PATH" {
			ts.Setenv(name, value)
			m.variables = append(m.variables, name)
		}
	}
	ts.Defer(func() {
		m.api.Close()
		ts.Check(m.api.Err())
	})
}

// reply [gated] [costly] [TIMESx] KIND ARG... adds a reply to the script. The kinds are
// edit FILE FIND REPLACE..., json TEXT, prose TEXT, tool NAME INPUT, status CODE, cut and hang.
func reply(ts *testscript.TestScript, _ bool, args []string) {
	m := modelOf(ts)
	at := slices.IndexFunc(args, func(arg string) bool { return arg != "gated" && arg != "costly" && !strings.HasSuffix(arg, "x") })
	r, times := replyOf(ts, args[at], args[at+1:]), 1
	for _, option := range args[:at] {
		switch option {
		case "gated":
			m.gate = claudetest.NewGate()
			r = r.Behind(m.gate)
		case "costly":
			r = r.Using(1000, 40000)
		default:
			times, _ = strconv.Atoi(strings.TrimSuffix(option, "x"))
		}
	}
	m.api.Script(slices.Repeat([]claudetest.Reply{r}, times)...)
}

func replyOf(ts *testscript.TestScript, kind string, args []string) claudetest.Reply {
	switch kind {
	case "edit":
		var edits []string
		for edit := range slices.Chunk(args, 3) {
			quote := func(i int) string { return strconv.Quote(strings.ReplaceAll(edit[i], `\n`, "\n")) }
			edits = append(edits, `{"file":`+quote(0)+`,"find":`+quote(1)+`,"replace":`+quote(2)+`}`)
		}
		return claudetest.Structured(`{"edits":[` + strings.Join(edits, ",") + `]}`)
	case "json":
		return claudetest.Structured(args[0])
	case "prose":
		return claudetest.Prose(args[0])
	case "tool":
		return claudetest.Tool(args[0], args[1])
	case "status":
		code, err := strconv.Atoi(args[0])
		ts.Check(err)
		return claudetest.Status(code)
	case "cut":
		return claudetest.Cut()
	case "hang":
		return claudetest.Hang()
	}
	ts.Fatalf("there is no reply %q", kind)
	return claudetest.Reply{}
}

// picture FILE saves a blank design image.
func blankPicture(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), picture.Encode(image.NewRGBA(image.Rect(0, 0, 400, 300))), 0o666))
}

// requests COUNT wants that many at the API so far.
func requests(ts *testscript.TestScript, _ bool, args []string) {
	if count := len(modelOf(ts).api.Requests()); strconv.Itoa(count) != args[0] {
		ts.Fatalf("%d requests, want %s", count, args[0])
	}
}

// asked PATTERN wants a match in the last request; negated, in none at all.
func asked(ts *testscript.TestScript, negated bool, args []string) {
	all := modelOf(ts).api.Requests()
	if !negated {
		all = all[len(all)-1:]
	}
	for _, request := range all {
		if regexp.MustCompile(args[0]).MatchString(request.Text) == negated {
			ts.Fatalf("for %s, the request was:\n%s", args[0], request.Text)
		}
	}
}

// gate reached|abandoned waits until the gated request has come, or its sender is gone; gate open answers it.
func gate(ts *testscript.TestScript, _ bool, args []string) {
	g := modelOf(ts).gate
	if args[0] == "open" {
		g.Open()
		return
	}
	select {
	case <-map[string]<-chan struct{}{"reached": g.Reached, "abandoned": g.Abandoned}[args[0]]:
	case <-time.After(patience):
		ts.Fatalf("the gated request was never %s", args[0])
	}
}
