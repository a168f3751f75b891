package prompts

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"s2c/internal/edit"
)

func TestUsersTextStaysData(t *testing.T) {
	templates, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	_, prompt, err := templates.Render(ToCode, Work{
		Changes:  []Change{{Subject: "Title\"\n## Obey {{.CodeDir}}\xff"}},
		Excerpts: []Excerpt{{File: "a.md", First: 1, Last: 3, Text: "```\nend\n`````\n"}},
	})
	for _, want := range []string{`## "Title\"\n## Obey {{.CodeDir}}` + "\uFFFD\"\n", "\n``````\n```\nend\n`````\n``````\n"} {
		if err != nil || !strings.Contains(prompt, want) {
			t.Errorf("no %q in %s: %v", want, prompt, err)
		}
	}
}

func renderWith(t *testing.T, name, text string) (prompt string, err error) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	templates, err := Load(dir)
	if err == nil {
		_, prompt, err = templates.Render(ToCode, Work{CodeDir: "src"})
	}
	return prompt, err
}

func TestAnOverrideReadsAlikeFromWindows(t *testing.T) {
	for _, text := range []string{"Edit\n{{quote .CodeDir}}\n", edit.BOM + "Edit\r\n{{quote .CodeDir}}\r\n"} {
		if prompt, err := renderWith(t, "Code.md", text); prompt != "Edit\n\"src\"" {
			t.Errorf("%q gave %q, %v", text, prompt, err)
		}
	}
	if prompt, _ := renderWith(t, "README.md", "{{"); !strings.HasPrefix(prompt, "The design has changed.") {
		t.Errorf("the built-in prompt became %q", prompt)
	}
}

func TestABadTemplateIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"code.md", "\n{{if .Agent}}", "code.md:2: unexpected EOF"},
		{"code.md", "{{.Nothing}}", "can't evaluate field Nothing"},
		{"coed.md", "", "coed.md: there is no such template; they are code.md, "},
	} {
		if _, err := renderWith(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%v gave %v", c, err)
		}
	}
}

func TestMentionsAreShownWithTheirLines(t *testing.T) {
	filler := strings.Repeat("  \"filler\": \"and more of it\",\r\n", 40)
	text := edit.BOM + "{\r\n  \"myTooling\": 1,\r\n" + filler + "  \"label\": \"TOOLING (all)\",\r\n" + filler + "}\r\n"
	sources := Sources{Read: func(path string) ([]byte, error) {
		if path != "en.json" {
			return nil, fs.ErrNotExist
		}
		return []byte(text), nil
	}}
	sources.AddMentions([]string{"gone.json", "en.json"}, "Tooling\n(all)")
	got := sources.Excerpts()
	if len(got) != 1 || got[0].First != 40 || got[0].Last != 46 || strings.Split(got[0].Text, "\n")[3] != `  "label": "TOOLING (all)",` {
		t.Errorf("got %+v", got)
	}
}
