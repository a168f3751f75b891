package verify

import (
	"strings"
	"testing"
)

func FuzzDiagnosticsAreLines(f *testing.F) {
	f.Add("src\\a.ts(1,2): error TS1: b\r\nb.ts\n  1:2  error  c\n[warn] d.css\n  x e\n   ,-[f.ts:1:2]\n1 ERROR \"g.svelte\" 1:2 h")
	f.Fuzz(func(t *testing.T, output string) {
		for _, d := range diagnosticsIn(output, "web") {
			if d.file == "" || strings.Contains(d.String(), "\n") {
				t.Errorf("%q gives %q", output, d)
			}
		}
	})
}
