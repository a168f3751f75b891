package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"s2c/internal/bench/project"
)

const (
	gitStatusName = "git status"
	megabyte      = 1_000_000
	blank         = "-"
)

// A figure names one result: who was measured doing what on which project.
type figure struct {
	size        project.Size
	measurement string
	program     string
}

type results map[figure]float64

type table struct {
	results      results
	sizes        []project.Size
	measurements []measurement
	hasPeer      bool
}

func (t table) print(out io.Writer) error {
	lines := []string{t.line("PROJECT", "MEASUREMENT", "S2C", "PENCIL-SYNC", "S2C IS BETTER BY", "S2C TAKES")}
	for _, size := range t.sizes {
		for _, m := range t.measurements {
			lines = append(lines, t.row(size, m))
		}
	}
	return printAligned(out, lines)
}

func printAligned(out io.Writer, lines []string) error {
	aligned := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	if _, err := fmt.Fprintln(aligned, strings.Join(lines, "\n")); err != nil {
		return err
	}
	return aligned.Flush()
}

func (t table) line(projectName, measurementName, ours, theirs, againstPeer, againstReference string) string {
	cells := []string{projectName, measurementName, ours}
	if t.hasPeer {
		cells = append(cells, theirs, againstPeer)
	}
	return strings.Join(append(cells, againstReference), "\t")
}

func (t table) row(size project.Size, m measurement) string {
	ours := t.results[figure{size, m.name, s2cName}]
	theirs, againstPeer := blank, blank
	if value, measured := t.results[figure{size, m.name, peerName}]; measured {
		theirs = m.unit(value)
		if !m.goals.zero {
			againstPeer = atLeast(value/ours, promised(size, m.goals.timesBetter))
		}
	}
	return t.line(describe(size), m.name, m.unit(ours), theirs, againstPeer, t.againstReference(size, m, ours))
}

// againstReference judges the goals that need no peer.
func (t table) againstReference(size project.Size, m measurement, ours float64) string {
	switch smallest := t.sizes[0]; {
	case m.goals.zero:
		return m.unit(ours) + verdict("under 10 ms", ours < 0.01)
	case t.results[figure{size, m.goals.twiceOf, s2cName}] > 0:
		return atMost(ours/t.results[figure{size, m.goals.twiceOf, s2cName}], "the token edit", 2)
	case m.goals.withinGit > 0:
		git := t.results[figure{size, m.name, gitStatusName}]
		return atMost(ours/git, "git status's "+m.unit(git), promised(size, m.goals.withinGit))
	case m.goals.withinSmallest > 0 && size != smallest:
		small := t.results[figure{smallest, m.name, s2cName}]
		return atMost(ours/small, "its time on "+describe(smallest), promised(size, m.goals.withinSmallest))
	default:
		return blank
	}
}

// promised returns goal if it applies to a project of this size, and otherwise 0.
func promised(size project.Size, goal float64) float64 {
	if size.Files < goalFiles {
		return 0
	}
	return goal
}

func atLeast(ratio, goal float64) string {
	text := fmt.Sprintf("%.1f×", ratio)
	if goal == 0 {
		return text
	}
	return text + verdict(fmt.Sprintf("≥ %g×", goal), ratio >= goal)
}

func atMost(ratio float64, reference string, goal float64) string {
	text := fmt.Sprintf("%.2f× %s", ratio, reference)
	if goal == 0 {
		return text
	}
	return text + verdict(fmt.Sprintf("≤ %g×", goal), ratio <= goal)
}

func verdict(goal string, met bool) string {
	if met {
		return " (goal " + goal + ": met)"
	}
	return " (goal " + goal + ": MISSED)"
}

func describe(size project.Size) string {
	if size.DesignBytes > 0 {
		return fmt.Sprintf("%d files, %d MB design", size.Files, size.DesignBytes/megabyte)
	}
	return fmt.Sprintf("%d files", size.Files)
}

func seconds(value float64) string {
	if value >= 1 {
		return fmt.Sprintf("%.2f s", value)
	}
	return fmt.Sprintf("%.1f ms", value*1000)
}

func megabytes(bytes float64) string {
	return fmt.Sprintf("%.0f MB", bytes/megabyte)
}
