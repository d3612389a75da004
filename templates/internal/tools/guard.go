package tools

import (
	"context"

	"github.com/airgen/airgen/airgenrt"
	airgenguard "github.com/airgen/airgen/airgenrt/guard"
)

// A Guard stands between a model and its handlers. Its zero options are the strictest. It is safe for concurrent use
// while its fields are left alone. They may change between calls, but a hook must not change them.
type Guard struct {
	Handler Handler
	// Funcs has a function for each tool, which if set runs instead of Handler's method. With some set and no
	// Handler, the other tools do not exist.
	Funcs Funcs
	// Restrict narrows tools, by name. If it names a tool or a place that there is not, no call runs.
	Restrict map[string]Restriction

	// StripUnknown drops unknown keys instead of refusing them. A key that some branch of the schema declares, or
	// that a hint would correct, is still refused.
	StripUnknown bool
	// IgnoreKeys are root keys that a client injects. They are dropped silently, unless the tool declares them.
	IgnoreKeys []string
	// NullIsAbsent takes null for an optional property that cannot be null, or for the whole call, as absent.
	NullIsAbsent bool
	// Respell applies every Try, for clients that quote numbers. The result must pass in full.
	Respell bool

	// Check sees each valid call, before anybody is asked. Its issues make an ordinary refusal.
	Check func(context.Context, Call) []Issue
	// Require makes a call need approval. It cannot waive one.
	Require func(context.Context, Call) bool
	// Approve is asked about each valid call that needs approval, and agrees by returning nil. Its error is not
	// shown to the model, unless Decline made it. Without it, such calls are refused. Alone of the hooks it may edit
	// the call, which is then checked again.
	Approve func(context.Context, Call) error
	// Around wraps the handler, for spans, deadlines and audit logs.
	Around func(ctx context.Context, call Call, next func(context.Context) (any, error)) (any, error)

	// OnReject sees each refusal.
	OnReject func(context.Context, *Error)
	// OnStrip sees the JSON Pointers of the keys that StripUnknown dropped. Without it, log/slog gets a warning.
	OnStrip func(ctx context.Context, tool string, paths []string)
	// OnRespell sees the JSON Pointers of the values that Respell changed. Without it, log/slog gets a warning.
	OnRespell func(ctx context.Context, tool string, paths []string)

	airgenState airgenguard.State
}

// Tools returns what g offers, restricted. It fails when Restrict names a tool or a place that there is not.
func (g *Guard) Tools() ([]Tool, error) { return airgenguard.Tools[Tool](g.airgenPipeline()) }

// Decode returns the call if it is valid and, where it must be, approved. A refusal is an [*Error].
func (g *Guard) Decode(ctx context.Context, tool string, raw []byte) (call Call, _ error) {
	if g.Restrict == nil {
		call = g.airgenFirstPass(tool, raw, false, nil)
	}
	if call != nil && g.Check == nil && g.Require == nil && !call.NeedsApproval() && (g.Handler != nil || airgenguard.AllNil(&g.Funcs)) {
		return call, nil // no later step of the pipeline is set
	}
	admitted, err := g.airgenPipeline().Admit(ctx, tool, raw, call, g.Restrict == nil)
	call, _ = admitted.(Call)
	return call, err
}

// Call is [Guard.Decode], then the handler, then the check of its result.
func (g *Guard) Call(ctx context.Context, tool string, raw []byte) (any, error) {
	return g.airgenPipeline().Call(ctx, &airgenguard.Request{Tool: tool, Arguments: raw})
}

// Resume is the yes to a parked call: it takes every step but approval. Running it only once is the store's job.
func (g *Guard) Resume(ctx context.Context, t Ticket) (any, error) {
	return g.airgenPipeline().Call(ctx, &airgenguard.Request{Ticket: &t})
}

// Stream watches the arguments of a call to tool while the model writes them.
func (g *Guard) Stream(ctx context.Context, tool string) *Stream {
	return g.airgenPipeline().Stream(ctx, airgenguard.Request{Tool: tool})
}

// Stream is an io.Writer whose Write returns an [*Error] once no ending could make the call pass. It runs nothing:
// give its Bytes to [Guard.Call].
//
//	OnText func(path, text string) // the next piece of the string at that JSON Pointer; a preview
type Stream = airgenguard.Stream

// Restriction narrows one tool. In a JSON Pointer, "*" stands for any item.
//
//	Values  map[string][]string // by JSON Pointer into the call, the only strings allowed there
//	Hide    []string            // JSON Pointers of optional properties that are neither shown nor taken
//	Require []string            // JSON Pointers of optional properties that a call must have
type Restriction = airgenguard.Restriction

