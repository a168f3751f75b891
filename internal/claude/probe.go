package claude

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/internal/lazy"
)

// oldest is the oldest release in which the confinement is known to hold.
const oldest = "2.1.358"

const probePatience = 20 * time.Second

const errLoggedOut = Unavailable("the Claude CLI is not logged in; run `claude auth login`, or set ANTHROPIC_API_KEY")

func outdated(how string) error {
	return Unavailable("the Claude CLI is outdated (" + how + "); run `claude update` to get " + oldest + " or later")
}

var versionNumber = lazy.Regexp(`\d+\.\d+\.\d+`)

// Probe returns the CLI's version, or why it is [Unavailable]. It makes no request, so it
// cannot tell whether a key is valid.
func (c *CLI) Probe(ctx context.Context) (version string, err error) {
	session, err := c.open()
	if err != nil {
		return "", err
	}
	defer session.scratch.Remove()
	deadline, cancel := context.WithTimeoutCause(ctx, probePatience, Unavailable("the Claude CLI does not respond; check that `claude --version` works"))
	defer cancel()
	if version, err = session.probe(deadline); err != nil {
		err = cmp.Or(ctx.Err(), context.Cause(deadline), err)
	}
	return version, err
}

func (s *session) probe(ctx context.Context) (version string, err error) {
	stdout, err := s.run(ctx, s.scratch.Dir, nil, "--version")
	if version = string(versionNumber().Find(stdout)); err != nil || version == "" {
		return "", Unavailable(s.path + " does not tell its version; install the Claude CLI again, or set S2C_CLAUDE to its path")
	}
	if slices.Compare(versionParts(version), versionParts(oldest)) < 0 {
		return version, outdated("it is " + version)
	}
	// It exits with an error when it is logged out.
	stdout, _ = s.run(ctx, s.scratch.Dir, nil, "auth", "status")
	var status struct {
		LoggedIn bool `json:"loggedIn"`
	}
	if json.Unmarshal(stdout, &status, lenient) != nil || !status.LoggedIn {
		return version, errLoggedOut
	}
	return version, nil
}

func versionParts(version string) (parts []int) {
	for part := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(part)
		parts = append(parts, number)
	}
	return parts
}
