// Package mcpgoadapter serves the tools with mark3labs/mcp-go.
package mcpgoadapter

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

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

// AskOptions are the settings for asking a client's user.
type AskOptions = mcpcall.AskOptions

// AskUser returns an adapter that puts each call that needs approval to the client's user. One process needs no
// options. Only that adapter and its copies take the answers to its questions, so call it once for each server.
func (a Adapter) AskUser(options *AskOptions) Adapter {
	a.asking = mcpcall.NewAsking(options)
	return a
}

// Register adds the tools to a server. If the Guard is set up wrongly, it tells OnFailure and adds none.
// Leave the server's own input validation off: it would answer before the guard.
func (a Adapter) Register(s *server.MCPServer) {
	offered, _ := a.Tools() // which has reported its error
	s.AddTools(offered...)
}

// Tools returns the tools on offer with their handlers, sorted by name. Both are yours to edit and wrap: a handler
// keeps checking calls against the definition, under whatever name and schema it is registered.
func (a Adapter) Tools() ([]server.ServerTool, error) {
	return mcpcall.Tools(a.settings(), a.asking, a.serverTool)
}

// Tool returns one tool, or an error if it is not on offer.
func (a Adapter) Tool(name string) (server.ServerTool, error) {
	return mcpcall.Tool(a.settings(), a.asking, name, a.serverTool)
}

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure, Forms: forms,
	}
}

func (a Adapter) serverTool(t adapt.Tool) server.ServerTool {
	tool := adapt.Envelope[mcp.Tool](t)
	tool.Name, tool.Description, tool.RawInputSchema, tool.RawOutputSchema = t.Name, t.Description, t.Input, t.Output
	mcpcall.SetTitle(&tool, t.Title)
	return server.ServerTool{Tool: tool, Handler: func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx = context.WithValue(ctx, requestKey{}, &request)
		return resultOf(mcpcall.Run[mcp.CallToolResult](ctx, a.settings(), a.asking, describe(ctx, t.Name, request))), nil
	}}
}

func resultOf(reply mcpcall.Reply[mcp.CallToolResult]) *mcp.CallToolResult {
	result := reply.Own
	if result == nil {
		result = mcp.NewToolResultText(reply.Text)
		result.IsError, result.StructuredContent = reply.IsError, reply.Structured
	}
	var attached []mcp.Content
	for _, a := range reply.Attachments {
		switch kind, _, _ := strings.Cut(a.MIMEType, "/"); kind {
		case "image":
			attached = append(attached, mcp.NewImageContent(a.Base64(), a.MIMEType))
		case "audio":
			attached = append(attached, mcp.NewAudioContent(a.Base64(), a.MIMEType))
		default:
			attached = append(attached, mcp.NewEmbeddedResource(mcp.BlobResourceContents{URI: mcpcall.URI(), MIMEType: a.MIMEType, Blob: a.Base64()}))
		}
	}
	if reply.LeftOut != "" {
		attached = append(attached, mcp.NewTextContent(reply.LeftOut))
	}
	if !result.IsError {
		result.Content = append(slices.Clip(result.Content), attached...)
	}
	return result
}

func describe(ctx context.Context, tool string, request mcp.CallToolRequest) mcpcall.Request {
	r := mcpcall.Request{Params: request.Params, Header: request.Header, Elicit: elicit}
	if raw, ok := request.GetRawArguments().(json.RawMessage); ok {
		r.Call = mcpcall.Edited(tool, raw, request.Params.Arguments)
	} else { // left out, built in Go, or mcp-go is older than v0.56
		r.Call = adapt.Decoded("", tool, request.Params.Arguments)
	}
	if meta := request.Params.Meta; meta != nil {
		r.Meta = meta.AdditionalFields
	}
	if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		r.Session, r.Capabilities = session.SessionID(), session.GetClientCapabilities()
	}
	return r
}

func elicit(ctx context.Context, q mcpcall.Question) (any, error) {
	s := server.ServerFromContext(ctx)
	if s == nil {
		return nil, errors.New("the handler was not called by a server")
	}
	return s.RequestElicitation(ctx, mcp.ElicitationRequest{Params: mcp.ElicitationParams{Message: q.Message, RequestedSchema: q.Schema}})
}

type requestKey struct{}

// Request returns the request that a handler or a hook is running for, with its headers and _meta, or else nil.
func Request(ctx context.Context) *mcp.CallToolRequest {
	request, _ := ctx.Value(requestKey{}).(*mcp.CallToolRequest)
	return request
}
