package airgenadapt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// A Call is a model's call as an SDK delivers it.
type Call struct {
	Tool      string
	Arguments []byte
	Issues    []tools.Issue // faults that the decoder cannot see in Arguments
}

// CutOff is the fault of a call whose arguments may be incomplete, however whole they look.
func CutOff() []tools.Issue {
	return []tools.Issue{{
		Code: "truncated",
		Hint: "the reply ended before this call was complete, so it did not run; send it again, shorter if you can",
	}}
}

// An Outcome is what to tell the model. T is the SDK's own type for that.
type Outcome[T any] struct {
	Own     *T // a copy of the handler's result, when that is a T; the other fields are then unset
	Text    string
	IsJSON  bool
	IsError bool // the call was refused, or its handler failed
}

// Object returns the text of a successful call if it is a JSON object, or else nil.
func (o Outcome[T]) Object() json.RawMessage {
	if o.IsError || !o.IsJSON || !strings.HasPrefix(o.Text, "{") {
		return nil
	}
	return json.RawMessage(o.Text)
}

// Run passes a call through the guard to its handler.
func Run[T any](ctx context.Context, s Settings, call Call) Outcome[T] {
	if s.Guard == nil || s.Guard.Handler == nil {
		return failure[T](ctx, s, call.Tool, errors.New("the adapter needs a Guard with a Handler"))
	}
	if err := ctx.Err(); err != nil {
		return failure[T](ctx, s, call.Tool, err)
	}
	decoded, err := s.decode(ctx, call)
	if refusal, ok := errors.AsType[*tools.Error](err); ok {
		return Outcome[T]{Text: refusal.Response(), IsJSON: true, IsError: true}
	}
	if err != nil {
		return failure[T](ctx, s, call.Tool, err)
	}
	result, err := tools.Dispatch(ctx, s.Guard.Handler, decoded)
	if err != nil {
		return failure[T](ctx, s, call.Tool, err)
	}
	if s.Unwrap != nil {
		result = s.Unwrap(result)
	}
	outcome, err := success[T](result)
	if err != nil {
		return failure[T](ctx, s, call.Tool, unsendable{err})
	}
	return outcome
}

func (s Settings) decode(ctx context.Context, call Call) (tools.Call, error) {
	var refusal *tools.Error
	switch {
	case !s.offers(call.Tool):
		hidden := func(name string) bool { return !s.offers(name) }
		refusal = airgenrt.UnknownTool(call.Tool, slices.DeleteFunc(slices.Sorted(maps.Keys(s.Forms)), hidden))
	case len(call.Issues) > 0:
		refusal = &tools.Error{Tool: call.Tool, Issues: call.Issues}
	default:
		if text := bytes.Trim(call.Arguments, " \t\r\n"); len(text) == 0 || string(text) == "null" {
			call.Arguments = []byte("{}")
		}
		return s.Guard.Decode(ctx, call.Tool, call.Arguments)
	}
	s.Reject(ctx, refusal)
	return nil, refusal
}

// Reject tells the guard's hook of a refusal that the guard did not make.
func (s Settings) Reject(ctx context.Context, refusal *tools.Error) {
	if s.Guard != nil && s.Guard.OnReject != nil {
		s.Guard.OnReject(ctx, refusal)
	}
}

func success[T any](result any) (Outcome[T], error) {
	if own, ok := result.(*T); ok && own != nil {
		result = *own
	}
	switch result := result.(type) {
	case string:
		return Outcome[T]{Text: result}, nil
	case T:
		return Outcome[T]{Own: &result}, nil
	}
	text, err := encode(result)
	return Outcome[T]{Text: text, IsJSON: true}, err
}

func encode(v any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return strings.TrimSuffix(text.String(), "\n"), err
}

// unsendable marks a result that has no JSON form.
type unsendable struct{ error }

func (u unsendable) Unwrap() error { return u.error }

// failure keeps err from the model unless OnFailure shows it: it may hold an address, a path or a secret.
func failure[T any](ctx context.Context, s Settings, tool string, err error) Outcome[T] {
	message := "The tool failed."
	_, isInvalid := errors.AsType[*tools.ResultError](err)
	if _, isUnsendable := errors.AsType[unsendable](err); isInvalid || isUnsendable {
		message = "The tool ran, but its result cannot be shown. Do not repeat the call."
	}
	if s.OnFailure == nil {
		slog.ErrorContext(ctx, "tool failed", "tool", tool, "error", err)
	} else if shown := s.OnFailure(ctx, tool, err); shown != "" {
		message = shown
	}
	quoted, _ := encode(message) // a string always encodes
	return Outcome[T]{Text: `{"status":"failed","error":` + quoted + "}", IsJSON: true, IsError: true}
}
