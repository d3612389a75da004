// Package mcpadapter serves the tools with the official Go SDK of the Model Context Protocol.
package mcpadapter

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/airgenrt/mcpcall"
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

// A ServerTool is a tool with its handler, for [mcp.Server.AddTool]. Both are yours to edit and wrap: the handler
// keeps checking calls against the definition, under whatever name and schema it is registered.
type ServerTool struct {
	Tool    *mcp.Tool
	Handler mcp.ToolHandler
}

// Register adds the tools to a server. If Tools would return an error, it tells OnFailure and adds none.
func (a Adapter) Register(s *mcp.Server) { Asker{adapter: a}.Register(s) }

// Tools returns the tools on offer, sorted by name.
func (a Adapter) Tools() ([]ServerTool, error) { return Asker{adapter: a}.Tools() }

// Tool returns one tool, or an error if it is not on offer.
func (a Adapter) Tool(name string) (ServerTool, error) { return Asker{adapter: a}.Tool(name) }

// AskOptions are the settings for asking a client's user.
type AskOptions = mcpcall.AskOptions

// An Asker is an [Adapter] that puts each call that needs approval to the client's user.
type Asker struct {
	adapter Adapter
	options *AskOptions // nil asks nobody
}

// AskUser returns an adapter that asks. One process needs no options.
func (a Adapter) AskUser(options *AskOptions) Asker {
	own := new(AskOptions)
	if options != nil {
		*own = *options
	}
	return Asker{a, own}
}

// Register is as [Adapter.Register].
func (a Asker) Register(s *mcp.Server) {
	for _, t := range mcpcall.Offered(a.settings(), a.options, a.serverTool) {
		// The generic mcp.AddTool would decode the arguments through float64 before the guard saw them.
		s.AddTool(t.Tool, t.Handler)
	}
}

// Tools is as [Adapter.Tools].
func (a Asker) Tools() ([]ServerTool, error) {
	return mcpcall.Tools(a.settings(), a.options, a.serverTool)
}

// Tool is as [Adapter.Tool].
func (a Asker) Tool(name string) (ServerTool, error) {
	return mcpcall.Tool(a.settings(), a.options, name, a.serverTool)
}

func (a Asker) settings() adapt.Settings {
	return adapt.Settings{Pipeline: tools.AirgenPipeline(a.adapter.Guard), Offer: a.adapter.Offer, OnFailure: a.adapter.OnFailure, Forms: forms}
}

func (a Asker) serverTool(t adapt.Tool) ServerTool {
	tool := adapt.Envelope[mcp.Tool](t)
	tool.Name, tool.Title, tool.Description, tool.InputSchema = t.Name, t.Title, t.Description, t.Input
	if t.Output != nil {
		tool.OutputSchema = t.Output
	}
	return ServerTool{&tool, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx = context.WithValue(ctx, requestKey{}, request)
		reply := mcpcall.Answer[mcp.CallToolResult](ctx, a.settings(), a.options, describe(t.Name, request))
		if reply.Own != nil {
			return reply.Own, nil
		}
		content := []mcp.Content{&mcp.TextContent{Text: reply.Text}}
		return &mcp.CallToolResult{Content: content, IsError: reply.IsError, StructuredContent: reply.Structured}, nil
	}}
}

func describe(tool string, request *mcp.CallToolRequest) mcpcall.Request {
	r := mcpcall.Request{Call: adapt.Call{Tool: tool}}
	if params := request.Params; params != nil {
		r.Call.Arguments, r.Params, r.Meta = params.Arguments, params, params.Meta
	}
	if session := request.Session; session != nil {
		r.Session = session.ID()
		if params := session.InitializeParams(); params != nil {
			r.Capabilities = params.Capabilities
		}
		r.Elicit = func(ctx context.Context, q mcpcall.Question) (any, error) {
			return session.Elicit(ctx, &mcp.ElicitParams{Message: q.Message, RequestedSchema: q.Schema})
		}
	}
	if extra := request.Extra; extra != nil {
		r.Token, r.Authorization = extra.TokenInfo, extra.Header.Get("Authorization")
	}
	return r
}

type requestKey struct{}

// Request returns the request that a handler or a hook is running for, with its session, token and _meta, or else nil.
func Request(ctx context.Context) *mcp.CallToolRequest {
	request, _ := ctx.Value(requestKey{}).(*mcp.CallToolRequest)
	return request
}
