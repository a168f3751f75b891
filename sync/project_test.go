package sync

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/config"
	"s2c/internal/edit"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// project is a folder with a design and its code.
type project struct {
	t   tester
	dir string
	// checkpoint sees each step of a commit.
	checkpoint func(step string) error
}

const plainConfig = `{"mappings":[{"id":"app","penFile":"design.pen","codeDir":"src","codeGlobs":["**/*"]}]}`

func newProject(t tester, dir string, files map[string]string) *project {
	p := &project{t: t, dir: dir}
	p.write("s2c.config.json", plainConfig)
	for name, text := range files {
		p.write(name, text)
	}
	return p
}

// design lays out a design's root members as the editor saves them.
func design(members string) string {
	if !strings.Contains(members, `"children"`) {
		members = `"children":[{"type":"frame","id":"scrn1","name":"Home"}],` + members
	}
	text := jsontext.Value(`{"version":"2.14",` + members + `}`)
	if err := text.Indent(jsontext.WithIndent("  ")); err != nil {
		panic(err)
	}
	return string(text)
}

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v", err)
	}
}

func (p *project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	p.must(os.MkdirAll(filepath.Dir(path), 0o777))
	p.must(os.WriteFile(path, []byte(text), 0o666))
}

func (p *project) read(name string) string {
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	p.must(err)
	return string(text)
}

// replace edits the first occurrence of each old text.
func (p *project) replace(name string, oldAndNew ...string) {
	p.t.Helper()
	p.write(name, replaced(p.t, p.read(name), oldAndNew...))
}

func replaced(t tester, text string, oldAndNew ...string) string {
	t.Helper()
	for i := 0; i < len(oldAndNew); i += 2 {
		if !strings.Contains(text, oldAndNew[i]) {
			t.Fatalf("no %q in\n%s", oldAndNew[i], text)
		}
		text = strings.Replace(text, oldAndNew[i], oldAndNew[i+1], 1)
	}
	return text
}

// engine returns a new one each time, as a new process would have.
func (p *project) engine() *Engine {
	cfg, err := config.Load(p.dir, "")
	p.must(err)
	return newEngine(cfg, edit.Disk{Root: cfg.Dir, Checkpoint: p.checkpoint})
}

func (p *project) sync(request Request) *Report {
	p.t.Helper()
	report, err := p.engine().Sync(context.Background(), request)
	p.must(err)
	return report
}

func (p *project) expect(name, want string) {
	p.t.Helper()
	if got := p.read(name); got != want {
		p.t.Fatalf("%s is not as expected:\n%s", name, edit.Write{Path: name, Before: []byte(want), After: []byte(got)}.Diff())
	}
}

// expectSettled checks that another pass has nothing to write and nothing new to say.
func (p *project) expectSettled() {
	p.t.Helper()
	report := p.sync(Request{})
	for _, change := range report.Changes {
		if !change.Known {
			p.t.Fatalf("a second sync found %+v", change)
		}
	}
	if len(report.Writes) > 0 {
		p.t.Fatalf("a second sync wrote\n%s", report.Writes[0].Diff())
	}
}

func reasons(report *Report) (all string) {
	for _, change := range report.Changes {
		all += string(change.Outcome) + ": " + change.Reason + "\n"
	}
	return all
}
