package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// A measurement is one row of the table for each project.
type measurement struct {
	name string
	take func(*trial, context.Context) (float64, error)
	unit func(float64) string
	// watching says that it needs a running watch.
	watching bool
	peerCan  bool
	goals    goals
}

// goals are a measurement's targets on a large project. A zero ratio is no goal.
type goals struct {
	// timesBetter is the least that the peer's figure may be, as a multiple of ours.
	timesBetter float64
	// withinSmallest and withinGit are the most that ours may be, as a multiple of
	// ours on the smallest project and of the time of `git status`.
	withinSmallest, withinGit float64
	// twiceOf names a measurement of which ours may be twice at most, on every project.
	twiceOf string
	// zero holds on every project.
	zero bool
}

// goalFiles is the size of project for which the ratios are promised.
const goalFiles = 10_000

// allMeasurements puts those that need a watch last, so that one watch serves them all and no sync runs beside it.
func allMeasurements() []measurement {
	bySync := []measurement{
		{name: "sync: first", take: (*trial).firstSync, unit: seconds, peerCan: true, goals: goals{timesBetter: 2}},
		{name: "sync: nothing to do", take: (*trial).idleSync, unit: seconds, peerCan: true, goals: goals{timesBetter: 40, withinGit: 3}},
		{name: "sync: peak memory of the first", take: (*trial).firstSyncMemory, unit: megabytes, peerCan: true},
		{name: "status", take: (*trial).status, unit: seconds},
		{name: "check", take: (*trial).check, unit: seconds},
		{name: "mcp: status", take: (*trial).statusByMCP, unit: seconds},
		{name: "mcp: text, " + string(designToCode), take: (*trial).editByMCP, unit: seconds},
	}
	underWatch := []measurement{
		{name: "watch: idle memory", take: (*trial).idleMemory, unit: megabytes, watching: true, peerCan: true, goals: goals{timesBetter: 3}},
		{name: "watch: idle CPU in " + idleWindow.String(), take: (*trial).idleCPU, unit: seconds, watching: true, peerCan: true, goals: goals{zero: true}},
	}
	for _, e := range edits {
		name := fmt.Sprintf("%s, %s", e.name, e.direction)
		bySync = append(bySync, measurement{
			name: "sync: " + name, unit: seconds, peerCan: e.peerCan,
			take: func(t *trial, ctx context.Context) (float64, error) { return t.editBySync(ctx, e) },
		})
		wanted := goals{timesBetter: 50, withinSmallest: 1.5}
		if e.isCodemod {
			wanted = goals{twiceOf: fmt.Sprintf("watch: %s, %s", tokenEdits[e.direction], e.direction)}
		}
		underWatch = append(underWatch, measurement{
			name: "watch: " + name, unit: seconds, peerCan: e.peerCan, watching: true,
			take:  func(t *trial, ctx context.Context) (float64, error) { return t.editUnderWatch(ctx, e) },
			goals: wanted,
		})
	}
	for _, e := range largeSaves {
		bySync = append(bySync, measurement{
			name: fmt.Sprintf("sync: %s, %s", e.name, e.direction), unit: seconds,
			take: func(t *trial, ctx context.Context) (float64, error) { return t.largeSaveBySync(ctx, e) },
		})
	}
	byOverlay := measurement{name: "overlay: text, to code and design", take: (*trial).editByOverlay, unit: seconds, watching: true}
	return append(slices.Concat(bySync, underWatch), byOverlay)
}

func measurementsNamed(text string) ([]measurement, error) {
	var chosen []measurement
	var names []string
	for _, m := range allMeasurements() {
		names = append(names, m.name)
		if slices.ContainsFunc(strings.Split(text, "|"), func(part string) bool { return strings.Contains(m.name, part) }) {
			chosen = append(chosen, m)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("-only %q matches none of:\n  %s", text, strings.Join(names, "\n  "))
	}
	return chosen, nil
}
