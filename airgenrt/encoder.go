package airgenrt

import (
	"errors"
	"strconv"
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/explain"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// An Encoder writes one JSON text. It checks only that the value can be written; the schema is the decoder's job.
//
// A nil Encoder writes nothing. [Encoder.Opt] returns one for a member that is null, so that generated code needs no
// branch, and [Encoder.Key] after a problem, which ends a walk round a cycle.
type Encoder struct {
	buf     []byte // a comma follows each value, until its container is closed
	depth   int
	problem *unencodable
	flags   encoderFlags

	aside     *Encoder // takes the Value of an Opt that is not set
	unset     unsetValue
	isNonZero bool // it has written what no zero value has, though its text may not tell

	trial      Decoder // reads the text back, for Validate
	trialChunk []byte
}

type encoderFlags uint8

const (
	terse     encoderFlags = 1 << iota // floats get their shortest spelling, rather than the usual one
	forResult                          // the handler has run, so what can be mended is
	forLog                             // the Value of an Opt that is not set is no problem
	exact                              // a user's type must be read back as the value that it has
	withUnset                          // all that a handler could see is written, to tell whether it changes
	isAside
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

// ForResult returns e, set to write a result.
func (e *Encoder) ForResult() *Encoder {
	e.flags |= forResult
	return e
}

func (e *Encoder) release() {
	if cap(e.buf) <= maxKeptBuffer {
		e.reset(0)
		encoders.Put(e)
	}
}

func (e *Encoder) reset(flags encoderFlags) {
	e.buf, e.depth, e.flags, e.unset.isPending, e.isNonZero = e.buf[:0], 0, flags, false, false
	if e.problem != nil {
		e.problem = nil
	}
}

// written returns the text, which is good until e is released. Only then is e.problem known.
//
//go:noinline
func (e *Encoder) written() []byte {
	e.settleUnset()
	return e.buf[:max(len(e.buf)-len(","), 0)]
}

// Finish returns a copy of the text, and releases e.
func (e *Encoder) Finish() (text []byte, err error) {
	if written := e.written(); e.problem != nil {
		err = errors.New("cannot marshal " + e.problem.issue(explain.Part).Hint)
	} else {
		text = make([]byte, len(written)) // which the compiler does not clear, since a copy follows
		copy(text, written)
	}
	e.release()
	return text, err
}

// encodeWith returns a value's text for the runtime's own use. What JSON cannot hold is no error there.
func encodeWith(flags encoderFlags, encode func(*Encoder)) string {
	e := BorrowEncoder()
	defer e.release()
	e.flags = flags
	encode(e)
	return string(e.written())
}

// Snapshot returns two texts that change whenever the value that encode writes does: one with what is set, and one with
// the Value of every Opt.
func Snapshot(encode func(*Encoder)) (given, whole string) {
	return encodeWith(forLog, encode), encodeWith(withUnset, encode)
}

// unencodable is a Go value that JSON cannot hold.
type unencodable struct {
	code, what string
	path       tree.Path
}

func (u *unencodable) issue(role explain.Role) Issue {
	return Issue{Path: u.path.Pointer(), Code: u.code, Hint: role.Place(u.path) + ": " + u.what}
}

// fail records a problem with the value that is about to be written, unless there has been one.
func (e *Encoder) fail(code, what string) {
	if e != nil && e.problem == nil {
		e.problem = &unencodable{code, what, pathAfter(string(e.buf))}
	}
}

// pathAfter returns the path of the value that follows the start of a JSON text. Finding it only after a problem
// spares every other value the bookkeeping.
func pathAfter(start string) (p tree.Path) {
	for i := 0; i < len(start); i++ {
		switch last := len(p) - 1; start[i] {
		case '{':
			p = append(p, tree.KeyStep(""))
		case '[':
			p = append(p, tree.Step{})
		case '}', ']':
			p = p[:last]
		case ',':
			p[last].Index += mem.OneIf(p[last].Index >= 0)
		case '"':
			word, end := tree.WordAt(start, i)
			if mem.ByteAt(start, end) == ':' {
				p[last].Key = word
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
	if e.depth > tree.MaxDepth {
		e.fail("maxDepth", "nested more than "+strconv.Itoa(tree.MaxDepth)+" levels deep")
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

// OrNull returns the Encoder for a value, or else writes null in its place.
func (e *Encoder) OrNull(null bool) *Encoder {
	if null && e != nil {
		e.buf = append(e.buf, "null,"...)
		return nil
	}
	return e
}
