// Package process runs commands that leave nothing behind: whatever they start ends when they
// do, when their context does, and when this process dies, even by kill -9. Start at [Run].
package process

import (
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"time"
)

// Run is [Start], and then the wait.
func Run(cmd *exec.Cmd, grace time.Duration) error {
	wait, err := Start(cmd, grace)
	if err != nil {
		return err
	}
	return wait()
}

// Start starts a command from [exec.CommandContext] in a group of its own. When the context ends
// the group is asked to stop, and killed after grace. Call wait in place of [exec.Cmd.Wait].
func Start(cmd *exec.Cmd, grace time.Duration) (wait func() error, err error) {
	g, err := newGroup()
	if err != nil {
		return nil, fmt.Errorf("create a process group: %w", err)
	}
	kill := sync.OnceFunc(g.kill)
	cmd.WaitDelay = grace
	cmd.Cancel = func() error {
		time.AfterFunc(grace, kill)
		return g.interrupt()
	}
	if err := g.start(cmd); err != nil {
		kill()
		return nil, err
	}
	return func() error {
		defer kill()
		// ErrWaitDelay only says that the command succeeded, and left a child holding its output.
		if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
			return err
		}
		return nil
	}, nil
}
