//go:build unix

package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"s2c/internal/claude/claudetest"
)

// withRefusedGap leaves a change pending that no fast path takes.
func (f folder) withRefusedGap() folder {
	f.replace("src/App.tsx", `"flex flex-col gap-2 border-2 border-[#333333] bg-surface"`,
		"{`flex flex-col ${dense ? \"gap-2\" : \"gap-4\"} border-2 border-[#333333] bg-surface`}", "App()", "App({ dense }: { dense: boolean })")
	f.must(f.command("sync").Run())
	f.replace("design.pen", `"gap": 8`, `"gap": 12`)
	return f
}

func (f folder) write(name, text string) {
	f.must(os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o666))
}

// commit makes the project a repository, and returns the environment in which s2c finds git.
func (f folder) commit() []string {
	git, err := exec.LookPath("git")
	if err != nil && os.Getenv("CI") == "" {
		f.Skip("git is not installed")
	}
	f.must(err)
	tools := f.TempDir()
	f.must(os.Symlink(git, filepath.Join(tools, "git")))
	env := []string{"PATH=" + tools, "GIT_CONFIG_NOSYSTEM=1"}
	script := exec.Command("/bin/sh", "-c", "git init -q && git add . && git -c user.name=test -c user.email=test@example.invalid commit -qm First")
	script.Dir, script.Env = f.dir, env
	f.must(script.Run())
	return env
}

func TestMCPPendingShowsTheLinkedSource(t *testing.T) {
	a := syncedProject(t).withRefusedGap().serveMCP()
	a.replace("design.pen", "#111111", "#AA0000")
	before := a.allFiles()
	a.call("pending", nil, `^\{"changes":\[\{"mapping":"app".*"property":"gap","from":8,"to":12.*"reason":".*"excerpts":\[\{"file":"src/App.tsx","firstLine":1,.*dense \?`)
	a.call("pending", arguments{"offset": 1}, `^\{"changes":\[\]\}$`)
	if !maps.Equal(before, a.allFiles()) {
		t.Error("a file was written")
	}
	a.replace("design.pen", `"children"`, `children`)
	a.call("pending", nil, `"problems":.*design.pen:3`)
}

func TestMCPVerifiesWhatDiffersFromGit(t *testing.T) {
	f := syncedProject(t)
	f.serveMCP("--allow", "run").call("verify", nil, `"verdict":"manual-review".*checked as a whole`)
	f.replace("s2c.config.json", `"conflictStrategy": "prompt"`, `"checks": {"build": "test ! -e src/Breaks.tsx"}`)
	f.must(f.command("sync").Run())
	a := f.serveMCPWith(f.commit(), "--allow", "run")
	a.call("verify", nil, `"verdict":"manual-review","files":\[\].*nothing could be checked`)
	a.call("verify", arguments{"since": "--output=x"}, `^error: git knows no commit --output=x`)

	a.replace("src/App.tsx", "retries = 1", "retries = 2")
	a.call("verify", nil, `"verdict":"ready","files":\["src/App.tsx"\].*"build","status":"passed"`)
	a.replace("src/App.tsx", "every week", "every day")
	a.call("verify", nil, `"verdict":"manual-review".*"in-step","status":"failed".*Title`)
	a.replace("src/App.tsx", "retries = 2", "retries: any = 2")
	a.call("verify", nil, `"verdict":"blocked".*"silencing","status":"failed"`)
	a.replace("src/App.tsx", "retries: any = 2", "= 1")
	a.call("verify", nil, `"verdict":"blocked".*"syntax","status":"failed"`)

	a.replace("src/App.tsx", "const = 1", "const retries = 1", "every day", "every week")
	a.write("src/Breaks.tsx", "export {};\n")
	before := a.allFiles()
	a.call("verify", nil, `"verdict":"blocked","files":\["src/Breaks.tsx"\].*"build","status":"failed"`)
	if !maps.Equal(before, a.allFiles()) {
		t.Error("a file was written")
	}
	a.replace("design.pen", `"children"`, `children`)
	a.call("verify", nil, `"verdict":"blocked","files":\["src/Breaks.tsx"\].*design.pen`)
}

func TestMCPRunsTheProjectsCommandsOnlyWithTheGrantAndNeedsNoDesign(t *testing.T) {
	f, ran := syncedProject(t), filepath.Join(t.TempDir(), "ran")
	f.must(os.Remove(filepath.Join(f.dir, "design.pen")))
	f.write("s2c.config.json", `{"settings": {"browser": "off", "checks": {"build": ": > `+ran+`"}}}`)
	a := f.serveMCP("--allow", "write")
	a.call("verify", nil, `"verdict":"manual-review".*--allow run`)
	a.call("status", nil, `^error: .*penFile`)
	if _, err := os.Stat(ran); err == nil {
		t.Error("the build ran")
	}
	f.serveMCP("--allow", "run").call("verify", nil, `"verdict":"ready".*"build","status":"passed"`)
}

func TestMCPSpendsOnlyWithTheGrant(t *testing.T) {
	f := syncedProject(t).withRefusedGap()
	api, env := claudetest.Start(t)
	f.serveMCPWith(env, "--allow", "write").call("sync", nil, `"property":"gap".*"outcome":"pending"`)
	f.serveMCP("--allow", "write,spend").call("sync", nil, `"outcome":"pending".*"notices":\["S2C_CLAUDE is`)
	a := f.serveMCPWith(env, "--allow", "write,spend")
	a.call("sync", arguments{"dryRun": true}, `"outcome":"pending"`)

	api.Script(claudetest.Structured(`{"edits":[{"file":"src/App.tsx","find":"gap-2","replace":"gap-3"}]}`))
	a.replace("design.pen", "#111111", "#AA0000")
	a.call("sync", nil, `"costUsd":0.0045.*"subject":"primary".*"outcome":"applied".*"route":"model","outcome":"applied"`)
	a.await(`dense \? "gap-3"`, "src/App.tsx")
	a.call("pending", nil, `^\{"changes":\[\]\}$`)
	if count := len(api.Requests()); count != 1 {
		t.Errorf("%d requests", count)
	}
}

func TestMCPBuildsAScreen(t *testing.T) {
	f := syncedProject(t)
	api, env := claudetest.Start(t)
	a := f.serveMCPWith(env, "--allow", "write,spend")
	a.replace("design.pen", "\n  \"children\": [", `"children": [{"type": "frame", "id": "abou1", "name": "About", "layout": "vertical",
		"children": [{"type": "text", "id": "abou2", "content": "Who roasts your coffee"}]},`)
	a.call("sync", arguments{"screen": "Pricing"}, `^error: .*Pricing`)
	a.call("sync", arguments{"screen": "About", "dryRun": true}, `"About"`)

	api.Script(claudetest.Tool("Write", `{"file_path": "src/pages/About.tsx",
		"content": "export default function About() {\n  return <main className=\"flex flex-col\"><h1>Who roasts your coffee</h1></main>;\n}\n"}`), claudetest.Prose("Built."))
	a.call("sync", arguments{"screen": "About"}, `"route":"model","outcome":"applied","files":\["src/pages/About.tsx"\]`)
	a.replace("design.pen", "Who roasts", "Who grows")
	a.call("sync", nil, `"route":"codemod","outcome":"applied"`)
	a.await("Who grows", "src/pages/About.tsx")
}
