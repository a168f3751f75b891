package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

func (t *trial) statusByMCP(ctx context.Context) (float64, error) {
	return t.withMCP(ctx, "status", t.median)
}

func (t *trial) editByMCP(ctx context.Context) (float64, error) {
	return t.withMCP(ctx, "sync", func(call func() (time.Duration, error)) (float64, error) {
		return t.medianAfterSave(subtitleEdit, call)
	})
}

// withMCP starts a server, and gives measure a function that times one call of a tool.
func (t *trial) withMCP(ctx context.Context, tool string, measure func(call func() (time.Duration, error)) (float64, error)) (_ float64, err error) {
	inProject := transport.WithCommandFunc(func(context.Context, string, []string, []string) (*exec.Cmd, error) {
		return t.box.command(ctx, t.dir, t.tool.binary, "mcp", "--allow", "write"), nil
	})
	session, err := client.NewStdioMCPClientWithOptions(t.tool.binary, nil, nil, inProject)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	if _, err := session.Initialize(ctx, mcp.InitializeRequest{}); err != nil {
		return 0, err
	}
	return measure(func() (time.Duration, error) {
		start := time.Now()
		result, err := session.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: map[string]any{}}})
		if err == nil && result.IsError {
			err = fmt.Errorf("the tool %s failed: %v", tool, result.Content)
		}
		return time.Since(start), err
	})
}
