package airgenrt

import (
	"fmt"
	"io"
	"log/slog"
	"runtime"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// Redacted is the JSON of a value without its secrets.
type Redacted string

// Redact returns the value that encode writes, without its secrets. pointers are where values of its type stand in
// one of s; "*" is any item or any other key.
func (s Subject) Redact(encode func(*Encoder), pointers ...string) Redacted {
	text := encodeWith(forLog, encode)
	for _, pointer := range pointers {
		text = s.contract.Table.Schema(s.name).RedactAt(pointer, text)
	}
	if text == "" || pointers == nil {
		return `"` + check.Redacted + `"`
	}
	return Redacted(text)
}

// Format implements [fmt.Formatter], alike for every verb.
func (r Redacted) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, string(r)) }

// LogValue implements [log/slog.LogValuer].
func (r Redacted) LogValue() slog.Value {
	t, _ := tree.Parse(string(r))
	return logValue(t, 0)
}

// logValue makes a group of an object. Arrays stay JSON, since log/slog has no kind for them.
func logValue(t *tree.Tree, n int32) slog.Value {
	switch t.Types(n) {
	case Object:
		var attrs []slog.Attr
		for member := t.FirstChild(n); member >= 0; member = t.NextSibling(member) {
			attrs = append(attrs, slog.Attr{Key: t.Key(member), Value: logValue(t, member)})
		}
		return slog.GroupValue(attrs...)
	case String:
		return slog.StringValue(t.Text(n))
	case Boolean:
		return slog.BoolValue(t.Literal(n) == "true")
	case Integer | Number:
		if whole, err := strconv.ParseInt(t.Literal(n), 10, 64); err == nil {
			return slog.Int64Value(whole)
		}
		if f, err := strconv.ParseFloat(t.Literal(n), 64); err == nil {
			return slog.Float64Value(f)
		}
	}
	return slog.StringValue(t.Literal(n))
}

// IsLogging reports whether package log/slog is among the callers. Its JSON handler does not ask the items of a slice
// or a map for their LogValue: it marshals them, and nothing else tells MarshalJSON that its text is for a log.
func IsLogging() bool {
	var callers [32]uintptr
	for skip, n := 0, len(callers); n == len(callers); skip += n {
		n = runtime.Callers(skip, callers[:])
		for _, pc := range callers[:n] {
			if strings.HasPrefix(runtime.FuncForPC(pc-1).Name(), "log/slog.") {
				return true
			}
		}
	}
	return false
}
