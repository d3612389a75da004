package airgenrt

import (
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// An Opt that is not Set is left out. A Value that somebody gave it would be lost in silence, so a second Encoder
// writes that aside, and it must turn out zero or the default.

// An unsetValue is the latest Opt whose Value was written aside.
type unsetValue struct {
	isPending     bool
	at            int // the length of the text before it
	key, fallback string
}

// Opt is Key for the fields of an [Opt]. It writes a null itself.
//
//go:noinline
func (e *Encoder) Opt(key string, set, null bool) *Encoder {
	if set && e != nil { // the usual case is spared a call
		e.isNonZero = true
		return e.Key(key).OrNull(null)
	}
	return e.Defaulted(key, "null", set, null)
}

// Nullable is Opt for a required property, or with no key for an item. Where that cannot be left out, the zero Opt is null.
func (e *Encoder) Nullable(key string, set, null bool) *Encoder {
	value := e.Opt(key, set, null)
	if e != nil && !set && e.flags&withUnset == 0 && (key == "" || e.flags&forResult != 0) {
		e.Key(key).OrNull(true)
	}
	return value
}

// Defaulted is Opt for a property that has a default, given as JSON. That is "" where a user's type may respell it.
func (e *Encoder) Defaulted(key, fallback string, set, null bool) *Encoder {
	switch {
	case e == nil:
		return nil
	case set || e.flags&withUnset != 0:
		e.isNonZero = true
		return e.Key(key).OrNull(set && null)
	case fallback == "" || e.flags&forLog != 0 || e.problem != nil:
		return nil
	}
	if e.aside == nil {
		e.aside = new(Encoder)
	}
	e.settleUnset()
	e.unset = unsetValue{true, len(e.buf), key, fallback}
	e.aside.reset(isAside)
	e.aside.depth = e.depth // which ends a walk round a cycle
	return e.aside
}

// settleUnset judges the Value that was last written aside.
func (e *Encoder) settleUnset() {
	if !e.unset.isPending {
		return
	}
	e.unset.isPending = false
	text := mem.AsString(e.aside.written())
	if e.aside.problem == nil && (!e.aside.isNonZero && isZero(text) || isSameJSON(text, e.unset.fallback)) {
		return
	}
	before := string(e.buf[:e.unset.at])
	if strings.HasSuffix(before, "}") || strings.HasSuffix(before, "]") { // Close has written that over a comma
		before = before[:len(before)-1] + ","
	}
	if e.problem == nil {
		e.problem = &unencodable{"required", "its Value is filled in, but Set is false; assign Some(value)", pathAfter(before + e.unset.key)}
	}
}

// isZero reports whether a JSON text has no scalar but "", 0, false, null and tags.
func isZero(text string) bool {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == ' ':
			i = tree.ScalarEnd(text, tree.ScalarEnd(text, i+1)+len(":"))
		case c == '"' && text[i+1] == '"':
			i++
		case c == '"':
			if i = tree.ScalarEnd(text, i); mem.ByteAt(text, i) != ':' {
				return false
			}
		case c == 't' || '1' <= c && c <= '9':
			return false
		}
	}
	return true
}

func isSameJSON(a, b string) bool {
	if a == b {
		return true
	}
	first, _ := tree.Parse(a)
	second, _ := tree.Parse(b)
	return first != nil && second != nil && tree.Equal(first, 0, second, 0)
}
