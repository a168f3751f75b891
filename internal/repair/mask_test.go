package repair

import (
	"strings"
	"testing"

	"s2c/internal/verify"
)

func TestWhatIsMasked(t *testing.T) {
	madeUp := strings.Repeat("a1", 10)
	for text, want := range map[string]string{
		"f('sk_live_" + madeUp + "')":           "f('S2C_MASKED_1_')",
		`apiKey: "` + madeUp + `", ` + madeUp:   `apiKey: "S2C_MASKED_1_", S2C_MASKED_1_`,
		"postgres://shop:hunter2@db/shop":       "postgres://shop:S2C_MASKED_1_@db/shop",
		`token: "color-primary", password: ""`:  `token: "color-primary", password: ""`,
		`className="mask-linear-from-70% sk-a"`: `className="mask-linear-from-70% sk-a"`,
	} {
		var m masks
		equal(t, "hidden", m.hide(text), want)
		equal(t, "restored", m.restore(want), text)
	}
}

func TestCredentialsStayOutOfPromptsAndInTheCode(t *testing.T) {
	const source = `export const apiKey = "made-up-1234", title = "Old";` + "\n"
	task := newTask(t, texts{"src/page.ts": source})
	task.Checks.Build = new(`! grep Bad src/page.ts`)
	result := play(t, task, retitle(`"Bad"`), edits("src/page.ts", `S2C_MASKED_1_", title = "Old"`, `S2C_MASKED_1_", title = "New"`))
	mentions(t, "the repair's prompt", result.Rounds[1].Prompt, `apiKey = "S2C_MASKED_1_", title = "Bad"`)
	equal(t, "outcome", []any{result.Verdict, written(result.Writes)}, []any{verify.Ready, texts{"src/page.ts": strings.Replace(source, "Old", "New", 1)}})
}
