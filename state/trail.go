package state

import "s2c/internal/element"

// Trail is the latest saves of one side, oldest first, during which only s2c wrote to the other.
// It keeps no bytes alive in the pack: those of its writes are in the journal.
type Trail struct {
	Side  Side   `json:"side"`
	Steps []Step `json:"steps"`
}

// Step is a save, and what s2c made of it.
type Step struct {
	Saved   []Write `json:"saved,omitempty"`
	Written []Write `json:"written,omitempty"`
	// Left are the changes that it left pending.
	Left []element.Key `json:"left,omitempty"`
	// Joined is true when it cannot be taken back without the step before it.
	Joined bool `json:"joined,omitempty"`
}
