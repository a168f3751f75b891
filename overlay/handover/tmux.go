package handover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"s2c/internal/lazy"
	"s2c/internal/prose"

	"github.com/charmbracelet/x/ansi"
)

type pane struct {
	id, terminal string
	// takesKeys is false in copy mode, and when keys would also go to other panes.
	takesKeys bool
}

const paneFormat = "#{pane_id} #{pane_tty} #{pane_in_mode}#{pane_input_off}#{pane_synchronized}"

func tmux(ctx context.Context, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, "tmux", append([]string{"-u"}, args...)...).CombinedOutput()
	text := strings.TrimSuffix(string(output), "\n")
	if err != nil {
		return "", errors.New("tmux: " + cmp.Or(text, err.Error()))
	}
	return text, nil
}

// listPanes returns the pane that a target names, or all of them for [autoPane].
func listPanes(ctx context.Context, target string) (panes []pane, err error) {
	args := []string{"list-panes", "-a", "-F", paneFormat}
	if target != autoPane {
		// For a target that does not exist, display-message alone would describe another pane.
		if _, err := tmux(ctx, "capture-pane", "-p", "-t", target); err != nil {
			return nil, err
		}
		args = []string{"display-message", "-p", "-t", target, paneFormat}
	}
	output, err := tmux(ctx, args...)
	for line := range strings.Lines(output) {
		if fields := strings.Fields(line); len(fields) == 3 {
			// A window can be linked into several tmux sessions.
			if p := (pane{fields[0], fields[1], fields[2] == "000"}); !slices.Contains(panes, p) {
				panes = append(panes, p)
			}
		}
	}
	return panes, err
}

// submit enters a line at the pane's prompt, if that is empty. It is pasted, so that no key of it is a
// shortcut, and Enter only follows once the prompt shows it and nothing else.
func (p pane) submit(ctx context.Context, line string) error {
	if !p.takesKeys {
		return fmt.Errorf("pane %s is in copy mode, has its input off or is synchronized", p.id)
	}
	if !p.promptHolds(ctx, "") {
		return fmt.Errorf("pane %s shows no empty prompt; send or clear what is typed there", p.id)
	}
	const buffer = "s2c-wake"
	if _, err := tmux(ctx, "set-buffer", "-b", buffer, line, ";", "paste-buffer", "-p", "-d", "-b", buffer, "-t", p.id); err != nil {
		return err
	}
	for !p.promptHolds(ctx, line) {
		select {
		case <-ctx.Done():
			return fmt.Errorf("the prompt in pane %s changed meanwhile, so Enter was not pressed", p.id)
		case <-time.After(pollInterval):
		}
	}
	_, err := tmux(ctx, "send-keys", "-t", p.id, "Enter")
	return err
}

func (p pane) promptHolds(ctx context.Context, want string) bool {
	screen, err := tmux(ctx, "capture-pane", "-p", "-e", "-t", p.id)
	typed, ok := promptText(screen)
	return err == nil && ok && typed == prose.Unspaced(want)
}

var (
	// promptBox is Claude Code's prompt between its two rules. In shell mode it starts with ! instead.
	promptBox = lazy.Regexp(`(?m)^─.*\n❯(.*\n(?:[^─\n].*\n|\n)*)─`)
	// suggestion is the faint text in an empty prompt, with the inverse cursor on its first letter.
	suggestion = lazy.Regexp(`(?:\x1b\[7m(?:\x1b\[[\d;]*m)*.)?(?:\x1b\[[\d;]*m)*\x1b\[(?:0;)?2m[^─\n]*`)
)

// promptText returns what is typed at the last prompt of a screen, with no white space, as it may be wrapped.
func promptText(screen string) (string, bool) {
	var lines []string
	for line := range strings.SplitSeq(screen, "\n") {
		if before, after, isPrompt := strings.Cut(line, "❯"); isPrompt {
			line = before + "❯" + suggestion().ReplaceAllString(after, "")
		}
		lines = append(lines, ansi.Strip(line))
	}
	boxes := promptBox().FindAllStringSubmatch(strings.Join(lines, "\n"), -1)
	if boxes == nil {
		return "", false
	}
	return prose.Unspaced(boxes[len(boxes)-1][1]), true
}
