package pencil

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"s2c/internal/process"
	"s2c/internal/prose"
)

const (
	startPatience = 20 * time.Second
	callPatience  = time.Minute
	stopGrace     = time.Second
)

// connection is a server's process, and the protocol spoken with it.
type connection struct {
	client *client.Client
	tools  map[string]mcp.ToolInputSchema
	stop   func()
}

func connect(ctx context.Context, how launch) (*connection, error) {
	c := &connection{tools: map[string]mcp.ToolInputSchema{}}
	var log firstWords
	if err := c.start(how, &log); errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the Pencil server's command %s is missing; install Pencil, or correct the MCP configuration", how.command)
	} else if err != nil {
		return nil, fmt.Errorf("start the Pencil server: %w", err)
	}
	limited, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	if err := c.listTools(limited); err != nil {
		c.Close()
		if said := excerpt(string(log)); said != "" {
			return nil, fmt.Errorf("%w (it said: %s)", unanswered(err), said)
		}
		return nil, unanswered(err)
	}
	return c, nil
}

func (c *connection) start(how launch, log io.Writer) error {
	life, end := context.WithCancel(context.Background())
	command := exec.CommandContext(life, how.command, how.args...)
	command.Dir, command.Env, command.Stderr = how.dir, append(os.Environ(), how.env...), log
	requests, inErr := command.StdinPipe()
	answers, outErr := command.StdoutPipe()
	wait, err := process.Start(command, stopGrace)
	if err := errors.Join(inErr, outErr, err); err != nil {
		end()
		return err
	}
	c.stop = sync.OnceFunc(func() {
		end()
		_ = wait() // it was told to stop, so its status says nothing
	})
	c.client = client.NewClient(transport.NewIO(answers, requests, nil))
	return c.client.Start(life)
}

func (c *connection) listTools(ctx context.Context) error {
	// The older handshake is the one that every release of the server knows.
	hello := mcp.InitializeParams{ProtocolVersion: mcp.LATEST_LEGACY_PROTOCOL_VERSION, ClientInfo: mcp.Implementation{Name: "s2c", Version: "1"}}
	if _, err := c.client.Initialize(ctx, mcp.InitializeRequest{Params: hello}); err != nil {
		return err
	}
	listed, err := c.client.ListTools(ctx, mcp.ListToolsRequest{})
	if err != nil {
		return err
	}
	for _, tool := range listed.Tools {
		c.tools[tool.Name] = tool.InputSchema
	}
	return nil
}

// Close ends the server. The editor, and what was sent to it, stay.
func (c *connection) Close() {
	_ = c.client.Close() // the pipe may have gone with the process
	c.stop()
}

func (c *connection) offers(tool string) bool {
	_, offered := c.tools[tool]
	return offered
}

func (c *connection) takes(tool, parameter string) bool {
	_, taken := c.tools[tool].Properties[parameter]
	return taken
}

func (c *connection) ensureOffers(tools ...string) error {
	for _, tool := range tools {
		if !c.offers(tool) {
			return fmt.Errorf("the Pencil server has no %s tool; update Pencil", tool)
		}
	}
	return nil
}

// call returns the text of a tool's answer. It names the file to a tool that takes one.
func (c *connection) call(ctx context.Context, tool, file string, arguments object) (string, error) {
	if file != "" && c.takes(tool, "filePath") {
		arguments["filePath"] = file
	}
	ctx, cancel := context.WithTimeout(ctx, callPatience)
	defer cancel()
	result, err := c.client.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
	if _, isLost := errors.AsType[*transport.Error](err); isLost {
		return "", unanswered(err)
	} else if err != nil {
		return "", fmt.Errorf("the Pencil server refused %s: %w", tool, err)
	}
	var texts []string
	for _, content := range result.Content {
		if text, ok := mcp.AsTextContent(content); ok {
			texts = append(texts, text.Text)
		}
	}
	answer := strings.Join(texts, "\n")
	if result.IsError {
		return "", fmt.Errorf("the Pencil server refused %s: %s", tool, excerpt(answer))
	}
	return answer, nil
}

func unanswered(cause error) error {
	return fmt.Errorf("the Pencil server did not answer; check that Pencil is running: %w", cause)
}

const excerptLength = 300

func excerpt(text string) string { return prose.Clip(prose.Line(text), excerptLength) }

// firstWords keeps the start of what is written to it.
type firstWords []byte

func (w *firstWords) Write(text []byte) (int, error) {
	*w = append(*w, text[:min(len(text), excerptLength-len(*w))]...)
	return len(text), nil
}
