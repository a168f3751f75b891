//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	stdsync "sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/txtar"
)

const (
	down  = "\x1b[B"
	enter = "\r"
	ctrlC = "\x03"
)

type folder struct {
	*testing.T
	dir string
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// syncedProject returns the test project, with its base recorded.
func syncedProject(t *testing.T) folder {
	t.Parallel()
	f := folder{t, t.TempDir()}
	f.must(txtar.Write(loadProject(t), f.dir))
	f.must(f.command("sync").Run())
	return f
}

func (f folder) command(args ...string) *exec.Cmd {
	command := exec.Command("s2c", args...)
	command.Dir, command.Env = f.dir, []string{"TERM=xterm-256color", "COLORTERM=truecolor", "GORACE=" + promptExit, "S2C_CLAUDE=" + filepath.Join(f.dir, "no-claude")}
	return command
}

func (f folder) read(name string) string {
	text, err := os.ReadFile(filepath.Join(f.dir, name))
	f.must(err)
	return string(text)
}

func (f folder) replace(name string, oldAndNew ...string) {
	f.must(os.WriteFile(filepath.Join(f.dir, name), []byte(strings.NewReplacer(oldAndNew...).Replace(f.read(name))), 0o666))
}

func (f folder) await(pattern, name string) {
	f.Helper()
	if text, ok := waitFor(pattern, func() string { return f.read(name) }); !ok {
		f.Fatalf("%s never matched %s:\n%s", name, pattern, text)
	}
}

// session is s2c in a pseudo-terminal that answers none of its queries.
type session struct {
	folder
	command *exec.Cmd
	tty     *os.File
	mutex   stdsync.Mutex
	output  []byte
}

func (f folder) inTerminal(args ...string) *session {
	s := &session{folder: f, command: f.command(args...)}
	var err error
	s.tty, err = pty.StartWithSize(s.command, &pty.Winsize{Rows: 30, Cols: 120})
	f.must(err)
	f.Cleanup(func() { _, _ = s.command.Process.Kill(), s.tty.Close() })
	go func() {
		for chunk := make([]byte, 4096); ; {
			n, err := s.tty.Read(chunk)
			if err != nil {
				return
			}
			s.mutex.Lock()
			s.output = append(s.output, chunk[:n]...)
			s.mutex.Unlock()
		}
	}()
	return s
}

func (s *session) raw() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return string(s.output)
}

func (s *session) see(pattern string) {
	s.Helper()
	if text, ok := waitFor(pattern, func() string { return ansi.Strip(s.raw()) }); !ok {
		s.Fatalf("never saw %s in:\n%s", pattern, text)
	}
}

func (s *session) press(keys string) {
	_, err := s.tty.WriteString(keys)
	s.must(err)
}

func (s *session) exitsWith(want int) {
	s.Helper()
	defer time.AfterFunc(patience, func() { _ = s.command.Process.Kill() }).Stop()
	if _ = s.command.Wait(); s.command.ProcessState.ExitCode() != want {
		s.Fatalf("%v, want %d:\n%s", s.command.ProcessState, want, ansi.Strip(s.raw()))
	}
}

func (f folder) makeTwoConflicts() {
	f.replace("design.pen", "#111111", "#AA0000", "#222222", "#BB0000")
	f.replace("src/theme.css", "#111111", "#0000aa", "#222222", "#0000bb")
}

func TestPromptSettlesEachConflict(t *testing.T) {
	f := syncedProject(t)
	f.makeTwoConflicts()
	s := f.inTerminal("sync")
	s.see(`(?s)Conflict: primary.*base\s*design\s*code.*#111111.*#AA0000.*#0000AA.*> Skip`)
	if !strings.Contains(s.raw(), "38;2;170;0;0") {
		t.Error("the design's colour has no swatch")
	}
	s.press(down + enter)
	s.see(`(?s)Conflict: surface.*Use the code`)
	s.press(down + down + enter)
	s.exitsWith(0)
	f.await(`(?s)#aa0000.*#0000bb`, "src/theme.css")
	f.await(`(?s)#AA0000.*#0000BB`, "design.pen")
}

