package tools

import (
	"context"
	"time"

	"github.com/airgen/airgen/airgenrt"
)

const _ = airgenrt.IfUndefinedRunGoGenerate_25bd0dd0

// A Call is the checked arguments of one tool. It is always a pointer to one of this package's Args types.
type Call interface {
	ToolName() string
	NeedsApproval() bool
	Validate() error
	MarshalJSON() ([]byte, error)

	airgenDecode(*airgenrt.Decoder)
	airgenEncode(*airgenrt.Encoder)
}

// Opt is a value that may be absent or null. Get returns it and whether one came; Or returns it or a fallback.
//
//	Value T    // the default, if there is one, when the key is absent
//	Set   bool // the key was there
//	Null  bool // and it was null
type Opt[T any] = airgenrt.Opt[T]

// Some returns an Opt that is set to v.
func Some[T any](v T) Opt[T] { return airgenrt.Some(v) }

// Error is a refusal: the handler did not run. Its Response method gives the text to send to the model.
//
//	Tool   string
//	Issues []Issue
type Error = airgenrt.Error

// An Issue is one fault of a call:
//
//	Path string // JSON Pointer to the value, or to the missing or unknown key
//	Code string // the keyword that failed, or a code such as syntax or truncated
//	Hint string // one sentence for the model
//	Try  string // JSON text that would pass at Path, or ""
type Issue = airgenrt.Issue

// ResultError says that a handler ran and returned a result that breaks its output schema. It has the fields of
// [Error], but is no refusal.
type ResultError = airgenrt.ResultError

// DateTime is an RFC 3339 timestamp as it was written.
type DateTime string

// DateTimeOf spells the instant t, with its offset from UTC and any fraction of a second.
func DateTimeOf(t time.Time) DateTime { return DateTime(airgenrt.FormatDateTime(t)) }

// Time returns the instant, or the zero time when t is not valid.
func (t DateTime) Time() time.Time { return airgenrt.ParseDateTime(string(t)) }

// Date is a calendar date such as 2026-01-31.
type Date string

// DateOf returns the day of t in its own location.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// Time returns the start of the day in UTC, or the zero time when d is not valid.
func (d Date) Time() time.Time { return airgenrt.ParseDate(string(d)) }

// A Tool is a definition as the model is shown it. What the definition lacks is empty.
//
//	Name, Title, Description  string
//	InputSchema, OutputSchema json.RawMessage
//	Annotations, Meta, Icons  json.RawMessage // as MCP defines them
type Tool airgenrt.Tool

// Tools returns a fresh copy of each definition, sorted by name.
func Tools() []Tool { return airgenrt.Tools[Tool](airgenCatalog.Tools()) }

// Decode checks and decodes a call to the named tool. Any error is an [*Error]. It approves nothing: see [Guard].
func Decode[T ~string | ~[]byte](tool string, raw T) (Call, error) {
	var d airgenrt.Decoder
	airgenrt.Open(&d, raw)
	if call := airgenRead(tool, &d); call != nil && d.Close() {
		return call, nil
	}
	return nil, airgenCatalog.Explain(tool, &d)
}

// Dispatch runs the method of h that c is for. It approves nothing: see [Guard]. Its error is never an [*Error].
func Dispatch(ctx context.Context, h Handler, c Call) (any, error) {
	return (&Guard{Handler: h}).airgenPipeline().Dispatch(ctx, c)
}

// The methods Validate and UnmarshalJSON of each type pass these a pointer to their value. They are kept out of
// line, so that there is one copy of each.

//go:noinline
func airgenValidate(s airgenrt.Subject, v any, decode func(*airgenrt.Decoder)) error {
	return s.Validate(func(e *airgenrt.Encoder) { airgenEncode(v, e) }, decode)
}

//go:noinline
func airgenUnmarshal(s airgenrt.Subject, v any, raw []byte) error {
	return s.Unmarshal(raw, func() { airgenZero(v) }, v.(interface{ airgenDecode(*airgenrt.Decoder) }).airgenDecode)
}
