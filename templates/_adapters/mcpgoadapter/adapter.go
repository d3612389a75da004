// Package mcpgoadapter serves the tools with mark3labs/mcp-go.
package mcpgoadapter

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or an [mcp.CallToolResult].
type Adapter struct {
	// Guard checks each call and runs its handler. It is required.
	Guard *tools.Guard
	// Offer picks the tools to offer; a call to any other is refused. Nil offers all.
	Offer func(tool string) bool
	// OnFailure is told of a handler's error, and returns what the model may read of it, or "" for nothing.
	// Nil logs the error with log/slog.
	OnFailure func(ctx context.Context, tool string, err error) string
}

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{Pipeline: tools.AirgenPipeline(a.Guard), Offer: a.Offer, OnFailure: a.OnFailure, Forms: forms}
}

// Register adds the tools to a server. Leave the server's own input validation off: it would answer before the guard.
func (a Adapter) Register(s *server.MCPServer) {
	var offered []server.ServerTool
	for _, t := range a.settings().Offered() {
		tool := adapt.Envelope[mcp.Tool](t)
		tool.Name, tool.Title, tool.Description = t.Name, t.Title, t.Description
		tool.RawInputSchema, tool.RawOutputSchema = t.Input, t.Output
		offered = append(offered, server.ServerTool{Tool: tool, Handler: a.handle})
	}
	s.AddTools(offered...)
}

type requestKey struct{}

// Request returns the request that a handler or a hook is running for, with its headers and _meta, or else nil.
func Request(ctx context.Context) *mcp.CallToolRequest {
	request, _ := ctx.Value(requestKey{}).(*mcp.CallToolRequest)
	return request
}

func (a Adapter) handle(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	call := adapt.Call{Tool: request.Params.Name, Arguments: request.Params.RawArguments}
	if len(call.Arguments) == 0 { // left out, or the request was built in Go
		call = adapt.Decoded(call.Tool, request.Params.Arguments)
	}
	ctx = context.WithValue(ctx, requestKey{}, &request)
	outcome := adapt.Run[mcp.CallToolResult](ctx, a.settings(), call)
	if outcome.Own != nil {
		return outcome.Own, nil
	}
	result := mcp.NewToolResultText(outcome.Text)
	result.IsError = outcome.IsError
	if object := outcome.Object(); object != nil {
		result.StructuredContent = object
	}
	return result, nil
}