func TestPromptAnswersForTheRest(t *testing.T) {
	f := syncedProject(t)
	f.makeTwoConflicts()
	s := f.inTerminal("sync")
	s.see(`Use the code for all 2`)
	s.press(strings.Repeat(down, 6) + enter)
	s.exitsWith(0)
	f.await(`(?s)#0000AA.*#0000BB`, "design.pen")
}

func TestPromptMergesWhatLiesApartAndLeavesTheRest(t *testing.T) {
	f := syncedProject(t)
	f.replace("design.pen", "on Monday", "on Tuesday", "#111111", "#AA0000")
	f.replace("src/App.tsx", "by Friday", "by Saturday")
	f.replace("src/theme.css", "#111111", "#0000aa")
	s := f.inTerminal("sync")
	s.see(`(?s)Conflict: primary.*Merge for all 2`)
	s.press(strings.Repeat(down, 7) + enter)
	for _, file := range []string{"design.pen", "src/App.tsx"} {
		f.await(`on Tuesday and with you by Saturday`, file)
	}
	s.exitsWith(3)
	f.await(`#AA0000`, "design.pen")
	f.await(`#0000aa`, "src/theme.css")
}

func TestPromptPicksNoSideByItself(t *testing.T) {
	f := syncedProject(t)
	f.makeTwoConflicts()
	s := f.inTerminal("sync")
	s.see(`(?s)Conflict: primary.*Skip`)
	s.press(enter)
	s.see(`(?s)Conflict: surface.*Skip`)
	s.press(down + ctrlC)
	s.exitsWith(3)
	f.await(`(?s)#0000aa.*#0000bb`, "src/theme.css")
	f.await(`(?s)#AA0000.*#BB0000`, "design.pen")
}

func TestChangesFlowWhileWatchPrompts(t *testing.T) {
	f := syncedProject(t)
	f.replace("design.pen", "#111111", "#AA0000")
	f.replace("src/theme.css", "#111111", "#0000aa")
	s := f.inTerminal("watch")
	s.see(`(?s)Conflict: primary.*Use the code`)
	f.replace("design.pen", `"value": 8`, `"value": 16`)
	f.await(`1rem`, "src/theme.css")
	s.see(`applied.*radius`)
	s.press(down + enter)
	f.await(`#aa0000`, "src/theme.css")
	s.press(ctrlC)
	s.exitsWith(0)
}

func TestChoosingTheCodeHoldsForRepeatedStaleSaves(t *testing.T) {
	f := syncedProject(t)
	f.replace("src/theme.css", "#111111", "#0000aa")
	f.must(f.command("sync").Run())
	f.replace("design.pen", "#0000AA", "#111111")
	s := f.inTerminal("sync")
	s.see(`(?s)saved over.*Use the code`)
	s.press(down + down + enter)
	s.exitsWith(0)
	f.replace("design.pen", "#0000AA", "#111111")
	f.must(f.command("sync").Run())
	f.await(`#0000AA`, "design.pen")
}

func TestStartUpAsksTheTerminalNothing(t *testing.T) {
	s := syncedProject(t).inTerminal("sync")
	s.see("Nothing to sync")
	s.exitsWith(0)
	if strings.Contains(s.raw(), "\x1b]") || strings.Contains(s.raw(), "\x1b[6n") {
		t.Errorf("it sent a query: %q", s.raw())
	}
}

func TestKillAtAnyMomentLosesNothing(t *testing.T) {
	f := syncedProject(t)
	started := time.Now()
	f.must(f.command("sync").Run())
	span, primary, surface := 3*time.Since(started), "#111111", "#222222"
	const kills = 20
	for i := range kills {
		nextPrimary, nextSurface := fmt.Sprintf("#7000%02d", i), fmt.Sprintf("#8000%02d", i)
		f.replace("design.pen", primary, nextPrimary)
		f.replace("src/theme.css", surface, nextSurface)
		primary, surface = nextPrimary, nextSurface
		command := f.command("sync")
		f.must(command.Start())
		time.Sleep(span * time.Duration(i) / kills)
		_, _ = command.Process.Kill(), command.Wait()
		f.must(f.command("sync").Run())
		f.await(`(?s)`+primary+`.*`+surface, "src/theme.css")
		f.await(`(?s)`+primary+`.*`+surface, "design.pen")
	}
}
