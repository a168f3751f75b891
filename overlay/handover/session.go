package handover

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// sessionFile is what Claude Code keeps for each of its processes. It outlives one that is killed,
// and says idle for one that is suspended.
type sessionFile struct {
	PID  int    `json:"pid"`
	Cwd  string `json:"cwd"`
	Kind string `json:"kind"`
	// Entrypoint tells a session at a terminal from `claude -p`, whose kind is interactive too.
	Entrypoint string `json:"entrypoint"`
	Status     string `json:"status"`
}

// sessionsIn returns the status of each interactive session in a project, by the terminal whose keys it gets.
func sessionsIn(ctx context.Context, root string) map[string]string {
	home, _ := os.UserHomeDir() // with none, no session is found
	dir := filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude")), "sessions")
	if !filepath.IsAbs(dir) {
		return nil
	}
	files, _ := os.ReadDir(dir)
	statuses := map[string]string{}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		session := recall[sessionFile](filepath.Join(dir, file.Name()))
		if session.Kind != "interactive" || session.Entrypoint != "cli" || !contains(root, session.Cwd) {
			continue
		}
		if terminal, ok := foregroundTerminal(ctx, session.PID); ok {
			statuses[terminal] = session.Status
		}
	}
	return statuses
}

// foregroundTerminal returns the device of the terminal that a process is running in the foreground of.
func foregroundTerminal(ctx context.Context, pid int) (string, bool) {
	output, _ := exec.CommandContext(ctx, "ps", "-o", "stat=", "-o", "tty=", "-p", strconv.Itoa(pid)).Output() // empty once it is gone
	fields := strings.Fields(string(output))
	if len(fields) != 2 {
		return "", false
	}
	return "/dev/" + fields[1], strings.Contains(fields[0], "+") && !strings.ContainsAny(fields[0][:1], "TZ")
}
