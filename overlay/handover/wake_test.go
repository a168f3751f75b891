//go:build unix

package handover

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"s2c/internal/claude/claudetest"
	"s2c/internal/config"
)

// patience only bounds a test that is failing.
const patience = time.Minute

// terminal is a tmux server of the test's own, with a shell in pane %0 and another, for the CLI, in %1.
type terminal struct {
	*testing.T
	root, home, socket string
	env                []string
}

func newTerminal(t *testing.T, env []string) terminal {
	for _, tool := range []string{"tmux", "ps", "bash"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "" {
			t.Skipf("%s is not installed", tool)
		}
	}
	dir, err := os.MkdirTemp("", "s2c") // a socket's path must be short
	must(t, err)
	dir, err = filepath.EvalSymlinks(dir)
	must(t, err)
	m := terminal{t, filepath.Join(dir, "project"), filepath.Join(dir, "home"), filepath.Join(dir, "tmux"), nil}
	m.env = append(env, "HOME="+m.home, "SHELL=/bin/sh", "CLAUDE_CODE_DISABLE_TERMINAL_TITLE=1") // a title is one more request
	must(t, os.Mkdir(m.root, 0o777))
	write(t, filepath.Join(m.home, ".claude.json"), fmt.Sprintf(
		`{"hasCompletedOnboarding":true,"customApiKeyResponses":{"approved":[%q]},"projects":{%q:{"hasTrustDialogAccepted":true}}}`,
		claudetest.Key[len(claudetest.Key)-20:], m.root))
	t.Setenv("HOME", m.home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("TMUX", m.socket+",0,0")
	t.Setenv("TMUX_PANE", "")
	m.run("new-session", "-d", "-s", "work", "-x", "48", "-y", "40", "-c", m.root, "bash --norc")
	t.Cleanup(func() {
		m.run("kill-server")
		_ = os.RemoveAll(dir) // the CLI may still be writing as it ends
	})
	m.run("new-window", "-c", m.root, "bash --norc")
	return m
}

func (m terminal) run(args ...string) string {
	m.Helper()
	command := exec.Command("tmux", append([]string{"-u", "-S", m.socket, "-f", os.DevNull}, args...)...)
	command.Env = m.env
	output, err := command.CombinedOutput()
	if err != nil {
		m.Fatalf("tmux %v: %v: %s", args, err, output)
	}
	return string(output)
}

func (m terminal) press(keys ...string) { m.run(append([]string{"send-keys", "-t", "%1"}, keys...)...) }

func (m terminal) screen(id string) string { return m.run("capture-pane", "-p", "-t", id) }

func (m terminal) await(what string, holds func() bool) {
	m.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatalf("never saw %s:\n%s", what, m.screen("%1"))
		}
	}
}

func (m terminal) awaitText(text string) {
	m.Helper()
	m.await(text, func() bool { return strings.Contains(m.screen("%1"), text) })
}

// awaitSessions waits for the sessions in the foreground to have a status.
func (m terminal) awaitSessions(count int, status string) {
	m.Helper()
	m.await(fmt.Sprint(count, " ", status), func() bool {
		sessions := sessionsIn(m.Context(), m.root)
		for _, got := range sessions {
			if got != status {
				return false
			}
		}
		return len(sessions) == count
	})
}

func (m terminal) awaitEmptyPrompt() {
	m.Helper()
	m.await("an empty prompt", func() bool { return pane{id: "%1"}.promptHolds(m.Context(), "") })
}

// expectWake wants the via, or else part of the error.
func (m terminal) expectWake(root, target, want string) {
	m.Helper()
	via, err := Wake(m.Context(), root, config.Settings{WakeTmux: target})
	if err == nil && via != want || err != nil && (want == "" || want == "tmux" || !strings.Contains(err.Error(), want)) {
		m.Fatalf("waking %q gives %q, %v; want %q:\n%s", target, via, err, want, m.screen("%1"))
	}
}

