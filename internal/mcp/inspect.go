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
		s.codeTool("verify", s.verify, effects{reachesOut: s.Grants.mayRun()}.annotate("Check changed files"), mappingParameter(),
			mcp.WithDescription("Check the files that have changed since a git revision: they parse, no checker was silenced, "+
				"and, with the run grant, the project's type check, lint and build pass and its pages load. The verdict is ready, manual-review or blocked."),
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

func (s *Server) verify(ctx context.Context, engine *sync.Engine, call mcp.CallToolRequest) (any, error) {
	request := sync.VerifyRequest{Mapping: call.GetString("mapping", ""), Since: call.GetString("since", "")}
	if !s.Grants.mayRun() {
		request.Ban = "running the project's code is not allowed; whoever starts the server must run it as `s2c mcp --allow run`"
	}
	return engine.Verify(ctx, request)
}
