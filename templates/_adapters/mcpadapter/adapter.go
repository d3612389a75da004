// Package mcpadapter serves the tools with the official Go SDK of the Model Context Protocol.
package mcpadapter

import (
	"context"
	"slices"
	"strings"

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

	asking *mcpcall.Asking // nil asks nobody
}

// A ServerTool is a tool with its handler, for [mcp.Server.AddTool]. Both are yours to edit and wrap: the handler
// keeps checking calls against the definition, under whatever name and schema it is registered.
type ServerTool struct {
	Tool    *mcp.Tool
	Handler mcp.ToolHandler
}

// AskOptions are the settings for asking a client's user.
type AskOptions = mcpcall.AskOptions

// AskUser returns an adapter that puts each call that needs approval to the client's user. One process needs no
// options. Only that adapter and its copies take the answers to its questions, so call it once for each server.
func (a Adapter) AskUser(options *AskOptions) Adapter {
	a.asking = mcpcall.NewAsking(options)
	return a
}

// Register adds the tools to a server. If the Guard is set up wrongly, it tells OnFailure and adds none.
func (a Adapter) Register(s *mcp.Server) {
	offered, _ := a.Tools() // which has reported its error
	for _, t := range offered {
		// The generic mcp.AddTool would decode the arguments through float64 before the guard saw them.
		s.AddTool(t.Tool, t.Handler)
	}
}

// Tools returns the tools on offer, sorted by name.
func (a Adapter) Tools() ([]ServerTool, error) {
	return mcpcall.Tools(a.settings(), a.asking, a.serverTool)
}

// Tool returns one tool, or an error if it is not on offer.
func (a Adapter) Tool(name string) (ServerTool, error) {
	return mcpcall.Tool(a.settings(), a.asking, name, a.serverTool)
}

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure, Forms: forms,
	}
}

func (a Adapter) serverTool(t adapt.Tool) ServerTool {
	tool := adapt.Envelope[mcp.Tool](t)
	tool.Name, tool.Title, tool.Description, tool.InputSchema = t.Name, t.Title, t.Description, t.Input
	if t.Output != nil {
		tool.OutputSchema = t.Output
	}
	return ServerTool{&tool, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx = context.WithValue(ctx, requestKey{}, request)
		return resultOf(mcpcall.Run[mcp.CallToolResult](ctx, a.settings(), a.asking, describe(t.Name, request))), nil
	}}
}

func resultOf(reply mcpcall.Reply[mcp.CallToolResult]) *mcp.CallToolResult {
	result := reply.Own
	if result == nil {
		content := []mcp.Content{&mcp.TextContent{Text: reply.Text}}
		result = &mcp.CallToolResult{Content: content, IsError: reply.IsError, StructuredContent: reply.Structured}
	}
	var attached []mcp.Content
	for _, a := range reply.Attachments {
		switch kind, _, _ := strings.Cut(a.MIMEType, "/"); kind {
		case "image":
			attached = append(attached, &mcp.ImageContent{MIMEType: a.MIMEType, Data: a.Data})
		case "audio":
			attached = append(attached, &mcp.AudioContent{MIMEType: a.MIMEType, Data: a.Data})
		default:
			attached = append(attached, &mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: mcpcall.URI(), MIMEType: a.MIMEType, Blob: a.Data}})
		}
	}
	if reply.LeftOut != "" {
		attached = append(attached, &mcp.TextContent{Text: reply.LeftOut})
	}
	if !result.IsError {
		result.Content = append(slices.Clip(result.Content), attached...)
	}
	return result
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
		r.Token, r.Header = extra.TokenInfo, extra.Header
	}
	return r
}

type requestKey struct{}

// Request returns the request that a handler or a hook is running for, with its session, token and _meta, or else nil.
func Request(ctx context.Context) *mcp.CallToolRequest {
	request, _ := ctx.Value(requestKey{}).(*mcp.CallToolRequest)
	return request
}
