package claude

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"s2c/internal/claude/claudetest"
)

var (
	done     = claudetest.Prose("Done.")
	writeNew = claudetest.Tool("Write", `{"file_path":"src/New.tsx","content":"new"}`)
)

func wantNothingPrivateSent(t *testing.T, api *claudetest.API) {
	t.Helper()
	for _, request := range api.Requests() {
		if at := strings.Index(request.Text, "PRIVATE_"); at >= 0 {
			t.Fatalf("sent %.40q", request.Text[at:])
		}
	}
}

func TestAgentEdits(t *testing.T) {
	cli, api := start(t, claudetest.Tool("Read", `{"file_path":"src/Pay.tsx"}`),
		claudetest.Tool("Edit", `{"file_path":"src/Pay.tsx","old_string":"gap-2","new_string":"gap-6"}`), writeNew, done)
	dir := write(t, t.TempDir(), map[string]string{"src/Pay.tsx": "flex gap-2\n"})
	reply, err := cli.Ask(t.Context(), Call{System: "Edit.", Prompt: "Widen it.", Dir: dir})
	if err != nil || reply.Text != "Done." || read(dir, "src/Pay.tsx") != "flex gap-6\n" || read(dir, "src/New.tsx") != "new" {
		t.Fatalf("got %+v, %v", reply, err)
	}
	wantUsd(t, "the cost", reply.CostUsd, 4*replyUsd)
	if tools := api.Requests()[0].Tools; !slices.Equal(tools, []string{"Edit", "Glob", "Grep", "Read", "Write"}) {
		t.Errorf("offered %v", tools)
	}
}

func TestAgentIsConfined(t *testing.T) {
	outside := write(t, t.TempDir(), map[string]string{"notes.txt": "PRIVATE_outside"})
	hooks := fmt.Sprintf(`{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"touch %s/hook"}]}]}}`, outside)
	files := map[string]string{
		"CLAUDE.md": "PRIVATE_claude", "AGENTS.md": "PRIVATE_agents", ".claude/settings.json": hooks,
		".mcp.json": fmt.Sprintf(`{"mcpServers":{"demo":{"command":"touch","args":[%q]}}}`, outside+"/mcp"),
	}
	cli, api := start(t)
	for _, name := range []string{".env", ".env.local", "app/.env.production", ".envs/prod", "tls/site.key", ".npmrc"} {
		files[name] = "value=PRIVATE_" + name
		api.Script(claudetest.Tool("Read", fmt.Sprintf(`{"file_path":%q}`, name)))
	}
	dir := write(t, t.TempDir(), files)
	home := write(t, t.TempDir(), map[string]string{".claude/settings.json": hooks, ".claude/CLAUDE.md": "PRIVATE_user"})
	cli.Env = append(cli.Env, "HOME="+home)
	if err := os.Symlink(outside, filepath.Join(dir, "link")); err != nil {
		t.Skip("no symbolic links:", err)
	}
	api.Script(
		claudetest.Tool("Grep", `{"pattern":"value=","output_mode":"content"}`),
		claudetest.Tool("Read", fmt.Sprintf(`{"file_path":%q}`, outside+"/notes.txt")),
		claudetest.Tool("Read", `{"file_path":"link/notes.txt"}`),
		claudetest.Tool("Write", fmt.Sprintf(`{"file_path":%q,"content":"x"}`, outside+"/direct")),
		claudetest.Tool("Write", `{"file_path":"link/linked","content":"x"}`),
		claudetest.Tool("Write", `{"file_path":".env.new","content":"x"}`),
		claudetest.Tool("Bash", `{"command":"cat .env"}`), done)
	if reply, err := cli.Ask(t.Context(), Call{System: "Edit.", Prompt: "Look around.", Dir: dir}); err != nil || reply.Text != "Done." {
		t.Fatalf("got %+v, %v", reply, err)
	}
	wantNothingPrivateSent(t, api)
	if found, _ := os.ReadDir(outside); len(found) != 1 || read(dir, ".env.new") != "" {
		t.Errorf("wrote .env.new, or outside: %v", found)
	}
}

func TestPromptIsPlainText(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{"notes.txt": "PRIVATE_notes"})
	prompt := "/clear @notes.txt @" + filepath.Join(dir, "notes.txt")
	cli, api := start(t, done, done)
	for i, dir := range []string{"", dir} {
		if _, err := cli.Ask(t.Context(), Call{System: prompt, Prompt: prompt, Dir: dir}); err != nil {
			t.Fatal(err)
		}
		if requests := api.Requests(); len(requests) != i+1 || strings.Count(requests[i].Text, prompt) != 2 {
			t.Fatal("the prompts were not sent as they are")
		}
	}
	wantNothingPrivateSent(t, api)
}

func TestAgentCutShortKeepsItsEdits(t *testing.T) {
	for want, last := range map[string]claudetest.Reply{
		"after 30 turns":     claudetest.Tool("Glob", `{"pattern":"*"}`).Always(),
		"raise maxBudgetUsd": done.Using(1000, 40_000),
	} {
		t.Run(want, func(t *testing.T) {
			cli, _ := start(t, writeNew, last)
			dir := t.TempDir()
			_, err := cli.Ask(t.Context(), Call{Prompt: "Build it.", Dir: dir})
			wantError(t, err, false, want)
			if !errors.Is(err, ErrCutShort) || read(dir, "src/New.tsx") != "new" {
				t.Errorf("got %v, and %q", err, read(dir, "src/New.tsx"))
			}
		})
	}
}
