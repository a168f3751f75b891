//go:build unix

package process

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// stubborn leaves a child that ignores every signal that it can.
const stubborn = `trap "" INT TERM; sleep 600 & echo ready`

// output gives a command a pipe, which ends only once it and all its children have.
func output(t *testing.T, cmd *exec.Cmd) (awaitReady func(), rest func() string) {
	t.Helper()
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, reader.SetReadDeadline(time.Now().Add(time.Minute)))
	t.Cleanup(func() { _ = reader.Close() })
	cmd.Stdout = writer
	lines := bufio.NewReader(reader)
	awaitReady = func() {
		must(t, writer.Close())
		_, err := lines.ReadString('\n')
		must(t, err)
	}
	return awaitReady, func() string {
		text, err := io.ReadAll(lines)
		must(t, err)
		return string(text)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestChildrenEndWithTheCommand(t *testing.T) {
	cmd := Shell(t.Context(), stubborn+"; echo done >&2")
	awaitReady, rest := output(t, cmd)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	must(t, Run(cmd, time.Second))
	awaitReady()
	if got := rest() + stderr.String(); got != "done\n" {
		t.Errorf("got %q", got)
	}
}

func TestTheGroupEndsWithItsContext(t *testing.T) {
	for line, c := range map[string]struct {
		grace time.Duration
		want  string
	}{
		`trap "echo bye; exit 1" INT; echo ready; while :; do sleep 0.1; done`: {time.Minute, "bye\n"},
		stubborn + "; wait": {time.Millisecond, ""},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		cmd := Shell(ctx, line)
		awaitReady, rest := output(t, cmd)
		wait, err := Start(cmd, c.grace)
		must(t, err)
		awaitReady()
		cancel()
		if err, got := wait(), rest(); err == nil || got != c.want {
			t.Errorf("%s: got %q and error %v, want %q and an error", line, got, err, c.want)
		}
	}
}

func TestTheGroupDiesWithUs(t *testing.T) {
	if os.Getenv("PROCESS_TEST_PARENT") != "" {
		cmd := Shell(t.Context(), stubborn+"; wait")
		cmd.Stdout = os.Stdout
		must(t, Run(cmd, time.Minute))
		return
	}
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), "PROCESS_TEST_PARENT=1")
	awaitReady, rest := output(t, parent)
	must(t, parent.Start())
	awaitReady()
	must(t, parent.Process.Kill())
	_ = parent.Wait()
	if got := rest(); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAMissingCommandIsToldApart(t *testing.T) {
	if err := Run(exec.CommandContext(t.Context(), "no-such-tool"), time.Second); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}
