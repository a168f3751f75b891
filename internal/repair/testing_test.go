package repair

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"s2c/internal/claude"
	"s2c/internal/config"
	"s2c/internal/edit"
)

const page = "export const title = \"Old\";\nexport const gap = 8;\n"

// texts are files by path. A text that starts with "->" stands for a link.
type texts map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %#v\nwant %#v", what, got, want)
	}
}

func mentions(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%s = %q, want %q in it", what, got, want)
	}
}

func put(t *testing.T, dir string, files texts) {
	t.Helper()
	for path, text := range files {
		path = filepath.Join(dir, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, ok := strings.CutPrefix(text, "->"); ok {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
}

func contents(t *testing.T, dir string) texts {
	t.Helper()
	files := texts{}
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			text, _ := os.ReadFile(path)
			files[path] = string(text)
		}
		return err
	}))
	return files
}

func written(writes []edit.Write) (files texts) {
	for _, write := range writes {
		if files == nil {
			files = texts{}
		}
		files[write.Path] = string(write.After)
	}
	return files
}

// newTask has shown the model src/page.ts. When the test ends, the project must be as it was and no copy left.
func newTask(t *testing.T, more texts) Task {
	t.Helper()
	home, temp := t.TempDir(), t.TempDir()
	root := filepath.Join(home, "app")
	put(t, root, texts{"src/page.ts": page, "src/other.ts": "export const other = 1;\n", "notes.md": "notes\n", ".env": "KEY=hunter2\n"})
	put(t, root, more)
	t.Setenv("TMPDIR", temp)
	before := contents(t, home)
	t.Cleanup(func() {
		equal(t, "the user's files", contents(t, home), before)
		left, _ := filepath.Glob(filepath.Join(temp, "s2c-*"))
		equal(t, "copies left", len(left), 0)
	})
	return Task{
		Project: Project{
			Root: root, CodeDir: filepath.Join(root, "src"),
			Allows: func(path string) bool { return strings.HasPrefix(path, "src/") },
			Checks: config.Checks{Typecheck: new(""), Lint: new(""), Build: new("")},
		},
		Files: map[string][]byte{"src/page.ts": []byte(before[filepath.Join(root, "src/page.ts")])},
		Prompt: func(turn Turn) (system, prompt string, err error) {
			prompt = "Change the title." + turn.Previous
			for _, check := range turn.Failures {
				prompt += "\n" + strings.Join(check.Findings, "\n")
			}
			return "Edit the code.", prompt, nil
		},
	}
}

// move is one scripted reply. An agent's writes its files first.
type move struct {
	output, text string
	files        texts
	err          error
	during       func(claude.Call)
}

// edits answers with one edit for each three strings: file, find and replace.
func edits(parts ...string) move {
	var a answer
	for ; len(parts) > 0; parts = parts[3:] {
		a.Edits = append(a.Edits, replacement{parts[0], parts[1], parts[2]})
	}
	output, _ := json.Marshal(a)
	return move{output: string(output)}
}

func retitle(to string) move { return edits("src/page.ts", `"Old"`, to) }

func titled(to string) texts { return texts{"src/page.ts": strings.Replace(page, `"Old"`, to, 1)} }

// script is a model that charges a quarter for each call that it takes.
type script struct {
	t     *testing.T
	moves []move
}

func (s *script) Ask(_ context.Context, call claude.Call) (claude.Reply, error) {
	if len(s.moves) == 0 {
		s.t.Fatalf("one call too many: %s", call.Prompt)
	}
	next := s.moves[0]
	s.moves = s.moves[1:]
	if next.err == errSpent { //nolint:errorlint // The script holds this very value.
		return claude.Reply{}, next.err
	}
	if next.during != nil {
		next.during(call)
	}
	if next.files != nil && call.Dir == "" {
		s.t.Fatalf("not a call to an agent: %s", call.Prompt)
	}
	put(s.t, call.Dir, next.files)
	reply := claude.Reply{Text: next.text, Usage: claude.Usage{InputTokens: 10, OutputTokens: 1, CostUsd: 0.25}}
	if next.output != "" {
		reply.Output = []byte(next.output)
	}
	return reply, next.err
}

const errSpent = claude.Unavailable("the budget is spent")

func play(t *testing.T, task Task, moves ...move) Result {
	t.Helper()
	model := &script{t, moves}
	result, err := Run(t.Context(), model, task)
	must(t, err)
	equal(t, "replies left over", len(model.moves), 0)
	n := len(result.Rounds)
	equal(t, "usage", result.Usage, claude.Usage{InputTokens: 10 * n, OutputTokens: n, CostUsd: 0.25 * float64(n)})
	return result
}
