//go:build !linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strconv"
	"time"
)

// readUsage asks the BSD ps of macOS, which prints kibibytes and minutes:seconds. Windows has none.
func readUsage(pid int) (usage, error) {
	output, err := exec.Command("ps", "-o", "rss=", "-o", "time=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		return usage{}, fmt.Errorf("run ps: %w", err)
	}
	var kibibytes, minutes int
	var secs float64
	if _, err := fmt.Sscanf(string(output), "%d %d:%f", &kibibytes, &minutes, &secs); err != nil {
		return usage{}, fmt.Errorf("read %q from ps: %w", output, err)
	}
	cpu := time.Duration(minutes)*time.Minute + time.Duration(secs*float64(time.Second))
	return usage{cpu: cpu, residentBytes: kibibytes * 1024}, nil
}

// peakMemory is in bytes on macOS. The field is found by name, as Windows lacks it and must compile this too.
func peakMemory(ended *os.ProcessState) int64 {
	return reflect.ValueOf(ended.SysUsage()).Elem().FieldByName("Maxrss").Int()
}
