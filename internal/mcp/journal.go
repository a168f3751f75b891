package mcp

import (
	"context"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"s2c/internal/edit"
	"s2c/sync"
)

type logResult struct {
	Runs []sync.Entry `json:"runs"`
	Diff string       `json:"diff,omitempty"`
}

func (s *Server) journalTools() []server.ServerTool {
	return []server.ServerTool{
		s.codeTool("log", log, effects{}.annotate("List runs"), offsetParameter(),
			mcp.WithDescription("List the runs that s2c has made, newest first, or show one with its diff."),
			mcp.WithString("run", mcp.Description("The run to show."))),
		s.codeTool("undo", s.undo, effects{overwrites: true}.annotate("Take back a run"),
			mcp.WithDescription("Take back a run. Edits made since stay, and what was undone is not applied again. Needs the write grant."),
			mcp.WithString("run", mcp.Description("The run, as sync or log names it. The last that wrote by default."))),
	}
}

func log(ctx context.Context, engine *sync.Engine, call mcp.CallToolRequest) (any, error) {
	entries, err := engine.Log(ctx, call.GetString("run", ""))
	slices.Reverse(entries)
	result := logResult{Runs: fromOffset(entries, call)}
	for _, entry := range result.Runs {
		result.Diff += edit.Diff(entry.Writes)
	}
	return result, err
}

func (s *Server) undo(ctx context.Context, engine *sync.Engine, call mcp.CallToolRequest) (any, error) {
	if err := s.Grants.ensure("undo", Write); err != nil {
		return nil, err
	}
	return engine.Undo(ctx, call.GetString("run", ""))
}
