package airgenrt

import (
	"context"
	"strings"
)

// A Stream watches a call while the model writes it, and refuses it once no ending could make it pass. It hands out
// no call: give Bytes to the Guard at the end. It is not safe for concurrent use.
type Stream struct {
	// OnText gets the next piece of the string at a JSON Pointer, unescaped and in valid UTF-8. It is a preview: the
	// call may yet be refused. It never gets a secret.
	OnText func(path, text string)

	text      strings.Builder
	cursor    cursor
	reading   *reading
	nextCheck int   // the size of text at which it is decoded again
	isInGrace bool  // the last check found a fault, and waited for graceBytes
	err       error // what the next Write returns
	reject    func(error)
}

// The text is decoded again whenever it has grown by nearly an eighth, which keeps the total work linear. If a value
// that is still being written has a fault, the refusal waits for graceBytes more, so that its hint can quote the value.
const (
	leastCheckGap = 32
	graceBytes    = 28
)

// Stream watches the arguments of a request as they are written.
func (p *Pipeline) Stream(ctx context.Context, r Request) *Stream {
	if p.guard == nil {
		return &Stream{err: errNoGuard}
	}
	opts := p.options()
	s := &Stream{nextCheck: leastCheckGap, err: p.verifyRestrict(opts.Restrict), reject: func(err error) {
		opts := p.options() // a stream may outlast them
		_ = opts.reject(ctx, err)
	}}
	if r.WillRun {
		s.reject = func(error) {}
	}
	if s.err == nil {
		var refusal *Error
		if s.reading, refusal = p.reading(&opts, &r, opts.leniencyFor(&r), new(Call)); refusal != nil {
			s.err = refusal
		}
	}
	return s
}

// Write takes the next piece of the call, cut anywhere. It returns an [*Error] once the call is hopeless, and from
// then on takes no more.
func (s *Stream) Write(piece []byte) (int, error) {
	if s.reject == nil && s.err != nil {
		return 0, s.err
	}
	s.text.Write(piece)
	if s.err == nil {
		s.err = s.watch(s.text.String())
	}
	if reject := s.reject; s.err != nil && reject != nil {
		s.reject = nil
		reject(s.err)
	}
	return len(piece), s.err
}

// Bytes returns a copy of all that was written.
func (s *Stream) Bytes() []byte { return []byte(s.text.String()) }

func (s *Stream) watch(text string) error {
	r := s.reading
	if r == nil {
		return errNoGuard
	}
	if len(text) > r.MaxBytes {
		return r.refusal(tooLarge(len(text), r.MaxBytes))
	}
	s.cursor.advance(text, r, s.OnText)
	if len(text) < s.nextCheck {
		return nil
	}
	refusal, isUnfinished := r.judgePrefix(text, &s.cursor)
	switch {
	case refusal == nil:
		s.nextCheck, s.isInGrace = len(text)+max(leastCheckGap, len(text)/8-graceBytes), false
	case isUnfinished && !s.isInGrace:
		s.nextCheck, s.isInGrace = len(text)+graceBytes, true
	default:
		return refusal
	}
	return nil
}
