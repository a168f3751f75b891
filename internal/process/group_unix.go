//go:build unix

package process

import (
	"context"
	"os/exec"
	"syscall"
)

// group is a process group whose leader waits on a pipe from us, and kills the group once it
// closes, as it does however we die. A parent-death signal would reach only the direct child,
// and only on Linux. The leader also keeps the group's id from being reused while we may signal it.
type group struct{ leader *exec.Cmd }

func newGroup() (group, error) {
	leader := exec.Command("/bin/sh", "-c", `trap "" HUP INT TERM; read _; kill -s KILL 0`)
	leader.Env, leader.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	if _, err := leader.StdinPipe(); err != nil { // leader holds it open until Wait
		return group{}, err
	}
	return group{leader}, leader.Start()
}

func (g group) start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.leader.Process.Pid}
	return cmd.Start()
}

// interrupt does as Ctrl+C would. The Claude CLI reports its cost on this signal, and on no other.
func (g group) interrupt() error { return syscall.Kill(-g.leader.Process.Pid, syscall.SIGINT) }

func (g group) kill() {
	_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL) // fails only if all are gone
	_ = g.leader.Wait()
}

// Shell returns a command that runs a line in the system's shell.
func Shell(ctx context.Context, line string) *exec.Cmd {
	return exec.CommandContext(ctx, "/bin/sh", "-c", line)
}
