//go:build unix

package main

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	stdsync "sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"s2c/internal/claude/claudetest"
)

type arguments = map[string]any

// agent is a client of `s2c mcp`.
type agent struct {
	folder
	client *client.Client
}

func (f folder) serveMCP(flags ...string) agent { return f.serveMCPWith(nil, flags...) }

// serveMCPWith starts the server, which must exit cleanly when its stdin closes at the end of the test.
func (f folder) serveMCPWith(env []string, flags ...string) agent {
	start := func(context.Context, string, []string, []string) (*exec.Cmd, error) {
		command := f.command(append([]string{"mcp"}, flags...)...)
		command.Env = append(command.Env, env...)
		return command, nil
	}
	c, err := client.NewStdioMCPClientWithOptions("s2c", nil, nil, transport.WithCommandFunc(start))
	f.must(err)
	f.Cleanup(func() { f.must(c.Close()) })
	_, err = c.Initialize(f.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "test", Version: "1"}}})
	f.must(err)
	return agent{f, c}
}

// call wants a tool's answer, after "error: " if it is one, to match a pattern.
func (a agent) call(tool string, given arguments, pattern string) string {
	a.Helper()
	result, err := a.client.CallTool(a.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: given}})
	if err != nil {
		a.Error(err)
		return ""
	}
	text := mcp.GetTextFromContent(result.Content[0])
	if result.IsError {
		text = "error: " + text
	} else if _, isObject := result.StructuredContent.(map[string]any); !isObject {
		a.Errorf("%s gave no structured result", tool)
	}
	if !regexp.MustCompile(pattern).MatchString(text) {
		a.Errorf("%s: no %s in %s", tool, pattern, text)
	}
	return text
}

func (f folder) allFiles() map[string]string {
	files := map[string]string{}
	f.must(fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != ".git/index" { // git diff may refresh the times in it
			files[name] = f.read(name)
		}
		return err
	}))
	return files
}

