package adapt

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
)

// A progress is how far a call got before it failed.
type progress int

const (
	didNotRun progress = iota
	mayHaveRun
	didRun
)

// An explained error is one that Fail made, in any copy of the runtime.
type explained interface {
	error
	ForModel() string
}

// failure tells the program of a failed call, and words it for the model.
func failure[T any](ctx context.Context, s Settings, tool string, reached progress, err error) Outcome[T] {
	message, effect := s.report(ctx, tool, err), ""
	isRepeatable := s.Forms[tool].IsRepeatable && s.Pipeline.Has(tool)
	var reason explained
	switch {
	case errors.As(err, &reason):
		message = reason.ForModel()
	case reached == didNotRun:
		effect = "The call did not run, so it changed nothing."
	case reached == didRun:
		message = cmp.Or(message, "The tool ran, but its result cannot be shown.")
		if !isRepeatable {
			effect = "The call ran. Do not repeat it."
		}
	case !isRepeatable:
		effect = "The call may have run, in whole or in part. Check before you repeat one that changes anything."
	}
	text := `{"status":"failed","error":` + quote(cmp.Or(message, "The tool failed."))
	if effect != "" {
		text += `,"effect":` + quote(effect)
	}
	return Outcome[T]{Text: text + "}", IsJSON: true, IsError: true, Err: err}
}

// report tells the program of a failure, and returns what the model may read of it. Without OnFailure the model reads
// nothing, since an error may hold an address, a path or a secret.
func (s Settings) report(ctx context.Context, tool string, err error) (shown string) {
	if s.OnFailure != nil {
		defer func() { // it may run on a goroutine of the adapter or the SDK, where a panic would end the program
			if value := recover(); value != nil {
				slog.ErrorContext(ctx, "OnFailure panicked", "tool", tool, "error", err, "panic", value, "stack", string(debug.Stack()))
			}
		}()
		return s.OnFailure(ctx, tool, err)
	}
	// A panic has been logged, and a bare Fail is an answer like any other.
	if _, isAnswer := err.(explained); !isAnswer && !errors.As(err, new(panicked)) { //nolint:errorlint // a wrapper says more
		slog.ErrorContext(ctx, "tool failed", "tool", tool, "error", err)
	}
	return ""
}
