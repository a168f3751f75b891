package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"s2c/internal/edit"
	"s2c/internal/lazy"
	"s2c/internal/process"
	"s2c/internal/scratch"
)

const (
	stepTimeout = 5 * time.Minute
	stepGrace   = 2 * time.Second
	maxOutput   = 4 << 20
)

// notFound matches the line in which a shell says that it has no such command.
var notFound = lazy.Regexp(`(?m)^\S*sh: .*not found.*$|^.*is not recognized as an internal or external command|^env: .*No such file.*$`)

// Outcome is how one run of a [Step] ended.
type Outcome struct {
	// obstacle is why the step did not run to its end, if so.
	obstacle string
	exitCode int
	// output is plain text, with paths relative to the step's folder.
	output      string
	isCut       bool
	diagnostics []diagnostic
}

// OK reports whether the step ran, and succeeded.
func (o Outcome) OK() bool { return o.obstacle == "" && o.exitCode == 0 }

// Run runs the step in a copy of the project, which it may change.
func (s Step) Run(ctx context.Context, copyRoot string) Outcome {
	disk := edit.Disk{Root: copyRoot}
	folder := disk.Abs(s.Dir)
	switch {
	case s.obstacle != "":
		return Outcome{obstacle: s.obstacle}
	case s.needsModules && around(folder, "node_modules") == nil && around(folder, ".pnp.cjs") == nil:
		return Outcome{obstacle: "there is no node_modules; install the project's dependencies"}
	}
	home, err := scratch.New()
	if err != nil {
		return Outcome{obstacle: err.Error()}
	}
	defer home.Remove()
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()

	var output boundedBuffer
	cmd := process.Shell(ctx, s.Command)
	cmd.Dir, cmd.Env = folder, environment(folder, home.Dir)
	both := io.MultiWriter(&output, cmp.Or(s.Echo, io.Discard))
	cmd.Stdout, cmd.Stderr = both, both
	err = process.Run(cmd, stepGrace)
	outcome := Outcome{output: s.plain(string(output.text), copyRoot), isCut: output.isCut}
	outcome.diagnostics = diagnosticsIn(outcome.output, s.Dir)
	readCode(disk, outcome.diagnostics)
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		outcome.obstacle = fmt.Sprintf("`%s` timed out", s.Command)
	case ctx.Err() != nil:
		outcome.obstacle = fmt.Sprintf("`%s` was interrupted", s.Command)
	case !exited || !exit.Exited():
		outcome.obstacle = fmt.Sprintf("`%s` could not run: %v", s.Command, err)
	case notFound().MatchString(outcome.output) && len(outcome.diagnostics) == 0:
		outcome.obstacle = fmt.Sprintf("`%s` could not run: %s", s.Command, notFound().FindString(outcome.output))
	default:
		outcome.exitCode = exit.ExitCode()
	}
	return outcome
}

// plain returns output without colours, and without the copy's own path.
func (s Step) plain(output, copyRoot string) string {
	output = strings.ReplaceAll(ansi.Strip(output), "\r\n", "\n")
	resolved, err := filepath.EvalSymlinks(copyRoot)
	if err != nil {
		return output
	}
	var pairs []string
	for _, root := range []string{resolved, copyRoot} {
		for i, dir := range upFrom(s.Dir) {
			folder, up := filepath.Join(root, dir)+string(filepath.Separator), strings.Repeat("../", i)
			pairs = append(pairs, "file://"+filepath.ToSlash(folder), up, folder, up, filepath.ToSlash(folder), up)
		}
		pairs = append(pairs, filepath.Join(root, s.Dir), ".")
	}
	return strings.NewReplacer(pairs...).Replace(output)
}

// boundedBuffer keeps the start of what it is given.
type boundedBuffer struct {
	text  []byte
	isCut bool
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	kept := min(len(data), maxOutput-len(b.text))
	b.text, b.isCut = append(b.text, data[:kept]...), b.isCut || kept < len(data)
	return len(data), nil
}
