//go:build linux

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/bench/project"
	"s2c/internal/edit"
)

// usage is what a watch at rest holds.
type usage struct{ residentBytes, descriptors, packBytes, otherBytes int }

func (u usage) String() string {
	return fmt.Sprintf("%d MB resident, %d descriptors, pack %d MB, rest of .s2c %d KB", u.residentBytes>>20, u.descriptors, u.packBytes>>20, u.otherBytes>>10)
}

func (s *soak) measure() (u usage, err error) {
	process := fmt.Sprint("/proc/", s.watch.running.Pid)
	pages, err := os.ReadFile(process + "/statm")
	if err == nil {
		_, err = fmt.Sscan(string(pages), new(int), &u.residentBytes)
	}
	open, unlisted := os.ReadDir(process + "/fd")
	u.residentBytes, u.descriptors = u.residentBytes*os.Getpagesize(), len(open)
	return u, errors.Join(err, unlisted, filepath.WalkDir(s.watch.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, edit.StagedSuffix) || entry.Name() == "intent.json" {
			return notYet{errors.New("left behind: " + path)}
		}
		if info, err := entry.Info(); err == nil && entry.Name() == "pack" {
			u.packBytes = int(info.Size())
		} else if err == nil && strings.HasPrefix(path, s.abs(".s2c")) {
			u.otherBytes += int(info.Size())
		}
		return nil
	}))
}

// ensureBounded holds descriptors to the first count, and .s2c to the limits that the docs state.
func (s *soak) ensureBounded(u usage) error {
	const packSlack, runsKept, otherLimit = 64 << 20, 100, 1 << 20
	design, err := os.Stat(s.abs(project.DesignFile))
	if err != nil {
		return err
	}
	// A run keeps two versions of the design; a third allows for sources, removals and bases.
	if u.packBytes > packSlack+3*runsKept*int(design.Size()) || u.otherBytes > otherLimit {
		return fmt.Errorf("growth in .s2c: %s", u)
	}
	if len(s.usages) > 0 && u.descriptors > s.usages[0].descriptors {
		return notYet{fmt.Errorf("growth from %d descriptors to %d", s.usages[0].descriptors, u.descriptors)}
	}
	return nil
}

// ensureMemoryIsLevel compares the last two thirds of one process's life; in the first, its caches fill.
// The least of each is taken, as the collector lets the rest come and go.
func ensureMemoryIsLevel(life []usage) error {
	const fewestSamples, tolerance = 5, 1.25
	third := len(life) / 3
	if third < fewestSamples {
		return nil
	}
	least := func(part []usage) int {
		return slices.MinFunc(part, func(a, b usage) int { return a.residentBytes - b.residentBytes }).residentBytes
	}
	if middle, last := least(life[third:2*third]), least(life[2*third:]); float64(last) > tolerance*float64(middle) {
		return fmt.Errorf("growth in memory, from %d MB to %d MB", middle>>20, last>>20)
	}
	return nil
}
