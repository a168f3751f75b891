// Package claude runs the Claude CLI as a confined process, within a budget. Start at [CLI.Ask].
package claude

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// CLI is the user's Claude CLI: $S2C_CLAUDE if that is set, or else claude on PATH.
// It is safe for concurrent use.
type CLI struct {
	Model string
	// Timeout is the deadline of one call; zero means none.
	Timeout time.Duration
	// Budget is needed by [CLI.Ask], and may be shared.
	Budget *Budget
	// Env is the environment in which the CLI is found and run; nil means this process's.
	Env []string
}

// Call is one question to the model.
type Call struct {
	System, Prompt string
	// Images, as PNG, JPEG or WebP, come before the prompt.
	Images [][]byte
	// Schema is the JSON schema of the answer, if it is to be structured.
	Schema string
	// Dir, when set, gives the model file tools in that folder and nowhere else.
	Dir string
}

func (c Call) agent() bool { return c.Dir != "" }

// Reply is the model's answer. With an error, it still tells what the call cost.
type Reply struct {
	Text string
	// Output is the structured answer; nil if the model wrote only prose, or nothing that fits the schema.
	Output []byte
	Usage
}

// Usage is what a call consumed, by the CLI's own figures. If the CLI was killed before it
// gave any, the cost is what the [Budget] charged instead.
type Usage struct {
	InputTokens  int     `json:"inputTokens"`
	OutputTokens int     `json:"outputTokens"`
	CostUsd      float64 `json:"costUsd"`
}

// Unavailable is the reason why no request was made: the CLI is missing, outdated
// or logged out, or the budget is spent.
type Unavailable string

func (u Unavailable) Error() string { return string(u) }

// ErrCutShort is wrapped by the error for an agent that ran out of turns or money.
// Its edits are in its folder, and may well be complete.
var ErrCutShort = errors.New("the agent was cut short")

// Ask makes one call, after waiting for any running call that holds the money it needs.
// When ctx ends it stops the CLI, and returns that error with the cost so far.
func (c *CLI) Ask(ctx context.Context, call Call) (reply Reply, err error) {
	if err := c.Budget.ensureEnabled(); err != nil {
		return Reply{}, err
	}
	session, err := c.open()
	if err != nil {
		return Reply{}, err
	}
	defer session.scratch.Remove()
	price := priceOf(c.Model, call)
	grant, err := c.Budget.reserve(ctx, price.least(), price.most())
	if err != nil {
		return Reply{}, err
	}
	defer func() { c.Budget.settle(grant, reply.CostUsd) }()

	deadline, cancel := c.withDeadline(ctx)
	defer cancel()
	stdout, exit := session.ask(deadline, c.Model, call, grant.Usd, price.replyTokens(grant.Usd))
	transcript := readTranscript(stdout, session.env.redact)
	if transcript.result != nil {
		reply, err = transcript.reply(call, c.Model)
	} else if err = cmp.Or(exit, errNoResult); transcript.started {
		reply.CostUsd = grant.ForfeitUsd
	}
	if err != nil {
		err = cmp.Or(ctx.Err(), context.Cause(deadline), err)
	}
	return reply, err
}

var errNoResult = errors.New("the Claude CLI ended without an answer; run `s2c doctor`")

func (c *CLI) withDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.Timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("the model did not finish within %v; try again, or raise modelTimeoutMs", c.Timeout))
}
