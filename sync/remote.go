package sync

import (
	"context"

	"s2c/internal/page"
	"s2c/internal/retouch"
)

// Remote drives a running [Watch] from other goroutines. What it causes is emitted like any other pass.
type Remote struct{}

// Located is the source of a picked element.
type Located struct {
	page.Pointer
	// Node is the subject of the design node that is linked to it, if any.
	Node      string `json:"node,omitempty"`
	Instances int    `json:"instances"`
}

// Wish is a request from the page that takes a model.
type Wish struct {
	ID, Comment string
	// Picks are its elements, the main one first.
	Picks []page.Pick
	// Refusal is why the fast paths did not do it, and Misses what the page found wrong with an earlier edit.
	Refusal string
	Misses  []string
}

// Handled is what became of requests from the page.
type Handled struct {
	// Outcome is Applied, Pending for a run that is held, or Failed.
	Outcome Outcome
	Run     string
	Reason  string
	Files   []string
	CostUsd float64
	// Done is set by the fast paths, and Answer for a question.
	Done   []retouch.Done
	Answer string
}

// Token is a custom property of the code, with its leading dashes.
type Token struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

// Theme is what the page offers to pick from, and snaps to.
type Theme struct {
	Colors    []Token `json:"colors"`
	Radii     []Token `json:"radii"`
	FontSizes []Token `json:"fontSizes"`
	Spacings  []Token `json:"spacings"`
	Step      float64 `json:"step"`
}

// Locate finds a picked element's source, or returns an [element.Refusal].
func (r *Remote) Locate(context.Context, page.Pick) (Located, error) { return Located{}, nil }

// Retouch makes edits by the fast paths and carries them on to the design, as one run; or returns
// an [element.Refusal]. An id that a run in the journal has handled is not handled again.
func (r *Remote) Retouch(context.Context, string, []page.Edit) (Handled, error) {
	return Handled{}, nil
}

// Fulfil has the model make the edits that wishes ask for, in one run. Ids count as in [Remote.Retouch].
// With no model, or no money, it returns a [claude.Unavailable].
func (r *Remote) Fulfil(context.Context, []Wish) (Handled, error) { return Handled{}, nil }

// Answer has the model answer a question. Nothing is edited.
func (r *Remote) Answer(context.Context, Wish) (Handled, error) { return Handled{}, nil }

// Undo is [Engine.Undo].
func (r *Remote) Undo(context.Context, string) (Entry, error) { return Entry{}, nil }

// Apply is [Engine.Apply].
func (r *Remote) Apply(context.Context, string) (*Report, error) { return nil, nil }

// Choose settles conflicts.
func (r *Remote) Choose(context.Context, []Choice) error { return nil }

// Theme returns the code's tokens.
func (r *Remote) Theme(context.Context, bool) (Theme, error) { return Theme{}, nil }

// Holds reports whether a path, relative to the project, is a source file of a watched mapping.
func (r *Remote) Holds(string) bool { return false }

// Budget returns what this process has spent, and may spend. With no model, that is nothing.
func (r *Remote) Budget() (spentUsd, maxUsd float64) { return 0, 0 }
