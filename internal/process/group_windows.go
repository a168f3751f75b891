package process

import (
	"context"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a job object that kills its processes once our handle closes, as it does however we die.
type group struct{ job windows.Handle }

func newGroup() (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return group{}, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		group{job}.kill()
	}
	return group{job}, err
}

// resumeProcess is the only call that resumes a process by its handle; os/exec closes that of its thread.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// start keeps the command suspended until it is in the job, so that none of its children is born outside.
func (g group) start(cmd *exec.Cmd) error {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED
	if err := cmd.Start(); err != nil {
		return err
	}
	var err error
	_ = cmd.Process.WithHandle(func(process uintptr) { // fails only after Wait
		if err = windows.AssignProcessToJobObject(g.job, windows.Handle(process)); err != nil {
			return
		}
		if status, _, _ := resumeProcess.Call(process); status != 0 {
			err = windows.NTStatus(status)
		}
	})
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	return err
}

// interrupt ends the job outright, as Windows has no gentler signal for one.
func (g group) interrupt() error { return windows.TerminateJobObject(g.job, 1) }

func (g group) kill() { _ = windows.CloseHandle(g.job) }

// Shell returns a command that runs a line in the system's shell.
func Shell(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`} // it has quoting rules of its own
	return cmd
}
