package airgenrt

import "log/slog"

// LogValue lets a value that holds a secret redact it.
func (o Opt[T]) LogValue() slog.Value { return optLogValue(o.Value, o.Set, o.Null) }

// optLogValue is kept out of line, since LogValue is compiled for each T.
//
//go:noinline
func optLogValue(value any, set, null bool) slog.Value {
	if _, redacts := value.(slog.LogValuer); redacts {
		return slog.AnyValue(value)
	}
	return slog.AnyValue(struct {
		Value     any
		Set, Null bool
	}{value, set, null})
}
