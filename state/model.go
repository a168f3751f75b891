package state

import "s2c/internal/element"

// Claim names a pending change as it was when the model was given it.
type Claim struct {
	element.Key
	Side Side `json:"side"`
	// Sum covers all that the change asks for.
	Sum Hash `json:"sum"`
}

// Attempt is what came of giving a pending change to the model.
type Attempt struct {
	Run int `json:"run"`
	// Sum is that of the [Claim]. The attempt counts for as long as it holds.
	Sum     Hash   `json:"sum"`
	Outcome string `json:"outcome"`
	Reason  string `json:"reason"`
}

// Proposal is an edit by the model that has not reached the files.
type Proposal struct {
	Run      int     `json:"run"`
	Evidence Hash    `json:"evidence"`
	Claims   []Claim `json:"claims"`
	// Wishes are the page's requests that it is for, where it claims no change.
	Wishes []string `json:"wishes,omitempty"`
	// IsOffer is true when it is only applied to files that have not changed since.
	IsOffer bool `json:"isOffer,omitempty"`
	// Writes are set while it waits for `s2c apply`.
	Writes []Write `json:"writes,omitempty"`
	// Sent is what the design editor was told to change, and has not saved yet.
	Sent []element.Change `json:"sent,omitempty"`
}

// Link ties a node to a line of one version of a file.
type Link struct {
	Node string `json:"node"`
	File string `json:"file"`
	In   Hash   `json:"in"`
	Line int    `json:"line"`
	// Run is the one whose edit revealed it.
	Run int `json:"run"`
}
