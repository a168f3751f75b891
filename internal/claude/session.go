package claude

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/internal/lazy"
	"s2c/internal/process"
	"s2c/internal/scratch"
)

const (
	// answerTurns allows for one reminder, if the first reply does not fit the schema.
	answerTurns = 2
	agentTurns  = 30
	// retries replaces the CLI's ten, which take three minutes.
	retries = "2"
	// grace is how long an interrupted CLI has to report its cost.
	grace = 2 * time.Second
)

// secrets are denied to an agent, even though its folder should hold none.
var secrets = []string{".env*", ".env*/**", "*.env", ".dev.vars*", "*.pem", "*.key", ".npmrc", ".netrc"}

// session is the CLI, ready to run, with a private folder outside the project.
type session struct {
	path    string
	scratch *scratch.Folder
	env     environment
	helpers helpers
}

func (c *CLI) open() (*session, error) {
	entries := c.Env
	if entries == nil {
		entries = os.Environ()
	}
	env := parseEnvironment(entries)
	path, err := env.findCLI()
	if err != nil {
		return nil, err
	}
	login, err := readLogin(env)
	if err != nil {
		return nil, err
	}
	folder, err := scratch.New()
	if err != nil {
		return nil, Unavailable("no temporary folder for the Claude CLI: " + err.Error())
	}
	return &session{path, folder, parseEnvironment(slices.Concat(entries, login.entries())), login.helpers}, nil
}

// ask returns the CLI's events. It exits with an error for most failures that the events explain better.
func (s *session) ask(ctx context.Context, model string, call Call, usd float64, replyTokens int) (stdout []byte, err error) {
	system, settings, empty := filepath.Join(s.scratch.Dir, "system.md"), filepath.Join(s.scratch.Dir, "settings.json"), filepath.Join(s.scratch.Dir, "empty")
	helpers, _ := json.Marshal(s.helpers, lenient)
	if err := errors.Join(os.WriteFile(system, []byte(call.System), 0o600), os.WriteFile(settings, helpers, 0o600), os.Mkdir(empty, 0o700)); err != nil {
		return nil, fmt.Errorf("prepare the call: %w", err)
	}
	if own, err := strconv.Atoi(s.env["CLAUDE_CODE_MAX_OUTPUT_TOKENS"]); err == nil && own > 0 {
		replyTokens = min(replyTokens, own)
	}
	s.env["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] = strconv.Itoa(replyTokens)
	s.env["CLAUDE_CODE_MAX_RETRIES"] = cmp.Or(s.env["CLAUDE_CODE_MAX_RETRIES"], retries)
	s.env["CLAUDE_CODE_DISABLE_FILE_MENTIONS"] = "1"

	args := []string{
		"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose",
		"--restricted", "--strict-mcp-config", "--no-session-persistence",
		"--system-prompt-file", system, "--settings", settings, "--max-budget-usd", strconv.FormatFloat(usd, 'f', 4, 64),
	}
	if model != "" {
		args = append(args, "--model="+model)
	}
	if call.Schema != "" {
		args = append(args, "--json-schema", call.Schema)
	}
	return s.run(ctx, cmp.Or(call.Dir, empty), userMessage(call), append(args, toolFlags(call)...)...)
}

func toolFlags(call Call) []string {
	if !call.agent() {
		return []string{"--max-turns", strconv.Itoa(answerTurns), "--tools", ""}
	}
	flags := []string{"--max-turns", strconv.Itoa(agentTurns), "--tools", "Read,Edit,Write,Glob,Grep", "--permission-mode", "acceptEdits", "--disallowedTools"}
	for _, pattern := range secrets {
		flags = append(flags, "Read(**/"+pattern+")", "Edit(**/"+pattern+")")
	}
	return flags
}

// userMessage marks the prompt as composed by a program, so that @path and /command in it are plain text.
func userMessage(call Call) []byte {
	var content []map[string]any
	for _, image := range call.Images {
		source := map[string]any{"type": "base64", "media_type": http.DetectContentType(image), "data": image}
		content = append(content, map[string]any{"type": "image", "source": source})
	}
	content = append(content, map[string]any{"type": "text", "text": call.Prompt})
	line, _ := json.Marshal(map[string]any{
		"type": "user", "client_composed": true, "message": map[string]any{"role": "user", "content": content},
	}, lenient)
	return append(line, '\n')
}

var unknownFlag = lazy.Regexp(`unknown (?:option|command) '([^']+)'|option '(\S+)[^']*' argument '[^']*' is invalid`)

func (s *session) run(ctx context.Context, dir string, stdin []byte, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, s.path, args...)
	cmd.Dir, cmd.Env = dir, s.env.entries()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	err := process.Run(cmd, grace)
	switch flag := unknownFlag().FindStringSubmatch(stderr.String()); {
	case err == nil:
	case flag != nil:
		err = outdated("it does not know " + flag[1] + flag[2])
	case cmd.Process == nil:
		err = Unavailable(fmt.Sprintf("the Claude CLI cannot be started (%v); install it again", err))
	default:
		err = fmt.Errorf("the Claude CLI failed (%s); run `s2c doctor`", cmp.Or(s.env.redact(stderr.String()), err.Error()))
	}
	return stdout.Bytes(), err
}
