package sync

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"s2c/internal/edit"
	"s2c/state"
)

func twoTokens(t *testing.T) *project {
	p := newProject(t, t.TempDir(), map[string]string{
		"design.pen": design(variables(color("a", "#111111"), color("b", "#222222"))), "src/a.css": ":root {\n  --a: #111111;\n  --b: #222222;\n}\n",
	})
	p.sync(Request{})
	return p
}

type crash struct{}

// crashing runs step, and stops it dead at its nth write to the disk. It reports whether that came.
func (p *project) crashing(n int, step func()) (crashed bool) {
	p.checkpoint = func(string) error {
		if n--; n < 0 {
			panic(crash{})
		}
		return nil
	}
	defer func() {
		p.checkpoint = nil
		cause := recover()
		if _, crashed = cause.(crash); cause != nil && !crashed {
			panic(cause)
		}
	}()
	step()
	return false
}

func (p *project) expectNoLitter() {
	p.t.Helper()
	p.must(filepath.WalkDir(p.dir, func(path string, _ os.DirEntry, err error) error {
		if strings.HasSuffix(path, ".s2c.lock") || strings.HasSuffix(path, "intent.json") {
			return errors.New("left behind: " + path)
		}
		return err
	}))
}

func TestACrashAtAnyStepLeavesTheRunWholeOrAbsent(t *testing.T) {
	for n := 0; ; n++ {
		p := twoTokens(t)
		p.replace("design.pen", "#111111", "#AAAAAA")
		p.replace("src/a.css", "#222222", "#bbbbbb")
		design, css := p.read("design.pen"), p.read("src/a.css")
		if !p.crashing(n, func() { p.sync(Request{}) }) {
			if n < 6 {
				t.Fatalf("a run of two files has only %d steps", n)
			}
			return
		}
		if report := p.sync(Request{}); report.Count(Applied) != 2 {
			t.Fatalf("after a crash at step %d: %s", n, reasons(report))
		}
		p.expect("design.pen", replaced(t, design, "#222222", "#BBBBBB"))
		p.expect("src/a.css", replaced(t, css, "#111111", "#aaaaaa"))
		p.expectNoLitter()
		_, err := p.engine().Undo(t.Context(), "")
		p.must(err)
		p.expect("design.pen", design)
		p.expect("src/a.css", css)
	}
}

func TestACrashedRunIsTakenBackUnderLaterEdits(t *testing.T) {
	for n := range 4 {
		p := twoTokens(t)
		p.replace("design.pen", "#111111", "#AAAAAA")
		if !p.crashing(n, func() { p.sync(Request{}) }) {
			t.Fatalf("a run has only %d steps", n)
		}
		p.replace("src/a.css", "#222222", "#bbbbbb")
		p.replace("design.pen", "#AAAAAA", "#111111")
		p.sync(Request{})
		p.expect("src/a.css", ":root {\n  --a: #111111;\n  --b: #bbbbbb;\n}\n")
		p.expect("design.pen", design(variables(color("a", "#111111"), color("b", "#BBBBBB"))))
		p.expectNoLitter()
	}
}

func TestALineOfACrashedRunThatIsEditedIsAConflict(t *testing.T) {
	p := twoTokens(t)
	p.replace("design.pen", "#111111", "#AAAAAA")
	p.crashing(3, func() { p.sync(Request{}) })
	p.replace("src/a.css", "#aaaaaa", "#cccccc")
	if report := p.sync(Request{}); report.Count(InConflict) != 1 || len(report.Writes) > 0 {
		t.Error(reasons(report))
	}
}

func TestASaveInProgressDuringARequestDoesNotRepeatTheRun(t *testing.T) {
	p := twoTokens(t)
	p.replace("design.pen", "#111111", "#AAAAAA")
	design := p.read("design.pen")
	p.sync(Request{hints: []string{"design.pen"}, patient: true, asUser: func(jobs []*job) error {
		p.write("design.pen", design[:len(design)/2])
		return jobs[0].patch(edit.Patch{"src/a.css": {edit.Insert(0, "/* asked for */\n")}}, nil)
	}})
	p.write("design.pen", design)
	p.replace("src/a.css", "#aaaaaa", "#111111")
	p.sync(Request{})
	p.expect("src/a.css", "/* asked for */\n:root {\n  --a: #111111;\n  --b: #222222;\n}\n")
}

func TestAFullDiskAtAnyStepChangesNothing(t *testing.T) {
	for n := range 6 {
		p := twoTokens(t)
		p.replace("design.pen", "#111111", "#AAAAAA")
		p.replace("src/a.css", "#222222", "#bbbbbb")
		design, css := p.read("design.pen"), p.read("src/a.css")
		left := n
		p.checkpoint = func(string) error {
			if left--; left < 0 {
				return syscall.ENOSPC
			}
			return nil
		}
		if _, err := p.engine().Sync(t.Context(), Request{}); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("step %d: got %v", n, err)
		}
		p.expect("design.pen", design)
		p.expect("src/a.css", css)
		p.expectNoLitter()
		if p.checkpoint = nil; p.sync(Request{}).Count(Applied) != 2 {
			t.Fatalf("step %d: the changes were lost", n)
		}
	}
}

