package mcpcall

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/airgenrt/guard"
)

// A noApproval says, in words for the model, why a call has no approval.
type noApproval string

const (
	errCannotAsk      noApproval = "this call needs the user's approval, and this client cannot ask for it; do not send it again, but tell the user"
	errDeclined       noApproval = "the user did not approve this call; do not send it again unless they ask for it"
	errUnticked       noApproval = "the user accepted the form without ticking its box, which is neither a yes nor a no; ask whether they want this call, and if so send it again and tell them to tick the box"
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
func (a *Asking) prepare(ctx context.Context, r Request, question *object) adapt.Call {
	call := r.Call
	if !r.isStateless() {
		call.Ask = func(ctx context.Context, q guard.Question) error { return a.askNow(ctx, r, q) }
		return call
	}
	retry := adapt.Convert[struct {
		RequestState   string
		InputResponses map[string]json.RawMessage
	}](r.Params)
	answer := retry.InputResponses[questionID]
	if !strings.HasPrefix(retry.RequestState, statePrefix) || answer == nil || string(answer) == "null" {
		call.Ask = func(_ context.Context, q guard.Question) error {
			if !showsForms(r.Meta[capabilitiesKey]) {
				return errCannotAsk
			}
			sealed, err := a.seal(q.Ticket, a.caller(ctx, r), r.Call)
			if err != nil {
				return err
			}
			*question = inputRequired(questionFor(q), sealed)
			return guard.ErrPending
		}
		return call
	}

	// A no uses up the question too, so that it cannot be followed by a yes.
	ticket, err := a.redeem(ctx, retry.RequestState, r)
	err = cmp.Or(err, verdictOf(answer))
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

func (a *Asking) caller(ctx context.Context, r Request) string {
	switch token := adapt.Convert[struct{ UserID string }](r.Token); {
	case a.Caller != nil:
		return a.Caller(ctx)
	case token.UserID != "":
		return "user " + token.UserID
	case r.Header.Get("Authorization") != "":
		return "authorization " + r.Header.Get("Authorization")
	}
	return "session " + r.Session
}

// askNow sends the client a request, and waits for the answer.
func (a *Asking) askNow(ctx context.Context, r Request, q guard.Question) error {
	if !showsForms(r.Capabilities) {
		return errCannotAsk
	}
	ctx, cancel := context.WithTimeout(ctx, a.timeout())
	defer cancel()
	answer, err := r.Elicit(ctx, questionFor(q))
	switch {
	case ctx.Err() != nil:
		return errTooLate
	case err != nil:
		return fmt.Errorf("asking the client's user: %w", err)
	}
	return verdictOf(answer)
}

type object = map[string]any

// inputRequired returns a result that makes the client ask, and then call again with the answer and the state.
func inputRequired(q Question, sealedState string) object {
	params := object{"mode": "form", "message": q.Message, "requestedSchema": q.Schema}
	return object{
		"resultType":    "input_required",
		"inputRequests": object{questionID: object{"method": "elicitation/create", "params": params}},
		"requestState":  sealedState,
		"content":       []any{},
	}
}
