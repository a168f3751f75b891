package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"s2c/internal/ink"
	"s2c/internal/page"
)

// labelledStroke is a line of a stroke file. Its label only feeds the summary, and may be missing.
type labelledStroke struct {
	Shape  ink.Shape    `json:"shape"`
	Points []page.Point `json:"points"`
}

func measureInk(_ context.Context, args []string) error {
	if len(args) != 1 {
		return errors.New(`usage: bench ink FILE, where each line is like {"points": [[x, y, ms], ...]}`)
	}
	text, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	strokes, err := parseStrokes(text)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	return classifyStrokes(strokes, os.Stdout, os.Stderr)
}

func parseStrokes(text []byte) ([]labelledStroke, error) {
	var strokes []labelledStroke
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\uFEFF"))) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var stroke labelledStroke
		if err := json.Unmarshal(line, &stroke); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if stroke.Points == nil {
			return nil, fmt.Errorf(`line %d has no "points"`, number)
		}
		strokes = append(strokes, stroke)
	}
	if len(strokes) == 0 {
		return nil, errors.New("the file has no strokes")
	}
	return strokes, nil
}

// classifyStrokes prints a word for each stroke, and then a summary.
func classifyStrokes(strokes []labelledStroke, words, summary io.Writer) error {
	out := bufio.NewWriter(words)
	times := make([]time.Duration, len(strokes))
	var labelled, right, falseScribbles int
	for i, stroke := range strokes {
		start := time.Now()
		shape, _ := ink.Classify(page.Stroke{Points: stroke.Points})
		times[i] = time.Since(start)
		_, _ = fmt.Fprintln(out, shape) // Flush reports it
		if stroke.Shape == "" {
			continue
		}
		labelled++
		if shape == stroke.Shape || shape == ink.Line && stroke.Shape == ink.Other {
			right++
		} else if shape == ink.Scribble {
			falseScribbles++
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	slices.Sort(times)
	report := fmt.Sprintf("%d strokes: median %v a stroke, slowest %v\n", len(strokes), times[len(times)/2], times[len(times)-1])
	if labelled > 0 {
		report += fmt.Sprintf("%d of %d right (%.1f%%), where a line counts as other; %d wrongly taken for a scribble\n",
			right, labelled, 100*float64(right)/float64(labelled), falseScribbles)
	}
	_, err := io.WriteString(summary, report)
	return err
}
