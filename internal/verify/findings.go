package verify

import (
	"fmt"
	"strings"

	"s2c/internal/prose"
)

// Findings go to the model and to the terminal, so they are few and short.
const (
	maxFindings    = 20
	maxFindingSize = 400
)

// checkOf returns a check that fails if there are findings.
func checkOf(name string, findings []string) Check {
	if len(findings) == 0 {
		return Check{Name: name, Status: Passed}
	}
	return Check{Name: name, Status: Failed, Findings: bounded(findings)}
}

func bounded(findings []string) (kept []string) {
	for i, finding := range findings {
		if i == maxFindings {
			return append(kept, fmt.Sprintf("and %d more", len(findings)-i))
		}
		kept = append(kept, prose.Clip(strings.ToValidUTF8(finding, ""), maxFindingSize))
	}
	return kept
}

// added returns what after has beyond before, as multisets. Each key in turn cancels items against
// each other, so a strict key before a loose one tells which of several alike is the new one.
func added[T any](before, after []T, keys ...func(T) string) []T {
	for _, key := range keys {
		before, after = without(before, after, key), without(after, before, key)
	}
	return after
}

func without[T any](items, others []T, key func(T) string) (rest []T) {
	counts := map[string]int{}
	for _, other := range others {
		counts[key(other)]++
	}
	for _, item := range items {
		if counts[key(item)]--; counts[key(item)] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}
