package airgenrt

import (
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

// appendShown appends the value n without white space or needless escapes, and with its secrets redacted. An invalid
// call also loses what may be a misplaced secret. A valid one has none, and its approver must see all the rest.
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
	for child := t.firstChild(n); child >= 0; child = t.nextSibling(child) {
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
