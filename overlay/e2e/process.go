package e2e

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"

	"s2c/internal/process"
)

// Process is s2c or a dev server, which runs until it is stopped or the test ends.
type Process struct {
	t      T
	name   string
	cancel func()
	ended  chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func (p *Project) start(env []string, program string, args ...string) *Process {
	p.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	running := &Process{t: p.t, name: program + " " + strings.Join(args, " "), cancel: cancel, ended: make(chan struct{})}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.Dir, env, running, running
	wait, err := process.Start(cmd, 5*time.Second)
	must(p.t, err)
	go func() {
		_ = wait() // its output says more than its status
		close(running.ended)
	}()
	p.t.Cleanup(func() {
		if running.Stop(); p.t.Failed() {
			p.t.Logf("%s:\n%s", running.name, running.Output())
		}
	})
	return running
}

// Write takes what the process prints.
func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

// Output returns all that the process has printed, on both streams.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// AwaitOutput waits until the process has printed text.
func (p *Process) AwaitOutput(text string) {
	p.t.Helper()
	Await(p.t, func() error {
		p.t.Helper()
		select {
		case <-p.ended:
			if !strings.Contains(p.Output(), text) {
				p.t.Fatalf("%s ended without printing %q", p.name, text)
			}
		default:
			if !strings.Contains(p.Output(), text) {
				return fmt.Errorf("%s has not printed %q", p.name, text)
			}
		}
		return nil
	})
}

// Stop ends the process and all that it started.
func (p *Process) Stop() {
	p.cancel()
	<-p.ended
}
