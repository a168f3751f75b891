package mcp

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"s2c/sync"
)

type pendingResult struct {
	Changes  []sync.Brief   `json:"changes"`
	Problems []sync.Problem `json:"problems,omitempty"`
}

func (s *Server) inspectTools() []server.ServerTool {
	return []server.ServerTool{
		s.engineTool("status", status, effects{}.annotate("Show the state of design and code"), mappingParameter(),
			mcp.WithDescription("List what is pending, in conflict or drifted between design and code, and how much of each screen is linked to source.")),
		s.engineTool("pending", pending, effects{}.annotate("List pending changes with their source"), mappingParameter(),
			mcp.WithDescription("List the changes that have not reached the other side, each with the reason and the source that is linked to it."),
			offsetParameter()),
		// The project's own scripts run, and they can do anything.
		s.engineTool("verify", verify, effects{reachesOut: true}.annotate("Check changed files"), mappingParameter(),
			mcp.WithDescription("Check the files that have changed since a git revision: they parse, no checker was silenced, "+
				"and the project's type check, lint and build pass. The verdict is ready, manual-review or blocked."),
			mcp.WithString("since", mcp.Description("The git revision. HEAD by default."))),
	}
}

func status(ctx context.Context, engine *sync.Engine, call mcp.CallToolRequest) (any, error) {
	// Without DryRun, an inspection would take back an interrupted run, which writes.
	report, err := engine.Sync(ctx, sync.Request{Mapping: call.GetString("mapping", ""), Inspect: true, DryRun: true})
	if err != nil {
		return nil, err
	}
	report.MarkPlannedAsPending()
	return reportResult{Report: report, Notices: report.Notices}, nil
}

func pending(ctx context.Context, engine *sync.Engine, call mcp.CallToolRequest) (any, error) {
	briefs, problems, err := engine.Briefs(ctx, call.GetString("mapping", ""))
	return pendingResult{fromOffset(briefs, call), problems}, err
}

func verify(ctx context.Context, engine *sync.Engine, call mcp.CallToolRequest) (any, error) {
	return engine.Verify(ctx, sync.VerifyRequest{Mapping: call.GetString("mapping", ""), Since: call.GetString("since", "")})
}
