package airgenrt

import (
	"bytes"
	"errors"
	"strconv"
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// An Encoder writes one JSON text. It checks only that the value can be written; the schema is the decoder's job.
//
// A nil Encoder writes nothing. [Encoder.Opt] returns one for a member that is absent or null, so that generated
// code needs no branch, and [Encoder.Key] after a problem, which ends a walk round a cycle.
type Encoder struct {
	buf     []byte // a comma follows each value, until its container is closed
	depth   int
	problem *unencodable
	absent  absentFields
	terse   bool // floats get their shortest spelling, rather than the usual one

	checker Decoder // reads the text back, for Validate
}

// absentFields says which fields that are not set an Encoder writes all the same.
type absentFields uint8

const (
	asGiven      absentFields = iota // none
	withDefaults                     // those that have a default
	withUnset                        // all
)

// Encoders are reused for their buffers, so that a text takes one allocation of its own size.
var encoders = sync.Pool{New: func() any { return new(Encoder) }}

// maxKeptBuffer is enough for a string of the default size cap, with its room for escapes.
const maxKeptBuffer = 4 << 20

// BorrowEncoder returns an empty Encoder, which the caller must release or finish.
//
//go:noinline
func BorrowEncoder() *Encoder {
	return encoders.Get().(*Encoder)
}

func (e *Encoder) release() {
	if cap(e.buf) <= maxKeptBuffer {
		e.buf, e.depth, e.problem, e.absent, e.terse = e.buf[:0], 0, nil, asGiven, false
		encoders.Put(e)
	}
}

// written returns the text, which is good until e is released.
//
//go:noinline
func (e *Encoder) written() []byte { return bytes.TrimSuffix(e.buf, []byte(",")) }

// Finish returns a copy of the text, and releases e.
func (e *Encoder) Finish() (text []byte, err error) {
	if e.problem != nil {
		err = errors.New("cannot marshal " + e.problem.issue().Hint)
	} else {
		written := e.written()
		text = make([]byte, len(written)) // which the compiler does not clear, since a copy follows
		copy(text, written)
	}
	e.release()
	return text, err
}

// encodeAs returns a value's text for the Guard's own use. What JSON cannot hold is no error there.
func encodeAs(absent absentFields, encode func(*Encoder)) string {
	e := BorrowEncoder()
	defer e.release()
	e.absent = absent
	encode(e)
	return string(e.written())
}

// unencodable is a Go value that JSON cannot hold.
type unencodable struct {
	code, what string
	path       path
}

func (u *unencodable) issue() Issue {
	return Issue{Path: u.path.pointer(), Code: u.code, Hint: u.path.place() + ": " + u.what}
}

// fail records a problem with the value that is about to be written, unless there has been one.
func (e *Encoder) fail(code, what string) {
	if e != nil && e.problem == nil {
		e.problem = &unencodable{code, what, pathAfter(string(e.buf))}
	}
}

// pathAfter returns the path of the value that follows the start of a JSON text. Finding it only after a problem
// spares every other value the bookkeeping.
func pathAfter(start string) (p path) {
	for i := 0; i < len(start); i++ {
		switch last := len(p) - 1; start[i] {
		case '{':
			p = append(p, keyStep(""))
		case '[':
			p = append(p, step{index: 0})
		case '}', ']':
			p = p[:last]
		case ',':
			p[last].index += mem.OneIf(p[last].index >= 0)
		case '"':
			word, end := wordAt(start, i)
			if mem.ByteAt(start, end) == ':' {
				p[last].key = word
			}
			i = max(i, end-1)
		}
	}
	return p
}

// Open starts an object or an array.
func (e *Encoder) Open(bracket byte) {
	if e == nil {
		return
	}
	e.depth++
	if e.depth > maxDepth {
		e.fail("maxDepth", "nested more than "+strconv.Itoa(maxDepth)+" levels deep")
	}
	e.buf = append(e.buf, bracket)
}

// Close ends an object or an array.
//
//go:noinline
func (e *Encoder) Close(bracket byte) {
	if e == nil {
		return
	}
	e.depth--
	e.buf = e.buf[:len(e.buf)-mem.OneIf(e.buf[len(e.buf)-1] == ',')]
	e.buf = append(e.buf, bracket, ',')
}

// Key starts a member, and returns the Encoder for its value. The key comes as JSON, with its colon.
//
//go:noinline
func (e *Encoder) Key(key string) *Encoder {
	if e == nil || e.problem != nil {
		return nil
	}
	at, last := len(e.buf), len(key)-4
	if uint(last) > 12 || cap(e.buf)-at < len(key) {
		e.buf = append(e.buf, key...)
		return e
	}
	// Four pieces of four bytes, which may overlap, cost less than a call to copy.
	e.buf = e.buf[:at+len(key)]
	to, step := e.buf[at:], mem.ThirdOf(last)
	mem.Copy32(to, key, 0)
	mem.Copy32(to, key, step)
	mem.Copy32(to, key, last-step)
	mem.Copy32(to, key, last)
	return e
}

// Tag writes a whole member that never varies, which comes as JSON.
//
//go:noinline
func (e *Encoder) Tag(member string) {
	if e != nil && e.problem == nil {
		e.literal(member)
	}
}

// Opt is Key for the fields of an [Opt]. It writes a null itself.
func (e *Encoder) Opt(key string, set, null bool) *Encoder {
	if e == nil || !set && e.absent != withUnset {
		return nil
	}
	return e.Key(key).OrNull(set && null)
}

// Defaulted is Opt for a property that has a default.
func (e *Encoder) Defaulted(key string, set, null bool) *Encoder {
	if e != nil && !set && e.absent == withDefaults {
		return e.Key(key)
	}
	return e.Opt(key, set, null)
}

// OrNull returns the Encoder for a value, or else writes null in its place.
func (e *Encoder) OrNull(null bool) *Encoder {
	if null && e != nil {
		e.buf = append(e.buf, "null,"...)
		return nil
	}
	return e
}

// anyKey is Key for a key that is known only at run time.
func (e *Encoder) anyKey(key string) *Encoder {
	if e.problem != nil {
		return nil
	}
	text, valid := jsonstr.AppendChecked(e.buf, key)
	if !valid {
		e.failKey("syntax", "invalid UTF-8", keyStep(key))
		return nil
	}
	e.buf = append(text, ':') //nolint:gocritic // text extends e.buf
	return e
}

// failKey is fail between the members of an object. The problem lies at the object, or at the given step below it.
func (e *Encoder) failKey(code, what string, below ...step) {
	if e.problem == nil {
		e.fail(code, what)
		e.problem.path = append(e.problem.path[:len(e.problem.path)-1], below...)
	}
}

// NoVariant reports a union whose Kind names none of its variants.
func (e *Encoder) NoVariant(kind string) {
	// Under the other modes, it is the zero value of a field that is not set.
	if e = e.OrNull(e != nil && e.absent != asGiven); e != nil {
		e.fail("type", "the kind "+excerpt(kind)+" is none of the union's")
	}
}
