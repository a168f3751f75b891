package main

import (
	"fmt"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func readUsage(pid int) (usage, error) {
	// This is what clock_getcpuclockid(3) returns. The times in /proc come in steps of 10 ms.
	var cpu unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|2), &cpu); err != nil {
		return usage{}, fmt.Errorf("read the CPU time of process %d: %w", pid, err)
	}
	sizes, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return usage{}, err
	}
	var mapped, resident int
	_, err = fmt.Sscan(string(sizes), &mapped, &resident)
	return usage{cpu: time.Duration(cpu.Nano()), residentBytes: resident * os.Getpagesize()}, err
}

func peakMemory(ended *os.ProcessState) int64 {
	return ended.SysUsage().(*syscall.Rusage).Maxrss * 1024
}