func TestWake(t *testing.T) {
	gate := claudetest.NewGate()
	api, env := claudetest.Start(t, claudetest.Prose("First.").Behind(gate), claudetest.Tool("Bash", `{"command":"touch made"}`))
	m, start := newTerminal(t, env), claudetest.CLI(t)+" --permission-mode default"
	m.expectWake(m.root, "", "")
	m.expectWake(m.root, "%1", "no Claude Code session")

	m.press(start, "Enter")
	m.awaitSessions(1, "idle")
	m.awaitEmptyPrompt()
	m.expectWake(m.root, "%0", "no such pane runs")
	m.expectWake(m.root, "work:7", "can't find")
	m.expectWake(t.TempDir(), "auto", "no Claude Code session")

	for typed, shown := range map[string]string{"x": "❯\u00a0x", "!": "shell mode"} {
		m.press(typed)
		m.awaitText(shown)
		m.expectWake(m.root, "auto", "no empty prompt")
		m.press("BSpace")
		m.awaitEmptyPrompt()
	}
	m.run("set-option", "-w", "-t", "%1", "synchronize-panes", "on")
	m.expectWake(m.root, "auto", "synchronized")
	m.run("set-option", "-w", "-t", "%1", "synchronize-panes", "off")

	m.expectWake(m.root, "auto", "tmux")
	m.await("a request", func() bool { return len(api.Requests()) == 1 })
	if text := api.Requests()[0].Text; !strings.Contains(text, wakeLine) {
		t.Errorf("the model was asked:\n%s", text)
	}
	m.awaitSessions(1, "busy")
	m.expectWake(m.root, "auto", "")
	gate.Open()
	m.awaitSessions(1, "idle")
	m.awaitEmptyPrompt()

	// Enter would grant the permission that the second turn asks for.
	m.expectWake(m.root, "work:1", "tmux")
	m.awaitSessions(1, "waiting")
	m.expectWake(m.root, "auto", "not idle")
	m.awaitText("Do you want to proceed?")
	m.press("Escape")
	m.awaitSessions(1, "idle")
	if shell := m.screen("%0"); strings.Contains(shell, "queue") {
		t.Errorf("the shell was typed into:\n%s", shell)
	}

	m.run("send-keys", "-t", "%0", start, "Enter")
	m.awaitSessions(2, "idle")
	m.expectWake(m.root, "auto", "panes %0, %1 all run")

	// A session's file still says idle once the shell has the terminal back.
	files, _ := filepath.Glob(filepath.Join(m.home, ".claude", "sessions", "*.json"))
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGKILL} {
		for _, file := range files {
			if pid := recall[sessionFile](file).PID; pid > 0 {
				must(t, syscall.Kill(pid, signal))
			}
		}
		m.awaitSessions(0, "")
		m.expectWake(m.root, "%1", "no Claude Code session")
	}
}

func TestPromptText(t *testing.T) {
	boxed := func(prompt string) string {
		return "❯ earlier\n\x1b[38;5;244m────\n\x1b[39m" + prompt + "\n────\n  ? for shortcuts"
	}
	const none = "no prompt"
	for screen, want := range map[string]string{
		boxed("❯ \x1b[7m \x1b[0m"):                             "",
		boxed("❯ \x1b[7mT\x1b[0;2m\x1b[39m\x1b[49mry \"fix\""): "",
		boxed("❯ \x1b[2mrun the tests\x1b[0m"):                 "",
		boxed("❯ \x1b[7md\x1b[0mraft"):                         "draft",
		boxed("❯ /model \x1b[7m \x1b[0;2m[name]"):              "/model",
		boxed("❯ \n\n  second line"):                           "secondline",
		boxed("! "):                                            none,
		"~/project\n❯ \n":                                      none,
	} {
		got, ok := promptText(screen)
		if !ok {
			got = none
		}
		if got != want {
			t.Errorf("%q holds %q, want %q", screen, got, want)
		}
	}
}
