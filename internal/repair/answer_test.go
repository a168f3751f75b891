package repair

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"s2c/internal/edit"
	"s2c/internal/verify"
)

func TestEditsStartFromThePromptedBytes(t *testing.T) {
	task := newTask(t, texts{"src/page.ts": "// saved meanwhile\n"})
	task.Files["src/page.ts"] = []byte(page)
	result := play(t, task, edits(
		"src/page.ts", "title", "gap", "./src/page.ts", "gap", "title",
		"src/other.ts", "1", "2", "src/[id]/new.ts", "", "export {};\n"))
	equal(t, "writes", result.Writes, []edit.Write{
		{Path: "src/[id]/new.ts", After: []byte("export {};\n"), Creates: true},
		{Path: "src/other.ts", Before: []byte("export const other = 1;\n"), After: []byte("export const other = 2;\n")},
		{Path: "src/page.ts", Before: []byte(page), After: []byte("export const gap = \"Old\";\nexport const title = 8;\n")},
	})
}

func TestEditsThatCannotBeMade(t *testing.T) {
	for want, wrong := range map[string]move{
		"does not occur":  edits("src/page.ts", "Older", ""),
		"already exists":  edits("src/page.ts", "", "export {};"),
		"no such file":    edits("src/none.ts", "a", "b"),
		"give one edit":   edits("src/none.ts", "", "a", "src/none.ts", "", "b"),
		"overlap":         edits("src/page.ts", "const title", "a", "src/page.ts", "title =", "b"),
		"changes nothing": retitle(`"Old"`),
		"fit the schema":  {output: `{"edits":1}`},
	} {
		t.Run(want, func(t *testing.T) { mentions(t, "reason", play(t, newTask(t, nil), wrong, wrong).Reason, want) })
	}
}

func TestPathsAreNotTrusted(t *testing.T) {
	links := texts{
		"../out/a.ts": "KEY", "src/out": "->../../out", "src/a.ts": "->../../out/a.ts",
		"src/env.ts": "->../.env", "src/dangling.ts": "->../../out/none.ts", "src/.env": "KEY", "src/ui/b.ts": "",
	}
	for path, want := range map[string]string{
		"/src/page.ts": "plain path", "src/../notes.md": "plain path", `src/ui\b.ts`: "plain path", "": "plain path",
		"src/page.ts.": "plain path", "src/page.ts:x": "plain path", "src//page.ts": "plain path",
		"src/Page.ts": "letter case", "src/UI/c.ts": "letter case",
		"src/out/a.ts": "leads out", "src/out/new.ts": "leads out", "src/a.ts": "leads out", "src/dangling.ts": "leads out",
		"src/.env": "secret", "src/env.ts": "secret", "src/.claude/settings.json": "tool's own",
		"notes.md": "outside the files", "src/ui": "not a source file", "src/page.ts/a.ts": "not in a folder",
	} {
		t.Run(path, func(t *testing.T) {
			wrong := edits("src/page.ts", "Old", "New", path, "KEY", "")
			result := play(t, newTask(t, links), wrong, wrong)
			mentions(t, "reason", result.Reason, "scope check failed")
			mentions(t, "reason", result.Reason, want)
			equal(t, "outcome", []any{result.Verdict, written(result.Writes)}, []any{verify.Blocked, texts(nil)})
		})
	}
}

func TestAnAgentCannotReplaceAFileThatItWasNotGiven(t *testing.T) {
	task := newTask(t, texts{".gitignore": "local.ts", "src/local.ts": "export {};\n"})
	task.Agent = true
	blind := move{files: texts{"src/local.ts": "export const a = 1;\n"}}
	mentions(t, "reason", play(t, task, blind, blind).Reason, "left out of the copy")
}

func TestALinkedFolderWorksForFilesThatWereShown(t *testing.T) {
	task := newTask(t, texts{"../out/a.ts": page, "src/shared": "->../../out", "src/b.ts": "->../../out/a.ts"})
	task.Files = map[string][]byte{"src/shared/a.ts": []byte(page), "src/b.ts": []byte(page)}
	result := play(t, task, edits("src/b.ts", "Old", "New"), edits("src/shared/a.ts", "Old", "New"))
	mentions(t, "first round", Reason(result.Rounds[0].Checks), "leads out")
	equal(t, "writes", written(result.Writes), texts{"src/shared/a.ts": titled(`"New"`)["src/page.ts"]})
}

func TestLatin1IsKeptOrRefused(t *testing.T) {
	task := newTask(t, texts{"src/a.css": "/* caf\xe9 */\na { gap: 1px }\n"})
	result := play(t, task, edits("src/a.css", "1px", "2px"))
	equal(t, "writes", written(result.Writes), texts{"src/a.css": "/* caf\xe9 */\na { gap: 2px }\n"})
	_, err := json.Marshal(result)
	must(t, err)

	task.Agent = true
	mangled := move{files: texts{"src/a.css": "/* caf\uFFFD */\na { gap: 2px }\n"}}
	mentions(t, "reason", play(t, task, mangled, mangled).Reason, "not UTF-8")
}

func TestLineEndsAndBOMStay(t *testing.T) {
	const before, after = edit.BOM + "let a = 1;\r\nlet b = 2;\r\nlet c = 3;\nlet d", edit.BOM + "let a = 0;\r\n\r\nlet b = 2;\r\nlet c = 3;\nlet d"
	for name, reply := range map[string]move{
		"one call": edits("src/page.ts", "let a = 1;\nlet b", "let a = 0;\n\nlet b"),
		"agent":    {files: texts{"src/page.ts": edit.Plain([]byte(after))}},
	} {
		t.Run(name, func(t *testing.T) {
			task := newTask(t, texts{"src/page.ts": before})
			task.Agent = reply.files != nil
			equal(t, "writes", written(play(t, task, reply).Writes), texts{"src/page.ts": after})
		})
	}
}

func TestStyleChangesOnlyLineEnds(t *testing.T) {
	text := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{"a", "é", "\n", "\r\n"})), func(parts []string) []byte {
		return []byte(strings.Join(parts, ""))
	})
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), edit.Plain(text.Draw(t, "after"))
		if edit.Plain(inStyleOf(before, after)) != after || string(inStyleOf(before, edit.Plain(before))) != string(before) {
			t.Fatalf("got %q", inStyleOf(before, after))
		}
	})
}
