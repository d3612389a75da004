package adapt

import (
	"context"
	"encoding/json"
	"maps"

	"github.com/airgen/airgen/airgenrt"
)

// A Call is a model's call as an SDK delivers it.
type Call struct {
	ID, Tool  string
	Namespace string // or toolset
	Arguments []byte
	Issues    []airgenrt.Issue // faults that the decoder cannot see in Arguments

	// These are passed on in the [airgenrt.Request].
	Ask    func(context.Context, airgenrt.Question) error
	Ticket *airgenrt.Ticket

	refusal *airgenrt.Error // from which Issues come, if a stream refused the call
}

// Decoded returns a call whose arguments an SDK has already decoded, with each number as a float64.
func Decoded(tool string, arguments any) Call {
	text, err := json.Marshal(arguments)
	if err != nil {
		return Call{Tool: tool, Issues: NotJSON()}
	}
	return Call{Tool: tool, Arguments: text, Issues: airgenrt.RoundedIntegers(arguments)}
}

// Reencoded returns a call whose text an SDK may have written from decoded arguments.
func Reencoded(tool string, text []byte) Call {
	var arguments any
	_ = json.Unmarshal(text, &arguments) // the guard words what is wrong with broken text
	return Call{Tool: tool, Arguments: text, Issues: airgenrt.RoundedIntegers(arguments)}
}

// NotJSON is the fault of arguments that the guard cannot be shown.
func NotJSON() []airgenrt.Issue {
	return []airgenrt.Issue{{Code: "syntax", Hint: "the arguments are not JSON; send one JSON object"}}
}

// CutOff is the fault of a call whose arguments may be incomplete, however whole they look.
func CutOff() []airgenrt.Issue {
	return []airgenrt.Issue{{
		Code: "truncated",
		Hint: "the reply ended before this call was complete, so it did not run; send it again, shorter if you can",
	}}
}

// Fields reads into a T the JSON that an SDK's value came from, or that it would have if it was built in Go.
// An adapter thus sees keys that an old version of the SDK has no field for.
func Fields[T any](v interface{ RawJSON() string }) T {
	text := []byte(v.RawJSON())
	if len(text) == 0 {
		text, _ = json.Marshal(v)
	}
	var fields T
	_ = json.Unmarshal(text, &fields) // what does not fit is left out
	return fields
}

// With returns a copy of an SDK's extra fields with one more. The original may be a handler's, and shared.
func With(fields map[string]any, key string, value any) map[string]any {
	more := map[string]any{}
	maps.Copy(more, fields)
	more[key] = value
	return more
}
