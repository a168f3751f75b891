//go:build unix

package verify

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"s2c/internal/config"
)

func shell(command string) Step { return Step{Name: build, Command: command, Dir: "."} }

func TestRunAndJudgeAcrossCopies(t *testing.T) {
	copyWith := func(code string) string {
		return project(t, map[string]string{
			"web/package.json": `{"devDependencies": {"typescript": "5"}}`, "web/tsconfig.json": "{}", "web/a.ts": code,
			"node_modules/.bin/tsc": "#!/bin/sh\ngrep -n bad a.ts | while IFS=: read -r line _; do\n" +
				`printf '\033[96m%s/a.ts\033[0m:%s:1 - error TS2304: Bad.\r\n' "$PWD" "$line"; done; exit 2`,
		})
	}
	before, after := copyWith("bad(1)\n"), copyWith("bad(2)\n\nbad(1)\n")
	step := Steps(before, filepath.Join(before, "web"), config.Checks{})[0]
	got := step.Judge(step.Run(t.Context(), after), func() Outcome { return step.Run(t.Context(), before) })
	expect(t, got, Check{Name: typecheck, Status: Failed, Findings: []string{"web/a.ts:1: error TS2304: Bad."}})
}

func TestRunHasNoSecretsAndNoInput(t *testing.T) {
	t.Setenv("SHOP_TOKEN", "secret")
	outcome := shell(`cat; echo "[$SHOP_TOKEN] $CI $NO_COLOR $npm_config_offline [$(ls -A "$HOME")]"; echo "$HOME" >&2`).Run(t.Context(), t.TempDir())
	said, home, _ := strings.Cut(strings.TrimSpace(outcome.output), "\n")
	expect(t, outcome.OK(), true)
	expect(t, said, "[] 1 1 true []")
	if _, err := os.Stat(home); !os.IsNotExist(err) {
		t.Errorf("the home folder %s is still there", home)
	}
}

func TestRunTellsWhyItCouldNot(t *testing.T) {
	for want, step := range map[string]Step{
		"there is no node_modules":       {Command: "true", Dir: ".", needsModules: true},
		"`no-such-tool` could not run: ": shell("no-such-tool"),
		"`kill -9 $$` could not run: ":   shell("kill -9 $$"),
	} {
		if outcome := step.Run(t.Context(), t.TempDir()); outcome.OK() || !strings.HasPrefix(outcome.obstacle, want) {
			t.Errorf("got %+v, want %q", outcome, want)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	expect(t, shell("sleep 600").Run(ctx, t.TempDir()).obstacle, "`sleep 600` timed out")
}

func TestOutputIsBounded(t *testing.T) {
	var buffer boundedBuffer
	for _, size := range []int{maxOutput - 1, 5, 5} {
		written, _ := buffer.Write(make([]byte, size))
		expect(t, written, size)
	}
	expect(t, []any{len(buffer.text), buffer.isCut}, []any{maxOutput, true})
}
