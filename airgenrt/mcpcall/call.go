// Package mcpcall holds what the two MCP adapters share: asking the client's user, and the rules of each revision.
// It reads the SDKs' values through their JSON form, so that an adapter builds with old and new versions alike.
package mcpcall

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/adapt"
)

// A Request is a tools/call as an SDK delivers it.
type Request struct {
	Call   adapt.Call
	Params any            // the SDK's own value
	Meta   map[string]any // its _meta

	// Who is calling, as far as the SDK knows. The first that is set counts.
	Token                  any // with a UserID
	Authorization, Session string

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
	Own        *T // the whole result, when set
	Text       string
	IsError    bool
	Structured any
}

// Answer runs a call. With options, a call that needs approval is put to the client's user.
func Answer[T any](ctx context.Context, s adapt.Settings, options *AskOptions, r Request) Reply[T] {
	var question *T
	if options != nil {
		r.Call = options.prepare(ctx, r, &question)
	}
	outcome := adapt.Run[T](ctx, s, r.Call)
	if question != nil {
		return Reply[T]{Own: question}
	}
	reply := Reply[T]{Own: outcome.Own, Text: outcome.Text, IsError: outcome.IsError}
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

// A noApproval says, in words for the model, why a call has no approval.
type noApproval string

const (
	errCannotAsk      noApproval = "this call needs the user's approval, and this client cannot ask for it; do not send it again, but tell the user"
	errDeclined       noApproval = "the user did not approve this call; do not send it again unless they ask for it"
	errTooLate        noApproval = "the user did not answer in time; send the call again only if it is still wanted"
	errForeignState   noApproval = "the approval that came with this call was not given for it; send the call again, and the user will be asked"
	errAnsweredBefore noApproval = "this question was answered before, and the call may have run then; do not send it again, but tell the user"
	errUnrecorded     noApproval = "the server could not record the user's answer; send the call again later if it is still wanted"
)

func (n noApproval) Error() string { return string(n) }

func (n noApproval) issues() []airgenrt.Issue {
	return []airgenrt.Issue{{Code: "approval", Hint: string(n)}}
}

// questionID is the key of the question among a result's inputRequests, and of its answer.
const questionID = "airgen_approval"

// prepare returns the call with a way to ask, or with what came of having asked. A result that asks goes to question.
func (o AskOptions) prepare(ctx context.Context, r Request, question any) adapt.Call {
	call := r.Call
	if !r.isStateless() {
		call.Ask = func(ctx context.Context, q airgenrt.Question) error { return o.askNow(ctx, r, q) }
		return call
	}
	boundTo := func() []byte { return binding(o.caller(ctx, r), call.Tool, call.Arguments) }
	var retry struct {
		RequestState   string
		InputResponses map[string]json.RawMessage
	}
	if convert(r.Params, &retry) != nil || !strings.HasPrefix(retry.RequestState, statePrefix) {
		call.Ask = func(_ context.Context, q airgenrt.Question) error {
			if !showsForms(r.Meta[capabilitiesKey]) {
				return errCannotAsk
			}
			return o.askInResult(q, boundTo(), question)
		}
		return call
	}

	// A no uses up the question too, so that it cannot be followed by a yes.
	ticket, err := o.redeem(ctx, retry.RequestState, boundTo)
	if err == nil && !isYes(retry.InputResponses[questionID]) {
		err = errDeclined
	}
	reason := errUnrecorded
	switch {
	case err == nil:
		call.Ticket = &ticket
		return call
	case !errors.As(err, &reason):
		slog.ErrorContext(ctx, "an answer could not be recorded, so its call did not run", "tool", call.Tool, "error", err)
	}
	call.Issues = reason.issues()
	return call
}

func (o AskOptions) caller(ctx context.Context, r Request) string {
	var token struct{ UserID string }
	switch {
	case o.Caller != nil:
		return o.Caller(ctx)
	case convert(r.Token, &token) == nil && token.UserID != "":
		return "user " + token.UserID
	case r.Authorization != "":
		return "authorization " + r.Authorization
	}
	return "session " + r.Session
}

// askNow sends the client a request, and waits for the answer.
func (o AskOptions) askNow(ctx context.Context, r Request, q airgenrt.Question) error {
	if !showsForms(r.Capabilities) {
		return errCannotAsk
	}
	ctx, cancel := context.WithTimeout(ctx, o.timeout())
	defer cancel()
	answer, err := r.Elicit(ctx, questionFor(q))
	switch {
	case ctx.Err() != nil:
		return errTooLate
	case err != nil:
		return fmt.Errorf("asking the client's user: %w", err)
	case !isYes(answer):
		return errDeclined
	}
	return nil
}

// askInResult fills in a result that makes the client ask, and then call again with the answer and the state.
func (o AskOptions) askInResult(q airgenrt.Question, boundTo []byte, result any) error {
	sealed, err := o.seal(q.Ticket, boundTo)
	if err != nil {
		return err
	}
	type object = map[string]any
	asked := questionFor(q)
	params := object{"mode": "form", "message": asked.Message, "requestedSchema": asked.Schema}
	err = convert(object{
		"resultType":    "input_required",
		"inputRequests": object{questionID: object{"method": "elicitation/create", "params": params}},
		"requestState":  sealed,
		"content":       []any{},
	}, result)
	if err != nil {
		return err
	}
	return airgenrt.ErrPending
}
