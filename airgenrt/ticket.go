package airgenrt

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
)

// A Ticket is a call that waits for approval. It is plain data, for encoding/json and a store of your own, and holds
// the call's secrets.
type Ticket struct {
	Version    int             `json:"version"`
	Tool       string          `json:"tool"`
	CallID     string          `json:"call_id"`
	Arguments  json.RawMessage `json:"arguments"`
	Definition string          `json:"definition"` // a digest of the tool's schema, defaults and targets
}

const ticketVersion = 1

// Park returns the ticket of a valid call.
func (r *Registry) Park(ctx context.Context, call Call) (Ticket, error) {
	if isNil(call) {
		return Ticket{}, errNoCall
	}
	// Calling call.Validate would link that method of every type into each program with a Guard.
	c := r.contract(call.ToolName())
	arguments, refusal := c.validText(func(e *Encoder) { r.Encode(call, e) }, func(d *Decoder) { r.Read(c.Name, d) })
	if refusal != nil {
		return Ticket{}, refusal
	}
	return Ticket{Version: ticketVersion, Tool: c.Name, CallID: CallID(ctx), Arguments: arguments, Definition: c.Digest}, nil
}

// isNil reports whether call is nil, or holds a nil pointer. Without reflect, only calling a method tells the second.
func isNil(call Call) (is bool) {
	defer func() { is = recover() != nil }()
	call.ToolName()
	return false
}

// maxTicketGrowth is how much a store may have inflated a call: encoding/json writes < as six bytes.
const maxTicketGrowth = 8

// redeem returns the arguments of a request's ticket, if that still means what was approved.
func (p *Pipeline) redeem(r *Request) (Text, error) {
	t, c := r.Ticket, p.tools.contract(r.Tool)
	switch size := len(t.Arguments); {
	case t.Version != ticketVersion:
		return Text{}, errors.New("the ticket has the version " + strconv.Itoa(t.Version) + ", which this release of airgen does not know")
	case size == 0:
		return Text{}, errors.New("the ticket has no arguments")
	case c == nil || !p.offers(r, r.Tool): // refused as any call to it is
	case t.Definition != c.Digest:
		return Text{}, stale(c.Name)
	case size > c.MaxBytes && size/maxTicketGrowth <= c.MaxBytes:
		if compact := redact(string(t.Arguments), position{place: nowhere}, true); compact != "" {
			return Text{text: compact}, nil
		}
	}
	return TextOf(t.Arguments), nil
}

func (p *Pipeline) question(ctx context.Context, call Call) (Question, error) {
	ticket, err := p.tools.Park(ctx, call)
	return Question{ticket, redact(p.encode(withDefaults, call), p.tools.contract(call.ToolName()).root(), true)}, err
}