func TestASaveDuringARunIsKept(t *testing.T) {
	for _, file := range []string{"src/a.css", "design.pen"} {
		p := twoTokens(t)
		p.replace("design.pen", "#111111", "#AAAAAA")
		p.checkpoint = func(step string) error {
			if step == "stage" && strings.Contains(p.read(file), "#222222") {
				p.replace(file, "#222222", "#333333")
			}
			return nil
		}
		p.sync(Request{})
		p.checkpoint = nil
		p.sync(Request{})
		p.expect("src/a.css", ":root {\n  --a: #aaaaaa;\n  --b: #333333;\n}\n")
		p.expect("design.pen", design(variables(color("a", "#AAAAAA"), color("b", "#333333"))))
	}
}

// history drives a project and keeps what each token should come to.
type history struct {
	*project
	tokens []*trackedToken
	edits  int
}

type trackedToken struct {
	name string
	// edited holds each side's edit that has not been synced.
	edited map[state.Side]string
}

func (h *history) value(side state.Side, name string) string {
	file, marker := "design.pen", `"`+name+`": {`
	if side == state.Code {
		file, marker = "src/a.css", "--"+name+":"
	}
	_, rest, _ := strings.Cut(h.read(file), marker)
	return strings.ToUpper(rest[strings.Index(rest, "#"):][:7])
}

func (h *history) edit(t *rapid.T) {
	token := rapid.SampledFrom(h.tokens).Draw(t, "token")
	side := rapid.SampledFrom([]state.Side{state.Design, state.Code}).Draw(t, "side")
	h.edits++
	old, value := h.value(side, token.name), fmt.Sprintf("#9%05d", h.edits) // never seen before
	h.replace(map[state.Side]string{state.Design: "design.pen", state.Code: "src/a.css"}[side], old, value)
	token.edited[side] = value
}

// settle syncs, answers any conflict, and checks that no edit was lost.
func (h *history) settle(t *rapid.T) {
	report := h.sync(Request{})
	winner := rapid.SampledFrom([]state.Side{state.Design, state.Code}).Draw(t, "winner")
	var request Request
	for _, conflict := range report.Conflicts {
		request.Choices = append(request.Choices, Choice{Conflict: conflict, Winner: winner})
	}
	for _, token := range h.tokens {
		for side, value := range token.edited {
			if got := h.value(side, token.name); got != value {
				t.Fatalf("the %s's edit of %s to %s became %s", side, token.name, value, got)
			}
		}
	}
	h.sync(request)
	for _, token := range h.tokens {
		design, code := h.value(state.Design, token.name), h.value(state.Code, token.name)
		if len(token.edited) > 0 && (design != code || design != token.edited[state.Design] && design != token.edited[state.Code]) {
			t.Fatalf("%s is %s and %s after the edits %v", token.name, design, code, token.edited)
		}
		clear(token.edited)
	}
	h.expectSettled()
	h.expectNoLitter()
}

// syncAndUndo checks that undo restores the bytes, and that they then stay.
func (h *history) syncAndUndo(t *rapid.T) {
	h.settle(t)
	h.edit(t)
	design, css := h.read("design.pen"), h.read("src/a.css")
	h.settle(t)
	undo := func() {
		_, err := h.engine().Undo(context.Background(), "")
		h.must(err)
	}
	if h.crashing(rapid.IntRange(0, 8).Draw(t, "step"), undo) {
		undo()
	}
	h.expectSettled()
	h.expect("design.pen", design)
	h.expect("src/a.css", css)
}

func TestNoEditIsLost(t *testing.T) {
	root, projects := t.TempDir(), 0
	rapid.Check(t, func(t *rapid.T) {
		projects++
		h := &history{project: newProject(t, filepath.Join(root, fmt.Sprint(projects)), map[string]string{
			"design.pen": design(variables(color("a", "#111111"), color("b", "#222222"), color("c", "#333333"))),
			"src/a.css":  ":root {\n  --a: #111111;\n  --b: #222222;\n  --c: #444444;\n}\n",
		})}
		for _, name := range []string{"a", "b", "c"} {
			h.tokens = append(h.tokens, &trackedToken{name, map[state.Side]string{}})
		}
		h.sync(Request{})
		t.Repeat(map[string]func(*rapid.T){
			"edit": h.edit, "edit again": h.edit, "sync": h.settle, "undo": h.syncAndUndo,
			"crash": func(t *rapid.T) {
				if !h.crashing(rapid.IntRange(0, 5).Draw(t, "step"), func() { h.sync(Request{}) }) {
					h.settle(t)
				}
			},
		})
		h.settle(t)
	})
}
