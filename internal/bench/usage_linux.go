package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	clockTick = 10 * time.Millisecond
	// Positions in /proc/PID/stat, counted from the field after the command's name.
	userTicksField, systemTicksField, residentPagesField = 11, 12, 21
)

func readUsage(pid int) (usage, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return usage{}, err
	}
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	user, userErr := strconv.Atoi(fields[userTicksField])
	system, systemErr := strconv.Atoi(fields[systemTicksField])
	pages, pagesErr := strconv.Atoi(fields[residentPagesField])
	return usage{cpu: time.Duration(user+system) * clockTick, residentBytes: pages * os.Getpagesize()},
		errors.Join(userErr, systemErr, pagesErr)
}
