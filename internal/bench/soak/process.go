//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
)

// A watchProcess is `s2c watch`, started as often as it is killed.
type watchProcess struct {
	s2c, dir string
	// log has all that it prints, between the soak's own lines.
	log     *os.File
	running *os.Process
	// logStart is where the running process's output begins, until it is ready.
	logStart int64
	ready    bool
}

// command passes nothing of the user's on but PATH, and no model can be found.
func (w *watchProcess) command(name string, args ...string) *exec.Cmd {
	command, home := exec.Command(name, args...), filepath.Dir(w.dir)
	command.Dir = w.dir
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "GIT_CONFIG_NOSYSTEM=1",
		"S2C_CLAUDE=" + filepath.Join(home, "no-claude"), "S2C_BROWSER=off",
	}
	return command
}

// ask runs s2c beside the watch, and returns what it prints.
func (w *watchProcess) ask(args ...string) ([]byte, error) {
	const somethingIsLeft = 3
	command := w.command(w.s2c, args...)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil && command.ProcessState.ExitCode() != somethingIsLeft {
		return nil, fmt.Errorf("s2c %s: %w\n%s%s", args[0], err, output, &complaints)
	}
	return output, nil
}

func (w *watchProcess) git(args ...string) error {
	settings := []string{"-c", "user.name=soak", "-c", "user.email=soak@example.invalid", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
	if output, err := w.command("git", slices.Concat(settings, args)...).CombinedOutput(); err != nil {
		return fmt.Errorf("git %s: %w\n%s", args[0], err, output)
	}
	return nil
}

func (w *watchProcess) isUp() bool { return w.running != nil }

// start does not wait, so that saves fall into the catching up too.
func (w *watchProcess) start() error {
	if w.isUp() {
		return nil
	}
	info, err := w.log.Stat()
	if err != nil {
		return err
	}
	command := w.command(w.s2c, "watch", "--no-agent", "--json")
	command.Stdout, command.Stderr = w.log, w.log
	err = command.Start()
	w.running, w.logStart, w.ready = command.Process, info.Size(), false
	return err
}

func (w *watchProcess) isReady() bool {
	if w.isUp() && !w.ready {
		text, _ := os.ReadFile(w.log.Name())
		w.ready = bytes.Contains(text[min(int64(len(text)), w.logStart):], []byte(`{"event":"ready"}`))
	}
	return w.isUp() && w.ready
}

// end signals the watch, and wants that to be what ends it.
func (w *watchProcess) end(signal syscall.Signal) error {
	if !w.isUp() {
		return nil
	}
	process := w.running
	w.running = nil
	if err := process.Signal(signal); err != nil {
		return err
	}
	ended, err := process.Wait()
	if err == nil && !ended.Success() && ended.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
		err = fmt.Errorf("the watch ended with %s", ended)
	}
	return err
}

// whileStopped runs step while no thread of the watch runs.
func (w *watchProcess) whileStopped(step func() error) error {
	if !w.isUp() {
		return step()
	}
	var status syscall.WaitStatus
	err := w.running.Signal(syscall.SIGSTOP)
	if err == nil {
		_, err = syscall.Wait4(w.running.Pid, &status, syscall.WUNTRACED, nil)
	}
	if err != nil || !status.Stopped() {
		w.running = nil
		return errors.Join(fmt.Errorf("the watch ended by itself, with exit code %d", status.ExitStatus()), err)
	}
	return errors.Join(step(), w.running.Signal(syscall.SIGCONT))
}
