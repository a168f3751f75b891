package claude

import (
	"maps"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"s2c/internal/lazy"
	"s2c/internal/prose"
)

// environment is the CLI's variables by name. The user's are passed on, since logins, proxies
// and cloud providers depend on too many to list.
type environment map[string]string

// inherited are the variables of an enclosing Claude session or git hook. CLAUDE_CODE_SIMPLE
// would also turn a subscription login off.
var inherited = []string{
	"CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SSE_PORT",
	"CLAUDE_PROJECT_DIR", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "PWD",
}

func parseEnvironment(entries []string) environment {
	env := environment{}
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		if name != "" && !slices.Contains(inherited, name) {
			env[name] = value
		}
	}
	return env
}

func (e environment) entries() (entries []string) {
	for _, name := range slices.Sorted(maps.Keys(e)) {
		entries = append(entries, name+"="+e[name])
	}
	return entries
}

// findCLI returns an absolute path, since the CLI runs in another folder.
func (e environment) findCLI() (string, error) {
	if chosen := e["S2C_CLAUDE"]; chosen != "" {
		path, err := filepath.Abs(chosen)
		if err == nil {
			path, err = exec.LookPath(path)
		}
		if err != nil {
			return "", Unavailable("S2C_CLAUDE is " + chosen + ", which is not a program; set it to the path of the Claude CLI, or unset it")
		}
		return pastShim(path)
	}
	for _, dir := range filepath.SplitList(e["PATH"]) {
		if path, err := exec.LookPath(filepath.Join(dir, "claude")); err == nil && filepath.IsAbs(dir) {
			return pastShim(path)
		}
	}
	return "", Unavailable("the Claude CLI is not installed; run `npm install -g @anthropic-ai/claude-code`, or set S2C_CLAUDE to its path")
}

var (
	secretName = lazy.Regexp(`(?i)key|token|secret|password`)
	secretText = lazy.Regexp(`sk-ant-[\w-]+|[^\s/:@]+:[^\s/@]+@`)
)

// redact makes what the CLI or a gateway said fit for an error: one short line, without credentials.
func (e environment) redact(said string) string {
	const shortestSecret, longestLine = 8, 200
	for name, value := range e {
		if len(value) >= shortestSecret && secretName().MatchString(name) {
			said = strings.ReplaceAll(said, value, "…")
		}
	}
	return strings.TrimSuffix(prose.Clip(prose.Line(secretText().ReplaceAllString(said, "…")), longestLine), ".")
}
