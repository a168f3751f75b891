package mcp

import (
	"fmt"
	"slices"
	"strings"

	"s2c/sync"
)

// The grants.
const (
	// Write lets tools change the design and the code.
	Write = "write"
	// Run lets verify run the project's own commands and server, which can do anything.
	Run = "run"
	// Spend lets a sync call the model, whose edits are checked with those commands.
	Spend = "spend"
)

// Grants are what whoever starts the server allows its clients to do.
type Grants []string

// Check returns an error for a grant that is unknown, or of no use.
func (g Grants) Check() error {
	for _, grant := range g {
		if grant != Write && grant != Run && grant != Spend {
			return sync.UsageError(fmt.Sprintf("cannot allow %q; give write, run or spend, as in --allow write,run", grant))
		}
	}
	if g.has(Spend) && !g.has(Write) {
		return sync.UsageError("the model's edits have to be written; give --allow write,spend")
	}
	return nil
}

func (g Grants) has(grant string) bool { return slices.Contains(g, grant) }

func (g Grants) mayRun() bool { return g.has(Run) || g.has(Spend) }

func (g Grants) ensure(action string, needed ...string) error {
	if slices.ContainsFunc(needed, func(grant string) bool { return !g.has(grant) }) {
		return fmt.Errorf("%s is not allowed, and nothing was written; whoever starts the server must run it as `s2c mcp --allow %s`", action, strings.Join(needed, ","))
	}
	return nil
}
