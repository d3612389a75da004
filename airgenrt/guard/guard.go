// Package guard takes a call through the steps of a Guard: its options, hooks and approval, the handler, and the
// result. It is for generated code only.
package guard

import (
	"context"
	"sync/atomic"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/explain"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Guard is how the pipeline sees the struct Guard of a generated package, whose types the runtime cannot name. Type
// parameters could, but a user's build would then compile each step four times, and a wrapper for each tool's method.
type Guard interface {
	// These return the fields as they are now, since they may change between calls.
	Steps() Steps
	Options() Options

	// Read is the first pass: it returns the call, or nil if the decoder fails or the restriction is in doubt.
	Read(tool string, raw []byte, nullIsAbsent bool, restriction *airgenrt.Watch) Call
	// CanRun reports whether the tool has a function or a Handler.
	CanRun(tool string) bool
	// OffersAll reports that the Guard has a Handler, or is known to have no Funcs.
	OffersAll() bool
	// RunHandler calls the function of a call's tool if that is set, and else the Handler's method.
	RunHandler(context.Context, Call) (any, error)

	// These call a hook, which must be set, with a Call of the Guard's own package.
	RunCheck(ctx context.Context, call any) []airgenrt.Issue
	RunRequire(ctx context.Context, call any) bool
	RunApprove(ctx context.Context, call any) error
	RunAround(ctx context.Context, call any, next func(context.Context) (any, error)) (any, error)
}

// Steps say which steps a Guard has. Every call asks, so they are few enough to come in registers.
type Steps struct {
	Restrict map[string]Restriction
	State    *State

	HasCheck, HasRequire, HasApprove, HasAround bool
}

// Options are the fields of a Guard that matter only once the first pass has failed.
type Options struct {
	Leniency           airgenrt.Leniency
	OnReject           func(context.Context, *airgenrt.Error)
	OnStrip, OnRespell func(ctx context.Context, tool string, paths []string)
}

// State is what the runtime keeps in a Guard.
type State struct {
	observer     Observer
	restrictions atomic.Value // a *restrictions; go vet lets a Guard with one be copied
}

// What generated code and adapters need of the packages below this one.
type (
	// A Call is the checked arguments of one tool.
	Call = airgenrt.Call
	// A Restriction narrows one tool.
	Restriction = check.Restriction
	// A Stream watches a call while the model writes it.
	Stream = explain.Stream
)

// ErrPending is the answer of Guard.Approve when somebody has been asked, and will answer later.
var ErrPending = explain.ErrPending

// Decline is the answer no of Guard.Approve, with a reason that the model reads.
func Decline(reason string) error { return explain.Decline(reason) }

// AllNil reports whether every field of a package's Funcs is nil. Under purego it cannot tell, and says false.
func AllNil[F any](funcs *F) bool { return mem.AllNil(funcs) }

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
	Issues []airgenrt.Issue
	// Ask is asked about a call that needs approval, after Guard.Approve has agreed or instead of a nil one.
	Ask func(context.Context, Question) error
	// Ticket is an approved call to resume, which gives Tool and Arguments.
	Ticket *Ticket
	// Fallback may answer a call to a tool that the Guard lacks, in place of every step. Observers see that too.
	Fallback func(context.Context) (_ Outcome, answered bool)
	// WillRun tells Stream that Run gets the call afterwards, and so is the one to tell OnReject.
	WillRun bool

	steps    Steps
	leniency *airgenrt.Leniency // if set, in place of the Guard's
	first    Call               // what the first pass has made of it, if
	wasRead  bool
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
