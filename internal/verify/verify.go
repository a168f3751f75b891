// Package verify judges edits that s2c did not derive itself. Each function gives one [Check],
// and [Judge] turns them into a [Verdict].
package verify

import "slices"

// Status is how a check ended.
type Status string

// The statuses. A check that could not run is skipped, and never counts as passed.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Check is one piece of evidence.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Findings say what failed, or why it was skipped, one a line.
	Findings []string `json:"findings,omitempty"`
	// Advisory is true for a failure that a person may accept.
	Advisory bool `json:"advisory,omitzero"`
	// Lacking is true for a check that was skipped as there is nothing to make it with. It holds no edit back.
	Lacking bool `json:"lacking,omitzero"`
}

// IsEvidence reports whether the check found a fault, or passed on more than a reading of the text.
func (c Check) IsEvidence() bool {
	return c.Status == Failed || c.Status == Passed && slices.Contains([]string{typecheck, lint, build, BrowserCheck}, c.Name)
}

// Uncovered returns the check that tells what was not looked at, if anything was not.
func Uncovered(notes ...string) []Check {
	if len(notes) == 0 {
		return nil
	}
	return []Check{{Name: "coverage", Status: Skipped, Lacking: true, Findings: bounded(notes)}}
}

// Verdict is what the evidence allows.
type Verdict string

// The verdicts.
const (
	Ready        Verdict = "ready"
	ManualReview Verdict = "manual-review"
	Blocked      Verdict = "blocked"
)

// Judge returns ready only if there are checks, and all of them passed. It ignores those that are lacking.
func Judge(checks []Check) Verdict {
	checks = slices.DeleteFunc(slices.Clone(checks), func(c Check) bool { return c.Lacking })
	switch {
	case slices.ContainsFunc(checks, func(c Check) bool { return c.Status == Failed && !c.Advisory }):
		return Blocked
	case len(checks) == 0 || slices.ContainsFunc(checks, func(c Check) bool { return c.Status != Passed }):
		return ManualReview
	default:
		return Ready
	}
}
