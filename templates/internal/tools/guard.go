package tools

import (
	"context"

	"github.com/airgen/airgen/airgenrt"
)

// A Guard stands between a model and its handlers. Its zero options are the strictest. It is safe for concurrent use
// while its fields are left alone. [airgenrt.Guard] describes each:
//
//	Handler  Handler
//	Funcs    Funcs                  // a function that is set runs instead of Handler's method
//	Restrict map[string]Restriction // by tool name
//
//	StripUnknown bool     // drop unknown keys instead of refusing them
//	IgnoreKeys   []string // root keys that a client injects
//	NullIsAbsent bool     // null for an optional property counts as absent
//	Respell      bool     // apply every Try
//
//	Check   func(context.Context, Call) []Issue // rules of your own
//	Require func(context.Context, Call) bool    // more calls need approval
//	Approve func(context.Context, Call) error   // without it, a call that needs approval is refused
//	Around  func(ctx context.Context, call Call, next func(context.Context) (any, error)) (any, error)
//
//	OnReject           func(context.Context, *Error)
//	OnStrip, OnRespell func(ctx context.Context, tool string, paths []string)
type Guard airgenrt.Guard[Handler, Funcs, Call]

func (g *Guard) airgenPipeline() airgenrt.Guarded[Handler, Funcs, Call] {
	return registry.With((*airgenrt.Guard[Handler, Funcs, Call])(g))
}

// Tools returns what g offers, restricted. It fails when Restrict names a tool or a place that there is not.
func (g *Guard) Tools() ([]Tool, error) { return airgenrt.Tools[Tool](g.airgenPipeline().Tools()) }

// Decode returns the call if it is valid and, where it must be, approved. A refusal is an [*Error].
func (g *Guard) Decode(ctx context.Context, tool string, raw []byte) (Call, error) {
	p := g.airgenPipeline()
	if p.IsPlain() { // then a valid call needs only its first pass; any other starts again below
		var d airgenrt.Decoder
		d.Start(airgenrt.TextOf(raw), p.Leniency())
		if call := readCall(tool, &d); d.Close() && !call.NeedsApproval() {
			return call, nil
		}
	}
	return p.Decode(ctx, tool, raw)
}

// Call is [Guard.Decode], then the handler, then the check of its result.
func (g *Guard) Call(ctx context.Context, tool string, raw []byte) (any, error) {
	outcome := g.airgenPipeline().Run(ctx, airgenrt.Request{Tool: tool, Arguments: raw})
	return outcome.Result, outcome.Err
}

// Resume is the yes to a parked call: it takes every step but approval. Running it only once is the store's job.
func (g *Guard) Resume(ctx context.Context, t Ticket) (any, error) {
	outcome := g.airgenPipeline().Run(ctx, airgenrt.Request{Ticket: &t})
	return outcome.Result, outcome.Err
}

// Stream watches the arguments of a call to tool while the model writes them.
func (g *Guard) Stream(ctx context.Context, tool string) *Stream {
	return g.airgenPipeline().Stream(ctx, airgenrt.Request{Tool: tool})
}

// Stream is an io.Writer whose Write returns an [*Error] once no ending could make the call pass. It runs nothing:
// give its Bytes to [Guard.Call].
//
//	OnText func(path, text string) // the next piece of the string at that JSON Pointer; a preview
type Stream = airgenrt.Stream

// Restriction narrows one tool. In a JSON Pointer, "*" stands for any item.
//
//	Values map[string][]string // by JSON Pointer into the call, the only strings allowed there
//	Hide   []string            // JSON Pointers of optional properties that are neither shown nor taken
type Restriction = airgenrt.Restriction

// ErrPending is the answer of Guard.Approve when somebody has been asked, and will answer later.
var ErrPending = airgenrt.ErrPending

// Decline is the answer no of Guard.Approve, with a reason that the model reads.
func Decline(reason string) error { return airgenrt.Decline(reason) }

// Ticket is a call that waits for approval. It is plain data, for encoding/json, and holds the call's secrets.
type Ticket = airgenrt.Ticket

// Park returns the ticket of a valid call, with the call id that ctx carries.
func Park(ctx context.Context, call Call) (Ticket, error) { return registry.Park(ctx, call) }

// WithCallID returns a context that carries the provider's id of a call. Adapters set it.
func WithCallID(ctx context.Context, id string) context.Context { return airgenrt.WithCallID(ctx, id) }

// CallID returns the id that ctx carries, or "".
func CallID(ctx context.Context) string { return airgenrt.CallID(ctx) }

// AirgenPipeline is how the adapters beside this package reach a Guard. It is no API for other code.
func AirgenPipeline(g *Guard) airgenrt.Pipeline { return g.airgenPipeline() }
