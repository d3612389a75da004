package airgenrt

import (
	"log/slog"
	"slices"
	"strconv"
)

// LogValue gives log/slog the value that encode writes, with its secrets redacted. pointers are where values of its
// type stand in a call; "*" is any item or any other key.
func (c *Contract) LogValue(encode func(*Encoder), pointers ...string) slog.Value {
	text := encodeAs(asGiven, encode)
	for _, pointer := range pointers {
		at, _ := c.root().follow(pointerTokens(pointer))
		text = redact(text, at, true)
	}
	t, broken := parse(text)
	if broken != nil {
		return slog.StringValue(redacted)
	}
	return t.logValue(0)
}

// logValue makes a group of an object. Arrays stay JSON, since log/slog has no kind for them.
func (t *tree) logValue(n int32) slog.Value {
	switch t.types(n) {
	case Object:
		var attrs []slog.Attr
		for member := t.firstChild(n); member >= 0; member = t.nextSibling(member) {
			attrs = append(attrs, slog.Attr{Key: t.key(member), Value: t.logValue(member)})
		}
		return slog.GroupValue(slices.Clip(attrs)...)
	case String:
		return slog.StringValue(t.text(n))
	case Boolean:
		return slog.BoolValue(t.literal(n) == "true")
	case Integer | Number:
		if whole, err := strconv.ParseInt(t.literal(n), 10, 64); err == nil {
			return slog.Int64Value(whole)
		}
		if f, err := strconv.ParseFloat(t.literal(n), 64); err == nil {
			return slog.Float64Value(f)
		}
	}
	return slog.StringValue(t.literal(n))
}
