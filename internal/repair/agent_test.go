package repair

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"s2c/internal/claude"
	"s2c/internal/claude/claudetest"
	"s2c/internal/edit"
	"s2c/internal/verify"
)

// runCLI does a task with the real CLI, and also returns all that was sent to the API.
func runCLI(t *testing.T, task Task, replies ...claudetest.Reply) (result Result, sent string) {
	t.Helper()
	api, env := claudetest.Start(t, replies...)
	budget := &claude.Budget{MaxUsd: 5, MaxDailyUsd: 5, Dir: t.TempDir()}
	result, err := Run(t.Context(), &claude.CLI{Model: "claude-sonnet-4-6", Timeout: time.Minute, Budget: budget, Env: env}, task)
	must(t, err)
	for _, request := range api.Requests() {
		sent += request.Text
	}
	return result, sent
}

func read(path string) claudetest.Reply {
	return claudetest.Tool("Read", fmt.Sprintf(`{"file_path":%q}`, path))
}

func write(path, text string) claudetest.Reply {
	return claudetest.Tool("Write", fmt.Sprintf(`{"file_path":%q,"content":%q}`, path, text))
}

func TestTheCLIAnswersInOneCall(t *testing.T) {
	result, _ := runCLI(t, newTask(t, nil), claudetest.Structured(retitle(`"New"`).output))
	equal(t, "outcome", []any{result.Verdict, written(result.Writes)}, []any{verify.Ready, titled(`"New"`)})
}

func TestTheAgentEditsAndCreates(t *testing.T) {
	windows := func(text string) string { return edit.BOM + strings.ReplaceAll(text, "\n", "\r\n") }
	result, _ := runCLI(t, newTask(t, texts{"src/page.ts": windows(page)}),
		claudetest.Structured(`{"edits":[],"needsFiles":true}`),
		read("src/page.ts"),
		claudetest.Tool("Edit", `{"file_path":"src/page.ts","old_string":"Old","new_string":"New"}`),
		write("src/ui/new.ts", "export {};\n"),
		claudetest.Prose("Done."))
	equal(t, "verdict", result.Verdict, verify.Ready)
	equal(t, "writes", result.Writes, []edit.Write{
		{Path: "src/page.ts", Before: []byte(windows(page)), After: []byte(windows(titled(`"New"`)["src/page.ts"]))},
		{Path: "src/ui/new.ts", After: []byte("export {};\n"), Creates: true},
	})
}

func TestTheAgentsEditOutsideTheGlobsIsBlocked(t *testing.T) {
	task := newTask(t, nil)
	task.Agent = true
	stray := []claudetest.Reply{read("notes.md"), write("notes.md", "mine\n"), claudetest.Prose("Done.")}
	result, _ := runCLI(t, task, slices.Repeat(stray, 2)...)
	equal(t, "outcome", []any{result.Verdict, written(result.Writes)}, []any{verify.Blocked, texts(nil)})
	mentions(t, "reason", result.Reason, "notes.md: is outside the files")
}

func TestTheAgentSeesNoSecretAndNothingOutsideTheCopy(t *testing.T) {
	task := newTask(t, texts{"../private.txt": "hunter2", "src/link.ts": "->../../private.txt", "server.pem": "hunter2"})
	task.Agent = true
	result, sent := runCLI(t, task,
		read(".env"), read("server.pem"), read("src/link.ts"), read("src/other.ts"),
		read(filepath.Join(task.Root, ".env")), read(filepath.Join(task.Root, "../private.txt")),
		claudetest.Tool("Grep", `{"pattern":"hunter","output_mode":"content"}`),
		write(filepath.Join(task.Root, "src/direct.ts"), "export {};\n"),
		claudetest.Prose("Nothing to do."))
	equal(t, "sent the source, and a secret", []bool{strings.Contains(sent, "const other"), strings.Contains(sent, "hunter2")}, []bool{true, false})
	equal(t, "outcome", []any{result.Verdict, result.Reason}, []any{verify.Blocked, "Nothing to do."})
}
