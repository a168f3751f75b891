package verify

import (
	"testing"

	"s2c/internal/edit"
)

func TestSyntax(t *testing.T) {
	fine := []edit.Write{change("a.tsx", "", edit.BOM+"const a = <p />\r\n"), change("gone.json", "{}", ""), change("notes.md", "", "{")}
	expect(t, Syntax(fine), Check{Name: "syntax", Status: Passed})
	expect(t, Syntax(append(fine, change("b.ts", "", "const a = 1\nconst = 2\n"), change("c.vue", "", "<template>\n\n<b></template>"))), Check{
		Name: "syntax", Status: Failed, Findings: []string{`b.ts:2: Expected identifier but found "="`, "c.vue:3: <b> is not closed"},
	})
}
