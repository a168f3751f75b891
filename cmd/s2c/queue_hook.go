package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/overlay/handover"
	"s2c/state"
)

const stopHookFlag = "stop-hook"

// runStopHook never ends with the status for bad usage, which Claude Code would take as a reason to go on.
func (a *app) runStopHook(ctx context.Context, wait time.Duration) error {
	if err := a.answerStop(ctx, wait); err != nil {
		a.logError(err.Error())
		return exitFailed
	}
	return nil
}

func (a *app) answerStop(ctx context.Context, wait time.Duration) error {
	var stop struct {
		Session string `json:"session_id"`
	}
	if err := json.UnmarshalRead(os.Stdin, &stop, state.Lenient()); err != nil {
		return fmt.Errorf("--%s is for Claude Code, which sends it JSON: %w", stopHookFlag, err)
	}
	// A hook starts wherever the session has last gone.
	if project := os.Getenv("CLAUDE_PROJECT_DIR"); project != "" {
		if err := os.Chdir(project); err != nil {
			return err
		}
	}
	cfg, err := a.loadConfig()
	if err != nil {
		return err
	}
	reason, err := handover.Open(cfg).StopHook(ctx, stop.Session, queueCommandLine(a.configPath), wait)
	if reason == "" {
		return err
	}
	return a.printJSON(struct {
		Decision string `json:"decision"`
		Reason   string `json:"reason"`
	}{"block", reason})
}
