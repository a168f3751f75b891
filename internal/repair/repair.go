// Package repair gets a checked edit from the model without touching the working tree:
// it asks, checks the answer in a copy, sends failures back, and gives the verdict. Start at [Run].
package repair

import (
	"context"

	"s2c/internal/claude"
	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/preview"
	"s2c/internal/verify"
)

// Model answers calls; [claude.CLI] is one.
type Model interface {
	Ask(context.Context, claude.Call) (claude.Reply, error)
}

// Project is the folder that edits are meant for. Paths in it are relative, with forward slashes.
type Project struct {
	// Root and CodeDir are absolute.
	Root, CodeDir string
	// Allows reports whether the model may write a path.
	Allows func(path string) bool
	Checks config.Checks
	// Browser and Visual are the settings of those names.
	Browser string
	Visual  config.Visual
	// NoBaseline is true when no earlier version of the tree is known, so that every fault counts.
	NoBaseline bool
	// Ban, if set, is why [Inspect] may run none of the project's commands, its server included.
	Ban string
}

// Task is one piece of work for the model.
type Task struct {
	Project
	// Files are the bytes that the prompt was made from, which the disk may have left behind.
	// A call without tools is taken to have seen these files and no others.
	Files map[string][]byte
	// Agent starts with file tools, without trying one call first.
	Agent bool
	// Prompt returns the system prompt and the prompt of a round.
	Prompt func(Turn) (system, prompt string, err error)
	// Schema and Interpret are set for an answer that is no edit to source, and rule out an agent.
	// An error from Interpret goes back to the model.
	Schema    string
	Interpret func(output []byte) ([]edit.Write, error)
	// ReadBack checks that writes do what was meant. An error from it ends the work.
	ReadBack func(context.Context, []edit.Write) ([]verify.Check, error)
	// Images are designs, as PNG, JPEG or WebP, that the model is shown in every round.
	Images [][]byte
	// Look, if set, checks edits in a browser after the project's steps.
	Look *Look
	// Given are edits in the tree, to any file, that are to be repaired, and Start is the evidence on them.
	// It is the first round of the result, and the best unless the model does better.
	Given []edit.Write
	Start *Inspection
	// Tell hears what is going on, in a few words.
	Tell func(step string)
}

// Look is the browser check.
type Look struct {
	// URL is a running app on loopback, which [Inspect] loads instead of serving the copy. [Run] ignores it.
	URL string
	// Required blocks an edit that cannot be looked at. Otherwise the checks are then lacking.
	Required bool
	// Pages returns what to load for the model's writes, which came with the reply. With none, there is no check.
	Pages func(writes []edit.Write, reply string) []preview.Page
}

// Turn is what a round's prompt depends on.
type Turn struct {
	// Agent is true when the model has file tools, in a copy that holds its earlier edits.
	Agent bool
	// Previous is the last answer of a call without tools; each such answer starts from the original files.
	Previous string
	// Failures are the checks that the last round failed; none in the first, but for those of [Task.Start].
	Failures []verify.Check
	// Images say what each image of the call is, in order: the task's, then those of a picture that missed.
	Images []string
}

// Round is one call, and what came of it.
type Round struct {
	Agent  bool           `json:"agent,omitzero"`
	System string         `json:"system"`
	Prompt string         `json:"prompt"`
	Reply  string         `json:"reply"`
	Diff   string         `json:"diff,omitempty"`
	Checks []verify.Check `json:"checks,omitempty"`
	Shots  []verify.Shot  `json:"shots,omitempty"`
	// Error is why the call itself failed.
	Error string `json:"error,omitempty"`
	claude.Usage
}

// Result is the best that the model came up with.
type Result struct {
	Verdict verify.Verdict `json:"verdict"`
	// Reason says in one line why the verdict is not ready.
	Reason string `json:"reason,omitempty"`
	// Fault is set when the work was broken off, whatever the answers so far were worth.
	Fault  Fault          `json:"fault,omitempty"`
	Checks []verify.Check `json:"checks,omitempty"`
	Rounds []Round        `json:"rounds"`
	// Best is the index of the round that the verdict is about.
	Best int `json:"best,omitzero"`
	// Usage is that of all rounds.
	claude.Usage
	// Writes are the best round's, against the files as they were when the work began.
	// There are none if that round left the scope.
	Writes []edit.Write `json:"-"`
}

// Fault is why work ended through no fault of an answer.
type Fault string

// The faults.
const (
	// CallFailed means that a call was made and failed or was cut short: a 401, say, or the deadline.
	CallFailed Fault = "call-failed"
	// Unavailable means that a further call could not be made, as when the budget is spent.
	Unavailable Fault = "unavailable"
	// Aborted means that a prompt, the copy or the read-back could not be made.
	Aborted Fault = "aborted"
)
