//go:build unix

package claude

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"s2c/internal/claude/claudetest"
)

func TestInterruptLearnsTheCost(t *testing.T) {
	gate := claudetest.NewGate()
	cli, _ := start(t, writeNew, done.Behind(gate))
	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-gate.Reached; cancel() }()
	reply, err := cli.Ask(ctx, Call{Prompt: "Build it.", Dir: t.TempDir()})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	<-gate.Abandoned
	wantUsd(t, "the cost", reply.CostUsd, replyUsd)
	wantToday(t, cli.Budget, replyUsd)
}

func TestDeadline(t *testing.T) {
	cli, _ := start(t, claudetest.Hang())
	cli.Timeout = time.Second
	_, err := cli.Ask(t.Context(), question)
	wantError(t, err, false, "within 1s", "modelTimeoutMs")
}

func TestDeafCLIIsKilledAndCharged(t *testing.T) {
	cli, _ := start(t)
	ready := filepath.Join(t.TempDir(), "ready")
	cli.Env = append(cli.Env, "READY="+ready, script(t, `trap "" INT TERM; echo '{"type":"system"}'; touch "$READY"; sleep 600`))
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for _, err := os.Stat(ready); err != nil && ctx.Err() == nil; _, err = os.Stat(ready) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	reply, err := cli.Ask(ctx, question)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	wantUsd(t, "the cost", reply.CostUsd, 0.25)
	wantToday(t, cli.Budget, 0.25)
}

func TestCLIDiesWithUs(t *testing.T) {
	if dir := os.Getenv("ASK_WITH_LEDGER"); dir != "" {
		_, err := (&CLI{Budget: &Budget{MaxUsd: 5, MaxDailyUsd: 5, Dir: dir}}).Ask(t.Context(), Call{Prompt: "Build it.", Dir: t.TempDir()})
		t.Fatalf("not killed: %v", err)
	}
	gate := claudetest.NewGate()
	cli, _ := start(t, done.Behind(gate), answer)
	other := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	other.Env = append(cli.Env, "ASK_WITH_LEDGER="+cli.Budget.Dir, "TMPDIR="+t.TempDir())
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	<-gate.Reached
	_ = other.Process.Kill()
	_ = other.Wait()
	<-gate.Abandoned

	// It had set the whole day's money aside.
	if _, err := cli.Ask(t.Context(), question); err != nil {
		t.Fatal(err)
	}
	wantToday(t, cli.Budget, 0.25+replyUsd)
}
