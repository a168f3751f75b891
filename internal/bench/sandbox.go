package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A sandbox is the environment of every measured command. pencil-sync spawns
// `claude` whenever it has no fast path, so nothing of the user's is passed on:
// HOME is empty, and PATH is one folder with git, node and a stand-in `claude`.
type sandbox struct {
	root, bin, home string
	env             []string
}

const standInClaude = "#!/bin/sh\necho stand-in\n"

func newSandbox(ctx context.Context, root string) (*sandbox, error) {
	bin, home := filepath.Join(root, "bin"), filepath.Join(root, "home")
	if err := errors.Join(os.Mkdir(bin, 0o755), os.Mkdir(home, 0o755)); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(bin, "claude"), []byte(standInClaude), 0o755); err != nil {
		return nil, err
	}
	if err := linkProgram(bin, "git"); err != nil {
		return nil, err
	}
	// Only the peer needs node.
	if err := linkProgram(bin, "node"); err != nil && !errors.Is(err, exec.ErrNotFound) {
		return nil, err
	}
	box := &sandbox{root: root, bin: bin, home: home, env: []string{"PATH=" + bin, "HOME=" + home, "GIT_CONFIG_NOSYSTEM=1"}}
	return box, box.ensureClaudeIsStandIn(ctx)
}

func linkProgram(bin, name string) error {
	program, err := exec.LookPath(name)
	if err != nil {
		return err
	}
	return os.Symlink(program, filepath.Join(bin, name))
}

func (s *sandbox) ensureClaudeIsStandIn(ctx context.Context) error {
	output, err := s.command(ctx, s.root, "/bin/sh", "-c", "claude").Output()
	if err != nil {
		return fmt.Errorf("run the stand-in for claude: %w", err)
	}
	if string(output) != "stand-in\n" {
		return fmt.Errorf("claude is not the stand-in: it printed %q", output)
	}
	return nil
}

func (s *sandbox) command(ctx context.Context, dir string, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = dir, s.env
	return cmd
}

// commitAll makes a folder a git repository with one commit.
func (s *sandbox) commitAll(ctx context.Context, dir string) error {
	for _, argv := range [][]string{
		{"git", "init"},
		// Otherwise a large commit starts a repack that runs during the timings.
		{"git", "config", "gc.auto", "0"},
		{"git", "config", "core.looseCompression", "0"},
		{"git", "add", "."},
		{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "commit", "-qm", "Start"},
	} {
		if err := runToEnd(s.command(ctx, dir, argv...)); err != nil {
			return err
		}
	}
	return nil
}

// runToEnd waits for cmd, and puts its output in the error if it fails.
func runToEnd(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}
