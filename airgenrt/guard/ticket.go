package guard

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/internal/explain"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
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
	c := r.Catalog.Contract(call.ToolName())
	if asked, _ := ctx.Value(askedKey{}).(*askedCall); asked != nil && asked.call == call {
		now := r.snapshot(call)
		if now == asked.before {
			text, err := asked.text()
			if err != nil {
				return Ticket{}, err
			}
			return ticketOf(ctx, c, []byte(text)), nil
		}
		if text := asked.editedText(now); text != nil && asked.pipeline.Passes(c.Name, text) {
			return ticketOf(ctx, c, text), nil
		}
	}
	// Calling call.Validate would link that method of every type into each program with a Guard.
	text, err := c.Call().Text(func(e *airgenrt.Encoder) { r.Encode(call, e) }, func(d *airgenrt.Decoder) { r.Read(c.Name, d) })
	if err != nil {
		return Ticket{}, err
	}
	return ticketOf(ctx, c, text), nil
}

func ticketOf(ctx context.Context, c *airgenrt.Contract, arguments []byte) Ticket {
	return Ticket{Version: ticketVersion, Tool: c.Name, CallID: CallID(ctx), Arguments: arguments, Definition: c.Digest}
}

// isNil reports whether call is nil, or holds a nil pointer. Without reflect, only calling a method tells the second.
func isNil(call Call) (is bool) {
	defer func() { is = recover() != nil }()
	call.ToolName()
	return false
}

// maxTicketGrowth is how much a store may have inflated a call: encoding/json writes < as six bytes.
const maxTicketGrowth = 8

// redeem checks that the ticket of a request still means what was approved.
func (p *Pipeline) redeem(r *Request) error {
	t, c := r.Ticket, p.tools.Catalog.Contract(r.Tool)
	switch size := len(t.Arguments); {
	case t.Version != ticketVersion:
		return errors.New("the ticket has the version " + strconv.Itoa(t.Version) + ", which this release of airgen does not know")
	case size == 0:
		return errors.New("the ticket has no arguments")
	case c == nil || !p.offers(r, r.Tool): // refused as any call to it is
	case t.Definition != c.Digest:
		return explain.Stale(c.Name)
	case size > c.MaxBytes && size/maxTicketGrowth <= c.MaxBytes:
		r.Arguments = []byte(compact(string(t.Arguments)))
	}
	return nil
}

// compact returns a JSON text without white space or needless escapes, and any other text as it is.
func compact(text string) string {
	if t, broken := tree.Parse(text); broken == nil {
		return mem.AsString(tree.Printer{}.Append(nil, t, 0))
	}
	return text
}
