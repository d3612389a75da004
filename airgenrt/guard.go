package airgenrt

import "context"

// A Guard stands between a model and its handlers. Its zero options are the strictest. It is safe for concurrent use
// while its fields are left alone. H, F and C are the Handler, Funcs and Call of a generated package.
type Guard[H, F any, C Call] struct {
	Handler H
	// Funcs has a function for each tool, which if set runs instead of Handler's method. With some set and no
	// Handler, the other tools do not exist.
	Funcs F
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
	Check func(context.Context, C) []Issue
	// Require makes a call need approval. It cannot waive one.
	Require func(context.Context, C) bool
	// Approve is asked about each valid call that needs approval, and agrees by returning nil. Its error is not
	// shown to the model, unless Decline made it. Without it, such calls are refused. Alone of the hooks it may edit
	// the call, which is then checked again.
	Approve func(context.Context, C) error
	// Around wraps the handler, for spans, deadlines and audit logs.
	Around func(ctx context.Context, call C, next func(context.Context) (any, error)) (any, error)

	// OnReject sees each refusal.
	OnReject func(context.Context, *Error)
	// OnStrip sees the JSON Pointers of the keys that StripUnknown dropped. Without it, log/slog gets a warning.
	OnStrip func(ctx context.Context, tool string, paths []string)
	// OnRespell sees the JSON Pointers of the values that Respell changed. Without it, log/slog gets a warning.
	OnRespell func(ctx context.Context, tool string, paths []string)

	observe Observer
}

// showsCall reports whether a hook other than Approve sees the call.
func (g *Guard[H, F, C]) showsCall() bool {
	return g.Check != nil || g.Require != nil || g.Around != nil
}

func (g *Guard[H, F, C]) leniency(nullIsAbsent bool) Leniency {
	l := Leniency{stripUnknown: g.StripUnknown, nullIsAbsent: g.NullIsAbsent || nullIsAbsent, respell: g.Respell}
	if len(g.IgnoreKeys) > 0 {
		l.ignoreKeys = &g.IgnoreKeys
	}
	return l
}

// A Pipeline is a Guard of any package, as adapters use it.
type Pipeline interface {
	// Tools returns what the Guard offers, restricted.
	Tools() ([]Tool, error)
	// Has reports whether Tools would list a tool.
	Has(tool string) bool
	// Restricted narrows any form of a tool's input schema by the Guard's Restrict.
	Restricted(tool, schema string) string
	// Redacted returns arguments without their secrets, or "" unless they are JSON for a known tool.
	Redacted(tool string, arguments []byte) string
	// Run takes a call through every step.
	Run(context.Context, Request) Outcome
	// Stream watches the arguments of a request as they are written.
	Stream(context.Context, Request) *Stream
	// Observe wraps every later Run of the Guard. It is for set-up, before any call.
	Observe(Observer)
}

// An Observer sees a call from before its first step to after its last.
type Observer = func(ctx context.Context, r Request, next func(context.Context) Outcome) Outcome

// A Request is a call, and what an adapter adds to the Guard's settings for it.
type Request struct {
	Tool      string
	Arguments []byte

	// Offer narrows the tools that exist for this call. Nil is all.
	Offer func(tool string) bool
	// NullIsAbsent turns on the Guard's option.
	NullIsAbsent bool
	// Issues are faults that the decoder cannot see, such as a turn that was cut off. They make a refusal.
	Issues []Issue
	// Ask is asked about a call that needs approval, after Guard.Approve has agreed or instead of a nil one.
	Ask func(context.Context, Question) error
	// Ticket is an approved call to resume, which gives Tool and Arguments.
	Ticket *Ticket
	// WillRun tells Stream that Run gets the call afterwards, and so is the one to tell OnReject.
	WillRun bool
}

// A Question is a call that waits for a person.
type Question struct {
	Ticket Ticket
	Shown  string // JSON: the call as it will run, defaults included and secrets redacted
}

// An Outcome is what became of a call.
type Outcome struct {
	Result any
	JSON   []byte // of a result that has an output schema, which it meets
	Ran    bool   // the handler was entered
	Err    error  // an *Error, a *ResultError, or that of the context, the handler or the Guard's set-up
}

type callIDKey struct{}

// WithCallID returns a context that carries the provider's id of a call.
func WithCallID(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, callIDKey{}, id)
}

// CallID returns the id that ctx carries, or "".
func CallID(ctx context.Context) string {
	id, _ := ctx.Value(callIDKey{}).(string)
	return id
}
