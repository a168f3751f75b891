//go:build unix

package claude

import (
	"path/filepath"
	"testing"

	"s2c/internal/claude/claudetest"
)

// script makes a stand-in for a CLI that is old or broken.
func script(t *testing.T, body string) string {
	return "S2C_CLAUDE=" + filepath.Join(write(t, t.TempDir(), map[string]string{"claude": "#!/bin/sh\n" + body}), "claude")
}

func TestUnavailable(t *testing.T) {
	onPath := "PATH=" + filepath.Dir(claudetest.CLI(t))
	old := script(t, `[ "$1" = --version ] && echo "2.1.99 (Claude Code)" && exit; echo "error: unknown option '--restricted'" >&2; exit 1`)
	for name, c := range map[string]struct{ env, want []string }{
		"missing":      {[]string{"S2C_CLAUDE=", "PATH=" + t.TempDir()}, []string{"not installed", "npm install"}},
		"wrongly set":  {[]string{"S2C_CLAUDE=/no/such/claude", onPath}, []string{"S2C_CLAUDE is /no/such/claude"}},
		"outdated":     {[]string{old}, []string{"outdated", "claude update"}},
		"logged out":   {[]string{"ANTHROPIC_API_KEY="}, []string{"not logged in", "claude auth login"}},
		"bad settings": {[]string{"CLAUDE_CONFIG_DIR=" + write(t, t.TempDir(), map[string]string{"settings.json": "{"})}, []string{"settings.json"}},
	} {
		t.Run(name, func(t *testing.T) {
			cli, _ := start(t)
			cli.Env = append(cli.Env, c.env...)
			_, err := cli.Ask(t.Context(), question)
			wantError(t, err, true, c.want...)
			wantUsd(t, "the spend", cli.Budget.Spent(), 0)
			_, err = cli.Probe(t.Context())
			wantError(t, err, true, c.want...)
		})
	}
}

func TestCrashTellsWhyWithoutTheKey(t *testing.T) {
	cli, _ := start(t)
	cli.Env = append(cli.Env, script(t, `printf 'crashed\nwith %s\n' "$ANTHROPIC_API_KEY" >&2; exit 3`))
	_, err := cli.Ask(t.Context(), question)
	wantError(t, err, false, "crashed with …")
}

func TestWaysToLogIn(t *testing.T) {
	settings := func(text string) string {
		return "HOME=" + write(t, t.TempDir(), map[string]string{".claude/settings.json": text})
	}
	token := `{"claudeAiOauth":{"accessToken":"made-up","expiresAt":4102444800000,"scopes":["user:inference"],"subscriptionType":"max"}}`
	for name, env := range map[string][]string{
		"a key, and the CLI on PATH": {"ANTHROPIC_API_KEY=made-up", "S2C_CLAUDE=", "PATH=" + filepath.Dir(claudetest.CLI(t))},
		"a subscription":             {"HOME=" + write(t, t.TempDir(), map[string]string{".claude/.credentials.json": token})},
		"inside a bare session":      {"CLAUDE_CODE_OAUTH_TOKEN=made-up", "CLAUDE_CODE_SIMPLE=1", "CLAUDECODE=1"},
		"a helper in settings":       {settings(`{"apiKeyHelper":"echo made-up"}`)},
		"variables in settings":      {settings("\uFEFF" + `{"env":{"ANTHROPIC_AUTH_TOKEN":"made-up","CLAUDE_CODE_MAX_OUTPUT_TOKENS":1000000}}`)},
	} {
		t.Run(name, func(t *testing.T) {
			cli, api := start(t, answer)
			cli.Budget.SetLimits(0.2, 5)
			cli.Env = append(append(cli.Env, "ANTHROPIC_API_KEY="), env...)
			if version, err := cli.Probe(t.Context()); version != claudetest.Version || err != nil || len(api.Requests()) > 0 {
				t.Errorf("Probe gave %q, %v", version, err)
			}
			if _, err := cli.Ask(t.Context(), question); err != nil {
				t.Fatal(err)
			}
			if got := api.Requests()[0].MaxTokens; got != 12_725 {
				t.Errorf("max_tokens is %d", got)
			}
		})
	}
}
