package repair

import (
	"fmt"
	"strings"
	"testing"

	"s2c/internal/claude"
	"s2c/internal/verify"
)

func TestCredentialsStayOutOfPromptsAndInTheCode(t *testing.T) {
	const source = `export const apiKey = "made-up-1234", title = "Old";` + "\n"
	task := newTask(t, texts{"src/page.ts": source})
	task.Checks.Build = new(`! grep Bad src/page.ts`)
	result := play(t, task, retitle(`"Bad"`), edits("src/page.ts", `S2C_MASKED_1_", title = "Old"`, `S2C_MASKED_1_", title = "New"`))
	mentions(t, "the repair's prompt", result.Rounds[1].Prompt, `apiKey = "S2C_MASKED_1_", title = "Bad"`)
	equal(t, "outcome", []any{result.Verdict, written(result.Writes)}, []any{verify.Ready, texts{"src/page.ts": strings.Replace(source, "Old", "New", 1)}})
}

func TestTheAgentsCopyHasNoCredentialAndTheChecksHaveThemAll(t *testing.T) {
	const source = "export const apiKey = 'made-up-1234';\r\nexport const title = 'Old';\r\n"
	task := newTask(t, texts{
		"src/page.ts": source, "compose.yml": "DB_PASSWORD: made-up-5678\n", "notes.md": "Log in with made-up-1234.\n",
		"wide.txt": "\xff\xfe" + strings.Join(strings.Split("token=made-up-9999\n", ""), "\x00") + "\x00",
	})
	task.Agent, task.Checks.Build = true, new(`grep -q made-up-1234 src/page.ts && grep -q made-up-5678 compose.yml && ! grep Bad src/page.ts`)
	retitle := func(from, to string) move {
		return move{during: func(call claude.Call) {
			shown := contents(t, call.Dir)
			equal(t, "shown a secret", strings.Contains(strings.ReplaceAll(fmt.Sprint(shown), "\x00", ""), "made-up"), false)
			put(t, call.Dir, texts{"src/page.ts": strings.Replace(shown[call.Dir+"/src/page.ts"], from, to, 1)})
		}}
	}
	result := play(t, task, retitle("Old", "Bad"), retitle("Bad", "New"))
	equal(t, "outcome", []any{result.Verdict, written(result.Writes)}, []any{verify.Ready, texts{"src/page.ts": strings.Replace(source, "Old", "New", 1)}})
}
