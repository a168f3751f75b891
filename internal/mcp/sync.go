package mcp

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/sync"
)

// reportResult is a report with what the CLI prints beside its JSON.
type reportResult struct {
	*sync.Report
	Notices []string `json:"notices,omitempty"`
	Diff    string   `json:"diff,omitempty"`
}

func (s *Server) syncTools() []server.ServerTool {
	return []server.ServerTool{
		s.engineTool("sync", s.sync, effects{overwrites: true, reachesOut: s.Grants.has(Spend)}.annotate("Sync design and code"), mappingParameter(),
			mcp.WithDescription("Carry each side's changes to the other, as one run that undo can take back. "+
				"Needs the write grant, unless dryRun is set. With the spend grant too, a model makes the edits that s2c cannot."),
			mcp.WithString("direction", mcp.Enum(string(config.Both), string(config.PenToCode), string(config.CodeToPen)),
				mcp.Description("Apply only one side's changes, and let it win conflicts. Both by default.")),
			mcp.WithBoolean("dryRun", mcp.Description("Return the diff, write nothing and call no model.")),
			mcp.WithString("screen", mcp.Description("Have the model bring this whole screen in step, by name or id. Needs the spend grant."))),
	}
}

func (s *Server) sync(ctx context.Context, engine *sync.Engine, call mcp.CallToolRequest) (any, error) {
	request := sync.Request{
		Mapping: call.GetString("mapping", ""), Direction: config.Direction(call.GetString("direction", "")),
		DryRun: call.GetBool("dryRun", false), Screen: call.GetString("screen", ""),
	}
	if err := s.ensureGranted(request); err != nil {
		return nil, err
	}
	report, err := engine.Sync(ctx, request)
	if err != nil {
		return nil, err
	}
	result := reportResult{Report: report, Notices: report.Notices}
	switch {
	case request.DryRun:
		result.Diff = edit.Diff(report.Writes)
	case s.Grants.has(Spend):
		s.consult(ctx, engine, request, &result)
	}
	return result, nil
}

func (s *Server) ensureGranted(request sync.Request) error {
	switch {
	case request.DryRun:
		return nil
	case request.Screen != "":
		return s.Grants.ensure("syncing a whole screen, which calls a model,", Write, Spend)
	default:
		return s.Grants.ensure("a sync without dryRun", Write)
	}
}

// consult adds the model's work to a result. The first pass has been written, so a failure must not hide it.
func (s *Server) consult(ctx context.Context, engine *sync.Engine, request sync.Request, result *reportResult) {
	second, err := engine.Consult(ctx, request, result.Report)
	result.Report = result.Then(second)
	if result.Notices = result.Report.Notices; err != nil {
		result.Problems = append(result.Problems, sync.Problem{Mapping: request.Mapping, Message: err.Error()})
	}
}
