package adapt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/airgen/airgen/airgenrt"
)

// Events is a stream of any SDK.
type Events[E any] interface {
	Next() bool
	Current() E
	Err() error
	Close() error
}

// ErrBrokenOff is the error of a stream that ended before its turn did.
var ErrBrokenOff = fmt.Errorf("the stream ended before the model's turn did: %w", io.ErrUnexpectedEOF)

// A Watch follows the calls of one turn while the model writes them. It runs none.
type Watch struct {
	Settings  Settings
	StopEarly bool
	OnText    func(id, tool, path, text string)

	refused, mustFinish bool
}

// Follow passes each event to add, and to see unless that is nil, until the stream ends or w stops. It closes the
// stream, which ends the request.
func Follow[E any](w *Watch, events Events[E], add func(*E) error, see func(E)) error {
	defer events.Close()
	for !w.Stopped() && events.Next() {
		event := events.Current()
		if see != nil {
			see(event)
		}
		if err := add(&event); err != nil {
			return err
		}
	}
	return events.Err()
}

// Stopped reports whether the turn is to end early, because no ending could make one of its calls pass.
func (w *Watch) Stopped() bool { return w.StopEarly && w.refused && !w.mustFinish }

// MustFinish keeps the turn from ending early. It is for a turn in which the provider does work of its own, which
// would be lost or done twice.
func (w *Watch) MustFinish() { w.mustFinish = true }

// A Streamed call is one that is being written. Its name must be whole before its first piece.
type Streamed struct {
	Call

	stream  *airgenrt.Stream // nil unless the call is being checked
	refusal *airgenrt.Error
}

// Write adds a piece to the arguments of c.
func (w *Watch) Write(ctx context.Context, c *Streamed, piece string) {
	if piece == "" {
		return
	}
	from := len(c.Arguments)
	c.Arguments = append(c.Arguments, piece...)
	if from == 0 && (w.StopEarly || w.OnText != nil) && !w.Settings.isForFallback(c.Call) {
		c.stream = w.open(ctx, c.Call)
	}
	if c.stream == nil {
		return
	}
	if _, err := c.stream.Write(c.Arguments[from:]); err != nil {
		c.stream = nil
		w.refused = errors.As(err, &c.refusal) || w.refused
	}
}

func (w *Watch) open(ctx context.Context, call Call) *airgenrt.Stream {
	request := w.Settings.request(call)
	request.WillRun = true
	stream := w.Settings.Pipeline.Stream(airgenrt.WithCallID(ctx, call.ID), request)
	if w.OnText != nil {
		stream.OnText = func(path, text string) { w.OnText(call.ID, call.Tool, path, text) }
	}
	return stream
}

// Abandoned returns the call of a turn that was stopped. No such call runs, even a whole one, since the provider
// never said how the turn would have ended.
func (c *Streamed) Abandoned() Call {
	call := c.Call
	call.Issues = discarded("the reply was stopped because another of its calls was refused, so this one did not run; send it again")
	if c.refusal != nil {
		call.Issues, call.refusal = c.refusal.Issues, c.refusal
	}
	return call
}

// Echo returns the arguments for the conversation's history, where providers take only an object. Other text stands
// within one, so that the model sees what it wrote.
func (c *Streamed) Echo() string {
	text := bytes.Trim(c.Arguments, whitespace)
	switch {
	case len(text) == 0 || string(text) == "null":
		return "{}"
	case text[0] == '{' && json.Valid(text):
		return string(text)
	}
	quoted, _ := encode(string(text)) // a string always encodes
	return `{"INVALID_JSON":` + quoted + "}"
}