// ErrPending is the answer of Guard.Approve when somebody has been asked, and will answer later.
var ErrPending = airgenguard.ErrPending

// Decline is the answer no of Guard.Approve, with a reason that the model reads.
func Decline(reason string) error { return airgenguard.Decline(reason) }

// Ticket is a call that waits for approval. It is plain data, for encoding/json, and holds the call's secrets.
type Ticket = airgenguard.Ticket

// Park returns the ticket of a valid call, with the call id that ctx carries.
func Park(ctx context.Context, call Call) (Ticket, error) { return airgenRegistry.Park(ctx, call) }

// WithCallID returns a context that carries the provider's id of a call. Adapters set it.
func WithCallID(ctx context.Context, id string) context.Context {
	return airgenguard.WithCallID(ctx, id)
}

// CallID returns the id that ctx carries, or "".
func CallID(ctx context.Context) string { return airgenguard.CallID(ctx) }

// Fail is a handler's error whose message the model reads. It reads nothing of any other error.
func Fail(message string) error { return airgenrt.Fail(message) }

// Attach sends an image, audio or a file beside a handler's result. A call that fails sends none.
func Attach(ctx context.Context, mimeType string, data []byte) { airgenrt.Attach(ctx, mimeType, data) }

// Attachment is what a handler gave to Attach, in the fields MIMEType and Data.
type Attachment = airgenrt.Attachment

// CollectAttachments returns a context for one [Guard.Call], or for a handler under test, and a function that
// returns what was attached under it. Adapters do this themselves.
func CollectAttachments(ctx context.Context) (_ context.Context, attached func() []Attachment) {
	return airgenrt.CollectAttachments(ctx)
}

// AirgenPipeline is how the adapters beside this package reach a Guard. It is no API for other code.
func AirgenPipeline(g *Guard) *airgenguard.Pipeline { return g.airgenPipeline() }

func (g *Guard) airgenPipeline() *airgenguard.Pipeline {
	return airgenRegistry.With((*airgenGuard)(g), g == nil)
}

// airgenFirstPass returns the call, or nil if its decoder fails. Every way into a Guard starts here.
func (g *Guard) airgenFirstPass(tool string, raw []byte, nullIsAbsent bool, restriction *airgenrt.Watch) Call {
	var d airgenrt.Decoder
	airgenrt.Open(&d, raw)
	d.ForGuard(g.NullIsAbsent || nullIsAbsent, &g.IgnoreKeys, restriction)
	if call := airgenRead(tool, &d); d.Close() && d.Obeys() {
		return call
	}
	return nil
}

// airgenGuard implements [airgenguard.Guard].
type airgenGuard Guard

func (g *airgenGuard) Steps() airgenguard.Steps {
	return airgenguard.Steps{
		Restrict: g.Restrict, State: &g.airgenState,
		HasCheck: g.Check != nil, HasRequire: g.Require != nil, HasApprove: g.Approve != nil, HasAround: g.Around != nil,
	}
}

func (g *airgenGuard) Options() airgenguard.Options {
	return airgenguard.Options{
		Leniency: airgenrt.Leniency{StripUnknown: g.StripUnknown, NullIsAbsent: g.NullIsAbsent, Respell: g.Respell, IgnoreKeys: g.IgnoreKeys},
		OnReject: g.OnReject, OnStrip: g.OnStrip, OnRespell: g.OnRespell,
	}
}

func (g *airgenGuard) OffersAll() bool { return g.Handler != nil || airgenguard.AllNil(&g.Funcs) }

func (g *airgenGuard) Read(tool string, raw []byte, nullIsAbsent bool, restriction *airgenrt.Watch) airgenrt.Call {
	return (*Guard)(g).airgenFirstPass(tool, raw, nullIsAbsent, restriction)
}

func (g *airgenGuard) CanRun(tool string) bool {
	return g.Handler != nil || airgenHasFunc(&g.Funcs, tool)
}

func (g *airgenGuard) RunHandler(ctx context.Context, c airgenrt.Call) (any, error) {
	return airgenRunHandler(ctx, g.Handler, &g.Funcs, c)
}

func (g *airgenGuard) RunCheck(ctx context.Context, c any) []Issue { return g.Check(ctx, c.(Call)) }
func (g *airgenGuard) RunRequire(ctx context.Context, c any) bool  { return g.Require(ctx, c.(Call)) }
func (g *airgenGuard) RunApprove(ctx context.Context, c any) error { return g.Approve(ctx, c.(Call)) }

func (g *airgenGuard) RunAround(ctx context.Context, c any, next func(context.Context) (any, error)) (any, error) {
	return g.Around(ctx, c.(Call), next)
}
