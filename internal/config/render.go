package config

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// Render returns the text of a [FileName] in dir that [Load] reads back as m,
// which must be complete. A budget is written only when maxBudgetUsd is not nil.
func Render(dir string, m Mapping, maxBudgetUsd *float64) []byte {
	var out bytes.Buffer
	out.WriteString("{\n")
	out.WriteString("  // Paths are relative to this file. Comments and trailing commas are allowed.\n")
	fmt.Fprintf(&out, "  \"version\": %d,\n", formatVersion)
	out.WriteString("  \"mappings\": [\n    {\n      ")
	out.WriteString(strings.Join(mappingMembers(dir, m), ",\n      "))
	out.WriteString("\n    }\n  ]")
	if maxBudgetUsd != nil {
		fmt.Fprintf(&out, ",\n  \"settings\": {\n    \"maxBudgetUsd\": %s\n  }", hujson.Float(*maxBudgetUsd))
	}
	out.WriteString("\n}\n")
	return out.Bytes()
}

func mappingMembers(dir string, m Mapping) []string {
	members := []string{
		`"id": ` + quote(m.ID),
		`"penFile": ` + quote(relative(dir, m.PenFile)),
		`"codeDir": ` + quote(relative(dir, m.CodeDir)),
		commented("Relative to codeDir.", `"codeGlobs": `+quoteAll(m.CodeGlobs)),
		commented("both, pen-to-code or code-to-pen.", `"direction": `+quote(string(m.Direction))),
	}
	if len(m.PenScreens) > 0 {
		members = append(members, `"penScreens": `+quoteAll(m.PenScreens))
	}
	members = append(members, `"framework": `+quote(m.Framework), `"styling": `+quote(m.Styling))
	if len(m.StyleFiles) > 0 {
		files := make([]string, len(m.StyleFiles))
		for i, file := range m.StyleFiles {
			files[i] = relative(m.CodeDir, file)
		}
		members = append(members,
			commented("The only files searched for tokens, relative to codeDir.", `"styleFiles": `+quoteAll(files)))
	}
	return members
}

func commented(comment, member string) string {
	return "// " + comment + "\n      " + member
}

func quote(text string) string {
	return string(hujson.String(text))
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
