package mcp

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"s2c/internal/config"
	"s2c/overlay/handover"
)

type queueResult struct {
	handover.Listing
	// Error names a queue that could not be read.
	Error string `json:"error,omitempty"`
}

func (s *Server) queueTools() []server.ServerTool {
	return []server.ServerTool{
		s.deskTool("queue", listQueue, effects{}.annotate("List requests from the browser"), offsetParameter(),
			mcp.WithDescription("List what the user asked for by pointing at elements of the running app. Those with forAgent are yours: "+
				"edit the source and call queue_done, or for a question, edit nothing and call queue_answer. "+handover.DataNotice)),
		s.deskTool("queue_done", s.queueDone, effects{overwrites: true}.annotate("Mark requests as done"),
			mcp.WithDescription("Remove the items that you have carried out from the queue. Needs the write grant."),
			mcp.WithArray("ids", mcp.Required(), mcp.MinItems(1), mcp.WithStringItems(), mcp.Description("The items, as queue names them."))),
		s.deskTool("queue_answer", s.queueAnswer, effects{overwrites: true}.annotate("Answer a request"),
			mcp.WithDescription("Answer a question, or say why a change cannot be made. The user sees it beside the element, "+
				"and the item leaves the queue. Needs the write grant."),
			mcp.WithString("id", mcp.Required(), mcp.Description("The item, as queue names it.")),
			mcp.WithString("text", mcp.Required(), mcp.Description("The answer, in plain text."))),
	}
}

// deskCall is an [engineCall] that needs no engine, and so does not wait for one that is syncing.
type deskCall func(context.Context, *handover.Desk, mcp.CallToolRequest) (any, error)

func (s *Server) deskTool(name string, answer deskCall, options ...mcp.ToolOption) server.ServerTool {
	handler := func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		cfg, err := s.Read(config.Load)
		if err != nil {
			return toResult(nil, err)
		}
		return toResult(answer(ctx, handover.Open(cfg), request))
	}
	return server.ServerTool{Tool: mcp.NewTool(name, options...), Handler: handler}
}

func listQueue(_ context.Context, desk *handover.Desk, call mcp.CallToolRequest) (any, error) {
	listing, err := desk.List()
	listing.Items = fromOffset(listing.Items, call)
	result := queueResult{Listing: listing}
	if err != nil {
		result.Error = err.Error()
	}
	return result, nil
}

func (s *Server) queueDone(ctx context.Context, desk *handover.Desk, call mcp.CallToolRequest) (any, error) {
	if err := s.Grants.ensure("queue_done", Write); err != nil {
		return nil, err
	}
	return desk.Clear(ctx, call.GetStringSlice("ids", nil)...)
}

func (s *Server) queueAnswer(ctx context.Context, desk *handover.Desk, call mcp.CallToolRequest) (any, error) {
	if err := s.Grants.ensure("queue_answer", Write); err != nil {
		return nil, err
	}
	return desk.Answer(ctx, call.GetString("id", ""), call.GetString("text", ""))
}
