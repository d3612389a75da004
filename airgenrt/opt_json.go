package airgenrt

import (
	"encoding/json"
	"fmt"
	"log/slog"
)

// Outside a generated struct an Opt is its value, or null. The compiler writes wrappers of every method for every
// T, so these stay out of line, and their helpers are functions.

// IsZero lets the tag omitzero leave out an Opt that is not set.
func (o Opt[T]) IsZero() bool { return !o.Set }

// MarshalJSON implements [encoding/json.Marshaler].
//
//go:noinline
func (o Opt[T]) MarshalJSON() ([]byte, error) {
	var zero T
	return json.Marshal(shownOpt(o.Value, zero, o.Set, o.Null))
}

// LogValue implements [log/slog.LogValuer].
//
//go:noinline
func (o Opt[T]) LogValue() slog.Value {
	var zero T
	return slog.AnyValue(shownOpt(o.Value, zero, o.Set, o.Null))
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
//
//go:noinline
func (o *Opt[T]) UnmarshalJSON(raw []byte) error {
	*o = Opt[T]{}
	return unmarshalOpt(raw, &o.Value, &o.Set, &o.Null)
}

// shownOpt returns the value, which may be a default, or nil when there is none.
//
//go:noinline
func shownOpt(value, zero any, set, null bool) any {
	if null || !set && isSame(value, zero) {
		return nil
	}
	return value
}

//go:noinline
func unmarshalOpt(raw []byte, value any, set, null *bool) error {
	*set, *null = true, string(raw) == "null"
	if *null {
		return nil
	}
	return json.Unmarshal(raw, value)
}

// isSame reports whether two values of one type are known to hold the same.
//
//go:noinline
func isSame(a, b any) bool { return contents(a) == contents(b) }

// contents spells all that v holds, up to pointers. Package fmt calls no method of an unexported field.
func contents(v any) string { return fmt.Sprintf("%#v", struct{ v any }{v}) }
