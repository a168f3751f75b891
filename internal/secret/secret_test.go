package secret

import (
	"strings"
	"testing"
)

func TestWhatIsMasked(t *testing.T) {
	madeUp := strings.Repeat("a1", 10)
	for text, want := range map[string]string{
		"f('sk_live_" + madeUp + "')":                   "f('S2C_MASKED_1_')",
		madeUp + "\napiKey: \"" + madeUp + `"`:          "S2C_MASKED_1_\napiKey: \"S2C_MASKED_1_\"",
		"postgres://shop:hunter2@db/shop":               "postgres://shop:S2C_MASKED_1_@db/shop",
		"postgres://shop:password@db\n<input password>": "postgres://shop:S2C_MASKED_1_@db\n<input password>",
		"  DB_PASSWORD: hunter2000\r\n":                 "  DB_PASSWORD: S2C_MASKED_1_\r\n",
		"https://hooks.slack.com/services/T/" + madeUp:  "https://hooks.slack.com/services/S2C_MASKED_1_",
		"const token = colors.gray100\n":                "const token = colors.gray100\n",
		`token: "color-primary", password: ""`:          `token: "color-primary", password: ""`,
		`className="mask-linear-from-70% sk-a"`:         `className="mask-linear-from-70% sk-a"`,
	} {
		var m Masks
		got := text
		m.Hide(&got)
		if m.Hide(&got); got != want || m.Restore(got) != text {
			t.Errorf("%q is hidden as %q, want %q; and restored as %q", text, got, want, m.Restore(got))
		}
	}
}
