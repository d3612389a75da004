// Package mcpadapter serves the tools with the official Go SDK of the Model Context Protocol.
package mcpadapter

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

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

// Register adds the tools to a server.
func (a Adapter) Register(s *mcp.Server) {
	for _, t := range a.settings().Offered() {
		tool := adapt.Envelope[mcp.Tool](t)
		tool.Name, tool.Title, tool.Description, tool.InputSchema = t.Name, t.Title, t.Description, t.Input
		if t.Output != nil {
			tool.OutputSchema = t.Output
		}
		// The generic mcp.AddTool would decode the arguments through float64 before the guard saw them.
		s.AddTool(&tool, a.handle)
	}
}

type requestKey struct{}

// Request returns the request that a handler or a hook is running for, with its session, token and _meta, or else nil.
func Request(ctx context.Context) *mcp.CallToolRequest {
	request, _ := ctx.Value(requestKey{}).(*mcp.CallToolRequest)
	return request
}

func (a Adapter) handle(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	call := adapt.Call{Tool: request.Params.Name, Arguments: request.Params.Arguments}
	ctx = context.WithValue(ctx, requestKey{}, request)
	outcome := adapt.Run[mcp.CallToolResult](ctx, a.settings(), call)
	if outcome.Own != nil {
		return outcome.Own, nil
	}
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: outcome.Text}}, IsError: outcome.IsError}
	if object := outcome.Object(); object != nil {
		result.StructuredContent = object
	}
	return result, nil
}
