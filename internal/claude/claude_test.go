package claude

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"s2c/internal/claude/claudetest"
)

const schema = `{"type":"object","properties":{"gap":{"type":"integer"}},"required":["gap"]}`

var (
	question = Call{System: "Answer in JSON.", Prompt: "How wide is the gap?", Schema: schema}
	answer   = claudetest.Structured(`{"gap":24}`)
)

// replyUsd is the cost of a scripted reply: 1000 tokens in at $3 a million, and 100 out at $15.
const replyUsd = 0.0045

func start(t *testing.T, replies ...claudetest.Reply) (*CLI, *claudetest.API) {
	t.Helper()
	api, env := claudetest.Start(t, replies...)
	return &CLI{Model: "claude-sonnet-4-6", Env: env, Budget: &Budget{MaxUsd: 0.5, MaxDailyUsd: 5, Dir: t.TempDir()}}, api
}

func write(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o777)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return string(text)
}

func wantUsd(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s is $%v, want $%v", what, got, want)
	}
}

func wantError(t *testing.T, err error, unavailable bool, words ...string) {
	t.Helper()
	if _, is := errors.AsType[Unavailable](err); err == nil || is != unavailable {
		t.Fatalf("got %T %v; want an error, Unavailable: %v", err, err, unavailable)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q lacks %q", err, word)
		}
	}
	if strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), claudetest.Key) {
		t.Errorf("%q has several lines, or the key", err)
	}
}

func TestOneSmallRequest(t *testing.T) {
	cli, api := start(t, answer)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	reply, err := cli.Ask(t.Context(), question)
	if err != nil || string(reply.Output) != `{"gap":24}` || reply.InputTokens != 1000 || reply.OutputTokens != 100 {
		t.Fatalf("got %+v, %v", reply, err)
	}
	wantUsd(t, "the cost", reply.CostUsd, replyUsd)
	requests := api.Requests()
	if len(requests) != 1 {
		t.Fatalf("%d requests", len(requests))
	}
	sent := requests[0]
	if !slices.Equal(sent.Tools, []string{"StructuredOutput"}) || sent.Model != cli.Model || len(sent.Body) > 3000 {
		t.Errorf("sent %s", sent.Body)
	}
	for _, want := range []string{question.System, question.Prompt, filepath.Base(temp)} {
		if !strings.Contains(sent.Text, want) {
			t.Errorf("the request lacks %q", want)
		}
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left %v behind", left)
	}
}

func TestRepliesThatAreNoAnswer(t *testing.T) {
	prose, misfit := claudetest.Prose("About 24."), claudetest.Structured(`{"gap":"wide"}`)
	for name, c := range map[string]struct {
		replies      []claudetest.Reply
		text, output string
	}{
		"prose twice":        {[]claudetest.Reply{prose, prose}, "About 24.", ""},
		"prose, then answer": {[]claudetest.Reply{prose, answer}, "About 24.", `{"gap":24}`},
		"a misfit twice":     {[]claudetest.Reply{misfit, misfit}, `{"gap":"wide"}`, ""},
		"misfit, then fit":   {[]claudetest.Reply{misfit, answer}, "", `{"gap":24}`},
	} {
		t.Run(name, func(t *testing.T) {
			cli, _ := start(t, c.replies...)
			reply, err := cli.Ask(t.Context(), question)
			if err != nil || reply.Text != c.text || string(reply.Output) != c.output || (reply.Output == nil) != (c.output == "") {
				t.Errorf("got %+v, %v", reply, err)
			}
			wantUsd(t, "the cost", reply.CostUsd, 2*replyUsd)
		})
	}
}

func TestLongTextIsWhole(t *testing.T) {
	long := strings.Repeat("é \"x\"\n", 25_000) + "end"
	cli, api := start(t, claudetest.Prose(long))
	cli.Budget.SetLimits(5, 5)
	reply, err := cli.Ask(t.Context(), Call{System: "system " + long, Prompt: "not UTF-8: \xff prompt " + long})
	if err != nil || reply.Text != long {
		t.Fatalf("got %d bytes, %v", len(reply.Text), err)
	}
	if sent := api.Requests()[0]; !strings.Contains(sent.Text, "system "+long) || !strings.Contains(sent.Text, "prompt "+long) || len(sent.Tools) > 0 {
		t.Error("a prompt was cut, or tools were offered")
	}
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		reply claudetest.Reply
		want  string
	}{
		{claudetest.Status(400), "refused the request (API Error: 400 scripted failure)"},
		{claudetest.Status(401), "login (401); run `claude auth login`"},
		{claudetest.Status(404), `"claude-sonnet-4-6" does not exist`},
		{claudetest.Status(429), "rate or usage limit"},
		{claudetest.Status(529), "overloaded or down (529)"},
		{claudetest.Cut(), "connection to the API failed"},
		{claudetest.Prose("On and on").Truncated(), "reply was too long"},
	} {
		t.Run(c.want, func(t *testing.T) {
			cli, _ := start(t, c.reply.Always())
			reply, err := cli.Ask(t.Context(), question)
			wantError(t, err, false, c.want)
			wantUsd(t, "the spend", cli.Budget.Spent(), reply.CostUsd)
		})
	}
}

func TestOneCutRecovers(t *testing.T) {
	cli, _ := start(t, claudetest.Cut(), answer)
	if reply, err := cli.Ask(t.Context(), question); err != nil || string(reply.Output) != `{"gap":24}` {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestRetriesAreFew(t *testing.T) {
	cli, api := start(t, claudetest.Status(429).Always())
	cli.Env = append(cli.Env, "CLAUDE_CODE_MAX_RETRIES=")
	_, err := cli.Ask(t.Context(), question)
	wantError(t, err, false, "429")
	if got := fmt.Sprint(len(api.Requests()) - 1); got != retries {
		t.Errorf("%s retries", got)
	}
}

func TestRedact(t *testing.T) {
	env := environment{"ANTHROPIC_AUTH_TOKEN": "gateway-pass", "HOME": "/home/someone"}
	got := env.redact("bad gateway-pass or sk-ant-api03-a_b\nat http://me:pw@proxy:80 in /home/someone.")
	if want := "bad … or … at http://…proxy:80 in /home/someone"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
