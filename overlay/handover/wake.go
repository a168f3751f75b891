// Package handover gives the overlay's model work to the user's own agent session.
package handover

import (
	"context"

	"s2c/internal/config"
)

// Wake tells the idle Claude Code session in the pane that settings name that work waits in the queue.
// It says how the session was reached, or "" when waking is off.
func Wake(_ context.Context, _ string, _ config.Settings) (via string, err error) { return "", nil }
