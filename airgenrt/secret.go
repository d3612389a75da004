package airgenrt

import (
	"log/slog"
	"slices"
	"strconv"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// redacted stands in for a secret.
const redacted = "[redacted]"

// hides reports whether a value of the given type may not be shown. A scalar where an object with a secret belongs
// may be that object, inside a string.
func (p position) hides(types Types) bool {
	return p.secret || p.mayBeSecret || p.holdsSecret && types&(String|Number) != 0
}

// hidesKeys reports whether the keys are part of a secret, as those of a map are.
func (p position) hidesKeys() bool { return (p.secret || p.mayBeSecret) && len(p.keys) == 0 }

func (t *tree) hasSecrets() bool { return t.root.place != nil && t.root.hides(AnyType) }

func (t *tree) hides(n int32) bool { return t.hasSecrets() && t.position(n).hides(t.types(n)) }

// mayHoldSecret reports whether n may not be shown with all that is within it.
func (t *tree) mayHoldSecret(n int32) bool { return t.hasSecrets() && t.position(n).hides(AnyType) }

// hidesKey reports whether the key of the member n may not be shown.
func (t *tree) hidesKey(n int32) bool {
	parent := t.nodes[n].parent
	return t.hasSecrets() && t.is(parent, Object) && t.position(parent).hidesKeys()
}

// appendShown appends the value n without white space or needless escapes, and with its secrets redacted. In a valid
// call nothing is misplaced, and whoever approves it must see all that is no secret.
func (t *tree) appendShown(dst []byte, n int32, isValid bool) []byte {
	switch {
	case t.hides(n) && (!isValid || t.position(n).secret):
		return jsonstr.AppendQuoted(dst, redacted)
	case t.is(n, String):
		return jsonstr.AppendQuoted(dst, t.text(n))
	case !t.is(n, Array|Object):
		return append(dst, t.literal(n)...)
	}
	dst = append(dst, t.src[t.nodes[n].start])
	for child := range t.children(n) {
		if child > n+1 {
			dst = append(dst, ',')
		}
		if t.is(n, Object) {
			dst = append(jsonstr.AppendQuoted(dst, t.key(child)), ':')
		}
		dst = t.appendShown(dst, child, isValid)
	}
	return append(dst, t.src[t.nodes[n].end-1])
}

// redact returns a text that stands at p without its secrets, or "" if it is not JSON.
func redact(text string, p position, isValid bool) string {
	t, broken := parse(text)
	if broken != nil {
		return ""
	}
	t.root = p
	return mem.AsString(t.appendShown(nil, 0, isValid))
}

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
		for member := range t.children(n) {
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
