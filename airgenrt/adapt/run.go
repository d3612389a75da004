package adapt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"

	"github.com/airgen/airgen/airgenrt"
)

// ErrUnknownTool is what a fallback returns for a name that it does not know either.
var ErrUnknownTool = errors.New("unknown tool")

// RunAll runs the calls of one turn, s.Parallel at a time, and returns their outcomes in the calls' order.
func RunAll[T any](ctx context.Context, s Settings, calls []Call) []Outcome[T] {
	outcomes := make([]Outcome[T], len(calls))
	if s.Parallel <= 1 || len(calls) <= 1 {
		for i, call := range calls {
			outcomes[i] = Run[T](ctx, s, call)
		}
		return outcomes
	}
	var running sync.WaitGroup
	slots := make(chan struct{}, min(s.Parallel, len(calls)))
	for i, call := range calls {
		slots <- struct{}{}
		running.Add(1)
		go func(s Settings) {
			defer running.Done()
			defer func() { <-slots }()
			outcomes[i] = Run[T](ctx, s, call)
		}(s)
	}
	running.Wait()
	return outcomes
}

// Run passes a call through the guard to its handler, or else to the fallback. A panic is that call's failure.
func Run[T any](ctx context.Context, s Settings, call Call) Outcome[T] {
	if call.ID != "" {
		ctx = airgenrt.WithCallID(ctx, call.ID)
	}
	outcome, effect := attempt[T](ctx, s, call)
	if outcome.Err != nil && !outcome.IsError {
		return failure[T](s.report(ctx, call.Tool, outcome.Err), effect, outcome.Err)
	}
	return outcome
}

// attempt returns the outcome of a result or a refusal. For a failure it sets only Err, and says how far the call got.
func attempt[T any](ctx context.Context, s Settings, call Call) (outcome Outcome[T], reached effect) {
	reached = mayHaveRun
	defer func() {
		if value := recover(); value != nil {
			slog.ErrorContext(ctx, "tool panicked", "tool", call.Tool, "panic", value, "stack", string(debug.Stack()))
			outcome = Outcome[T]{Err: panicked{value}}
		}
	}()
	done := s.dispatch(ctx, call)
	if done.Err == nil {
		reached = didRun // for a panic in the result's MarshalJSON
		return success[T](s, done), reached
	}
	var refused refusal
	switch {
	case errors.As(done.Err, new(*airgenrt.ResultError)) && done.Ran:
		reached = didRun
	case done.Ran:
	case errors.As(done.Err, &refused):
		return Outcome[T]{Text: refused.Response(), IsJSON: true, IsError: true, Err: done.Err}, didNotRun
	default:
		reached = didNotRun
	}
	return Outcome[T]{Err: done.Err}, reached
}

// A refusal is an [*airgenrt.Error], or that of another copy of the runtime.
type refusal interface {
	error
	Response() string
}

type panicked struct{ value any }

func (p panicked) Error() string { return fmt.Sprint("panic: ", p.value) }

func (s Settings) dispatch(ctx context.Context, call Call) airgenrt.Outcome {
	if text := bytes.Trim(call.Arguments, whitespace); len(text) == 0 || string(text) == "null" {
		call.Arguments = []byte("{}")
	}
	if s.isForFallback(call) {
		if done := s.fallBack(ctx, call); !errors.Is(done.Err, ErrUnknownTool) {
			return done
		}
	}
	done := s.Pipeline.Run(ctx, s.request(call))
	if call.refusal != nil && errors.As(done.Err, new(*airgenrt.Error)) {
		done.Err = call.refusal // which also lists the unknown keys
	}
	return done
}

func (s Settings) request(call Call) airgenrt.Request {
	return airgenrt.Request{
		Tool: s.nameOf(call), Arguments: call.Arguments, Offer: s.Offer, NullIsAbsent: s.NullIsAbsent,
		Issues: call.Issues, Ask: call.Ask, Ticket: call.Ticket,
	}
}

// nameOf qualifies the name of a call in another namespace. No provider with namespaces takes a dot in a tool's name,
// so the result is none of ours.
func (s Settings) nameOf(call Call) string {
	if call.Namespace == s.Namespace {
		return call.Tool
	}
	return call.Namespace + "." + call.Tool
}

// isForFallback is false for a tool that Offer hides: that stays refused.
func (s Settings) isForFallback(call Call) bool {
	return s.Fallback != nil && call.Ticket == nil && !s.Pipeline.Has(s.nameOf(call))
}

func (s Settings) fallBack(ctx context.Context, call Call) airgenrt.Outcome {
	name := s.nameOf(call)
	if len(call.Issues) == 0 && !json.Valid(call.Arguments) {
		call.Issues = NotJSON()
	}
	if len(call.Issues) > 0 {
		return airgenrt.Outcome{Err: &airgenrt.Error{Tool: name, Issues: call.Issues}}
	}
	if err := ctx.Err(); err != nil {
		return airgenrt.Outcome{Err: err}
	}
	result, err := s.Fallback(ctx, name, call.Arguments)
	_, isRefusal := err.(refusal) //nolint:errorlint // a refusal that was wrapped may have come after some work
	return airgenrt.Outcome{Result: result, Err: err, Ran: !isRefusal}
}

// report tells the program of a failure, and returns what the model may read of it. Without OnFailure the model reads
// nothing, since an error may hold an address, a path or a secret.
func (s Settings) report(ctx context.Context, tool string, err error) (shown string) {
	if s.OnFailure != nil {
		return s.OnFailure(ctx, tool, err)
	}
	if !errors.As(err, new(panicked)) { // which has been logged
		slog.ErrorContext(ctx, "tool failed", "tool", tool, "error", err)
	}
	return ""
}
