package airgenrt

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// An Encoder writes one JSON text. It checks only that the value can be written; the schema is the decoder's job.
type Encoder struct {
	buf     []byte
	depth   int
	problem *unencodable
	absent  absentFields
	terse   bool // floats get their shortest spelling, rather than the usual one
}

// absentFields says which fields that are not set an Encoder writes all the same.
type absentFields uint8

const (
	asGiven      absentFields = iota // none
	withDefaults                     // those that have a default
	withUnset                        // all
)

// encodeAs returns a value's text for the Guard's own use. What JSON cannot hold is no error there.
func encodeAs(absent absentFields, encode func(*Encoder)) string {
	e := Encoder{absent: absent}
	encode(&e)
	return mem.AsString(e.buf)
}

// unencodable is a Go value that JSON cannot hold.
type unencodable struct {
	code, what string
	path       path // innermost step first
}

func (u *unencodable) issue() Issue {
	p := slices.Clone(u.path)
	slices.Reverse(p)
	return Issue{Path: p.pointer(), Code: u.code, Hint: p.place() + ": " + u.what}
}

// Marshal returns the text that encode writes.
func Marshal(encode func(*Encoder)) ([]byte, error) {
	e := Encoder{buf: make([]byte, 0, 128)}
	if encode(&e); e.problem != nil {
		return nil, errors.New("cannot marshal " + e.problem.issue().Hint)
	}
	return e.buf, nil
}

func (e *Encoder) fail(code, what string) {
	if e.problem == nil {
		e.problem = &unencodable{code: code, what: what}
	}
}

// Open starts an object.
func (e *Encoder) Open() { e.open('{') }

// Close ends an object.
func (e *Encoder) Close() { e.close('}') }

func (e *Encoder) open(bracket byte) {
	if e.depth++; e.depth > maxDepth {
		e.fail("maxDepth", "nested more than "+strconv.Itoa(maxDepth)+" levels deep")
	}
	e.buf = append(e.buf, bracket)
}

// close overwrites the comma that follows each item or member.
func (e *Encoder) close(bracket byte) {
	e.depth--
	if last := len(e.buf) - 1; e.buf[last] == ',' {
		e.buf = e.buf[:last]
	}
	e.buf = append(e.buf, bracket)
}

// element writes an item or a member. After a problem it does nothing, which also ends a walk round a cycle.
func element[T any](e *Encoder, at step, v T, put func(T, *Encoder)) {
	if e.problem != nil {
		return
	}
	if at.index < 0 {
		PutText(at.key, e)
		e.buf = append(e.buf, ':')
	}
	put(v, e)
	e.buf = append(e.buf, ',')
	if e.problem != nil {
		e.problem.path = append(e.problem.path, at)
	}
}

// Field writes a member.
func Field[T any](e *Encoder, key string, v T, put func(T, *Encoder)) {
	element(e, keyStep(key), v, put)
}

// OptField writes a member if it is set.
func OptField[T any](e *Encoder, key string, v Opt[T], put func(T, *Encoder)) {
	if v.Set || e.absent == withUnset {
		Field(e, key, Opt[T]{Value: v.Value, Set: true, Null: v.Set && v.Null}, PutOpt(put))
	}
}

// DefaultField is OptField for a property that has a default.
func DefaultField[T any](e *Encoder, key string, v Opt[T], put func(T, *Encoder)) {
	if !v.Set && e.absent == withDefaults {
		v = Some(v.Value)
	}
	OptField(e, key, v, put)
}

// ExtraFields writes the members of m in order. None may stand in for one of keys.
func ExtraFields[T any](e *Encoder, keys *Keys, m map[string]T, put func(T, *Encoder)) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		if keys.indexOf(key) >= 0 {
			e.fail("duplicateKey", "the extra key "+excerpt(key)+" has a field of its own")
		}
		Field(e, key, m[key], put)
	}
}

// NoVariant reports a union whose Kind names none of its variants.
func (e *Encoder) NoVariant(kind string) {
	if e.absent != asGiven { // the zero value of a field that is not set
		e.buf = append(e.buf, "null"...)
		return
	}
	e.fail("type", "the kind "+excerpt(kind)+" is none of the union's")
}

// PutText writes a string.
func PutText[T ~string](v T, e *Encoder) {
	if !utf8.ValidString(string(v)) {
		e.fail("syntax", "invalid UTF-8")
	}
	e.buf = jsonstr.AppendQuoted(e.buf, string(v))
}

// PutInt writes an integer.
func PutInt[T ~int64](v T, e *Encoder) { e.buf = strconv.AppendInt(e.buf, int64(v), 10) }

// PutFloat writes a number.
func PutFloat[T ~float64](v T, e *Encoder) {
	if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
		e.fail("range", "expected a finite number")
	}
	if e.terse {
		e.buf = append(e.buf, jsonnum.TerseFloat(float64(v))...)
	} else {
		e.buf = jsonnum.AppendFloat(e.buf, float64(v))
	}
}

// PutBool writes a boolean.
func PutBool(v bool, e *Encoder) { e.buf = strconv.AppendBool(e.buf, v) }

// PutRaw writes one JSON value as it is, or null for an empty one.
func PutRaw(v json.RawMessage, e *Encoder) {
	if len(v) == 0 {
		v = json.RawMessage("null")
	}
	if _, broken := parse(mem.AsString(v)); broken != nil {
		e.fail("syntax", "the raw value is not JSON")
	}
	e.buf = append(e.buf, v...)
}

// PutOpt returns the writer of a value that may be null.
func PutOpt[T any](put func(T, *Encoder)) func(Opt[T], *Encoder) {
	return func(v Opt[T], e *Encoder) {
		if v.Set && !v.Null {
			put(v.Value, e)
		} else {
			PutRaw(nil, e)
		}
	}
}

// PutPtr returns the writer of a pointer.
func PutPtr[T any](put func(T, *Encoder)) func(*T, *Encoder) {
	return func(v *T, e *Encoder) {
		if v != nil {
			put(*v, e)
		} else {
			PutRaw(nil, e)
		}
	}
}

// PutList returns the writer of an array.
func PutList[T any](put func(T, *Encoder)) func([]T, *Encoder) {
	return func(items []T, e *Encoder) {
		e.open('[')
		for i, item := range items {
			element(e, step{index: i}, item, put)
		}
		e.close(']')
	}
}

// PutMap returns the writer of an object whose values are all alike.
func PutMap[T any](put func(T, *Encoder)) func(map[string]T, *Encoder) {
	return func(m map[string]T, e *Encoder) {
		e.Open()
		ExtraFields(e, noKeys, m, put)
		e.Close()
	}
}

var noKeys = NewKeys()
