// Package mcpcall holds what the two MCP adapters share: asking the client's user, and the rules of each revision.
// It reads the SDKs' values through their JSON form, so that an adapter builds with old and new versions alike.
package mcpcall

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/adapt"
)

// A Request is a tools/call as an SDK delivers it.
type Request struct {
	Call   adapt.Call
	Params any            // the SDK's own value
	Meta   map[string]any // its _meta

	Header http.Header

	// Who is calling, as far as the SDK knows.
	Token   any // with a UserID
	Session string

	// Before 2026-07-28 a client declares its capabilities once, and a server sends it requests.
	Capabilities any
	Elicit       func(context.Context, Question) (result any, err error)
}

// Keys of a request's _meta, since 2026-07-28.
const (
	revisionKey     = "io.modelcontextprotocol/protocolVersion"
	capabilitiesKey = "io.modelcontextprotocol/clientCapabilities"
)

// isStateless reports whether r is of 2026-07-28 or later, where a server sends no requests of its own.
func (r Request) isStateless() bool {
	revision, _ := r.Meta[revisionKey].(string)
	return revision >= "2026-07-28"
}

// A Reply is what to send back. T is the SDK's type for the result of a call.
type Reply[T any] struct {
	adapt.Outcome[T]
	Structured any
}

// URI names an attachment that is sent as an embedded resource, which must have one.
func URI() string { return "attachment:" + adapt.NewID() }

// Run runs a call. With asking, a call that needs approval is put to the client's user.
func Run[T any](ctx context.Context, s adapt.Settings, asking *Asking, r Request) Reply[T] {
	ctx = r.withTrace(ctx)
	s.Carries = func(string, int) bool { return true }
	var question object
	if asking != nil {
		r.Call = asking.prepare(ctx, r, &question)
	}
	outcome := adapt.Run[T](ctx, s, r.Call)
	if question != nil {
		return Reply[T]{Outcome: adapt.Outcome[T]{Own: adapt.Convert[*T](question)}}
	}
	reply := Reply[T]{Outcome: outcome}
	var refusal *airgenrt.Error
	var reason noApproval
	if errors.As(outcome.Err, &refusal) && errors.As(refusal, &reason) {
		reply.Text = (&airgenrt.Error{Tool: refusal.Tool, Issues: reason.issues()}).Response()
	}
	// Any JSON value may be structured content since 2026-07-28, and before that only an object.
	anyValue := r.isStateless() && outcome.Text != "null"
	if outcome.IsJSON && !outcome.IsError && (anyValue || strings.HasPrefix(outcome.Text, "{")) {
		reply.Structured = json.RawMessage(outcome.Text)
	}
	return reply
}

// withTrace passes on the trace context of the call. The context alone does not have it: with a session over HTTP,
// go-sdk gives every handler that of the request initialize.
func (r Request) withTrace(ctx context.Context) context.Context {
	parent, _ := r.Meta["traceparent"].(string)
	state, _ := r.Meta["tracestate"].(string)
	if parent != "" {
		return adapt.WithTrace(ctx, adapt.TraceContext{Parent: parent, State: state, IsOfMCP: true, IsOfCall: true})
	}
	return adapt.WithTrace(ctx, adapt.TraceContext{Parent: r.Header.Get("Traceparent"), State: r.Header.Get("Tracestate"), IsOfMCP: true})
}
