// Package claude runs the Claude CLI as a confined process, within a budget. Start at [CLI.Ask].
package claude

import (
	"context"
	"time"
)

// CLI is the user's Claude CLI. It is safe for concurrent use.
type CLI struct {
	Model string
	// Timeout is the deadline of one call.
	Timeout time.Duration
	Budget  *Budget
	// Env is the environment in which the CLI is found and run; nil means this process's.
	Env []string
}

// Call is one question to the model.
type Call struct {
	System, Prompt string
	// Schema is the JSON schema of the answer, if it is to be structured.
	Schema string
	// Dir, when set, gives the model file tools in that folder and nowhere else.
	Dir string
}

// Reply is the model's answer. With an error, it still tells what the call cost.
type Reply struct {
	Text string
	// Output is the structured answer; nil if the model only wrote prose.
	Output []byte
	Usage
}

// Usage is what a call consumed, by the CLI's own figures.
type Usage struct {
	InputTokens  int     `json:"inputTokens"`
	OutputTokens int     `json:"outputTokens"`
	CostUsd      float64 `json:"costUsd"`
}

// Unavailable is the reason why no request was made: the CLI is missing, outdated
// or logged out, or the budget is spent.
type Unavailable string

func (u Unavailable) Error() string { return string(u) }

// Budget is what may be spent by this process, and by all processes in one day.
type Budget struct {
	MaxUsd, MaxDailyUsd float64
	// Dir is the project's local folder, which holds the day's spend.
	Dir string
}

// Ask makes one call.
func (c *CLI) Ask(context.Context, Call) (Reply, error) {
	return Reply{}, Unavailable("not written yet")
}

// Probe returns the CLI's version, or why it is [Unavailable]. It makes no request.
func (c *CLI) Probe(context.Context) (version string, err error) {
	return "", Unavailable("not written yet")
}