func TestMCPToolsSayWhatTheyDo(t *testing.T) {
	a := syncedProject(t).serveMCP("--allow", "run")
	listed, err := a.client.ListTools(t.Context(), mcp.ListToolsRequest{})
	a.must(err)
	got := map[string][2]bool{}
	for _, tool := range listed.Tools {
		got[tool.Name] = [2]bool{*tool.Annotations.ReadOnlyHint, *tool.Annotations.DestructiveHint}
	}
	reads, runs, overwrites := [2]bool{true, false}, [2]bool{false, false}, [2]bool{false, true}
	if want := map[string][2]bool{"status": reads, "pending": reads, "log": reads, "verify": runs, "sync": overwrites, "undo": overwrites,
		"queue": reads, "queue_done": overwrites, "queue_answer": overwrites}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMCPWritesNothingWithoutAGrant(t *testing.T) {
	f := syncedProject(t)
	f.replace("design.pen", "#222222", "#333333")
	f.must(f.command("sync").Run())
	f.replace("design.pen", "#111111", "#AA0000")
	before, a := f.allFiles(), f.serveMCP()
	status := a.call("status", nil, `"subject":"primary".*"outcome":"pending"`)
	a.call("pending", nil, `^\{"changes":\[`)
	a.call("log", nil, `"runs":\[.*"surface"`)
	a.call("sync", arguments{"dryRun": true}, `"outcome":"planned".*"diff":.*\+  --color-primary: #aa0000`)
	a.call("sync", nil, "^error: .*`s2c mcp --allow write`")
	a.call("undo", nil, "^error: .*`s2c mcp --allow write`")
	if !maps.Equal(before, f.allFiles()) {
		t.Error("a file was written")
	}
	if printed, _ := f.command("status", "--json").Output(); strings.TrimSpace(string(printed)) != status {
		t.Errorf("the CLI prints %s, and the tool gives %s", printed, status)
	}

	f.must(os.RemoveAll(filepath.Join(f.dir, ".s2c")))
	a.call("status", nil, `"drift":1.*there is no base yet`)
	if _, err := os.Stat(filepath.Join(f.dir, ".s2c")); err == nil {
		t.Error("status recorded a base")
	}
}

func TestMCPSyncsAndUndoes(t *testing.T) {
	a := syncedProject(t).serveMCP("--allow", "write")
	a.replace("design.pen", "#111111", "#AA0000")
	a.call("sync", arguments{"screen": "Home"}, "^error: .*--allow write,spend")
	a.call("sync", arguments{"direction": "code-to-pen"}, `^\{`)
	a.await("#111111", "src/theme.css")
	var report struct {
		Run string `json:"run"`
	}
	a.must(json.Unmarshal([]byte(a.call("sync", arguments{"mapping": "app"}, `"outcome":"applied"`)), &report))
	a.await("#aa0000", "src/theme.css")
	a.call("log", arguments{"run": report.Run}, `"diff":.*#aa0000`)
	a.call("log", arguments{"offset": 99}, `^\{"runs":\[\]\}$`)
	a.call("undo", arguments{"run": report.Run}, `"undoes":"`+report.Run)
	a.await("#111111", "src/theme.css")
}

func TestMCPExplainsBadArguments(t *testing.T) {
	a := syncedProject(t).serveMCP("--allow", "write")
	a.replace("design.pen", "#111111", "#AA0000")
	a.call("sync", arguments{"dry_run": true}, "^error: .*dry_run")
	a.call("sync", arguments{"dryRun": "yes"}, "^error: .*dryRun")
	a.call("sync", arguments{"direction": "up"}, "^error: .*pen-to-code")
	a.call("status", arguments{"mapping": "web"}, `^error: there is no mapping "web"; choose from app`)
	a.call("undo", arguments{"run": "nope"}, "^error: .*nope")
	a.await("#111111", "src/theme.css")
}

func TestMCPFollowsTheConfig(t *testing.T) {
	a := syncedProject(t).serveMCP()
	a.call("status", nil, `"mapping":"app"`)
	a.replace("s2c.config.json", `"app"`, `"web`)
	a.call("status", nil, `^error: .*s2c.config.json:2`)
	a.replace("s2c.config.json", `"web`, `"web"`)
	a.call("status", nil, `"mapping":"web"`)
}

func TestMCPTakesCallsInTurn(t *testing.T) {
	a := syncedProject(t).serveMCP("--allow", "write")
	a.replace("design.pen", "#111111", "#AA0000")
	var calls stdsync.WaitGroup
	for range 4 {
		calls.Go(func() { a.call("sync", nil, `^\{`) })
		calls.Go(func() { a.call("status", nil, `^\{`) })
	}
	calls.Wait()
	if log := a.call("log", nil, "primary"); strings.Count(log, `"applied"`) != 1 {
		t.Errorf("not applied just once: %s", log)
	}
}

func TestClaudeCodeUsesTheRegisteredServer(t *testing.T) {
	f := syncedProject(t)
	api, env := claudetest.Start(t, claudetest.Tool("mcp__s2c__sync", `{}`), claudetest.Prose("Done."))
	s2c, err := exec.LookPath("s2c")
	f.must(err)
	f.must(f.command("init", "--mcp", "--allow", "write").Run())
	f.replace("design.pen", "#111111", "#AA0000")
	claude := exec.CommandContext(t.Context(), claudetest.CLI(t), "-p", "--strict-mcp-config", "--mcp-config", ".mcp.json", "--allowedTools", "mcp__s2c__sync")
	claude.Dir, claude.Stdin, claude.Env = f.dir, strings.NewReader("Sync."), append(env, "PATH="+filepath.Dir(s2c))
	if output, err := claude.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if requests := api.Requests(); !strings.Contains(requests[len(requests)-1].Text, `"outcome":"applied"`) {
		t.Errorf("the model was not told the result:\n%s", requests[len(requests)-1].Text)
	}
	f.await("#aa0000", "src/theme.css")
}
