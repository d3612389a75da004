package guard

import (
	"context"
	"errors"
	"slices"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/internal/explain"
)

// A Pipeline is a Guard with the tools of its package. Every call takes its steps, in this order:
//
//	size cap, lenient options, schema and Restrict; Check; approval; context still live; Around; handler; result
//
// Guard.Decode in the templates returns early when none of them is set, so a new step belongs in its test too.
type Pipeline struct {
	guard Guard // nil for an adapter that only offers the tools
	tools *Registry
}

// A Registry is all that the pipeline needs of a generated package, besides a Guard.
type Registry struct {
	Catalog *airgenrt.Catalog

	// Read decodes a call to the named tool.
	Read func(tool string, d *airgenrt.Decoder) Call
	// Encode writes a call.
	Encode func(Call, *airgenrt.Encoder)
	// Copy returns a call that shares no memory with the given one, or nil if a user's type may hold some.
	Copy func(Call) Call
	// CheckResult returns the JSON of a result if its tool has an output schema. It is nil when none has.
	CheckResult func(tool string, result any) ([]byte, error)
}

// With returns g with the tools of r. isNil says that g holds a nil pointer.
func (r *Registry) With(g Guard, isNil bool) *Pipeline {
	if isNil {
		g = nil
	}
	return &Pipeline{g, r}
}

var (
	errNoHandler = errors.New("no Handler to run the call")
	errNoCall    = errors.New("no Call to run")
	errUnstable  = errors.New("an UnmarshalText method has refused a text that it took before")
)

// asWritten is the leniency of a call that no option may mend.
var asWritten = new(airgenrt.Leniency)

// steps returns those of the Guard, or none for an adapter that has no Guard.
func (p *Pipeline) steps() Steps {
	if p.guard == nil {
		return Steps{}
	}
	return p.guard.Steps()
}

// Admit takes the steps up to approval. wasRead says that first is what [Guard.Read] has made of the call.
func (p *Pipeline) Admit(ctx context.Context, tool string, raw []byte, first Call, wasRead bool) (Call, error) {
	var c checked
	if err := p.admit(ctx, &Request{Tool: tool, Arguments: raw, steps: p.steps(), first: first, wasRead: wasRead}, &c, false); err != nil {
		return nil, p.reject(ctx, err)
	}
	return c.call, nil
}

// Call is Run for a caller that needs only the result.
func (p *Pipeline) Call(ctx context.Context, r *Request) (any, error) {
	var o Outcome
	p.Run(ctx, r, &o)
	return o.Result, o.Err
}

// Run takes a call through every step, and fills in o. The steps share their state through pointers, since copying it
// from one to the next took a tenth of a short call's time.
func (p *Pipeline) Run(ctx context.Context, r *Request, o *Outcome) {
	if p.guard == nil {
		o.Err = explain.ErrNoGuard
		return
	}
	if r.Ticket != nil {
		ctx, r.Tool, r.Arguments = WithCallID(ctx, r.Ticket.CallID), r.Ticket.Tool, r.Ticket.Arguments
	}
	if r.steps = p.guard.Steps(); r.steps.State.observer != nil {
		*o = observed(ctx, *p, *r)
	} else {
		p.run(ctx, r, o)
	}
}

// observed takes copies, so that other requests stay off the heap.
//
//go:noinline
func observed(ctx context.Context, p Pipeline, r Request) Outcome {
	return r.steps.State.observer(ctx, r, func(ctx context.Context) (o Outcome) {
		p.run(ctx, &r, &o)
		return o
	})
}

func (p *Pipeline) run(ctx context.Context, r *Request, o *Outcome) {
	if r.Fallback != nil {
		if outcome, answered := r.Fallback(ctx); answered {
			*o = outcome
			return
		}
	}
	var c checked
	if err := p.admit(ctx, r, &c, true); err != nil {
		o.Err = p.reject(ctx, err)
		return
	}
	p.dispatch(ctx, &c, r.steps.HasAround, o)
}

// A checked call has passed the schema and the restriction.
type checked struct {
	call Call

	// Its text is settled, if the interpreter has seen it, and else what the first pass has read.
	settled      string
	written      []byte
	nullIsAbsent bool
}

// admit fills in c with a call that may run.
func (p *Pipeline) admit(ctx context.Context, r *Request, c *checked, willRun bool) (err error) {
	if r.Ticket != nil {
		if err := p.redeem(r); err != nil {
			return err
		}
		// Options that have changed since must not drop a part of what was approved, and the first pass applies some.
		r.leniency, r.wasRead = asWritten, true
	}
	canRun := p.guard.CanRun(r.Tool)
	if err = p.check(ctx, r, c, canRun && r.Offer == nil || p.offers(r, r.Tool)); err == nil && willRun && !canRun {
		err = errNoHandler // before a person is asked about a call that cannot run
	}
	if err == nil && r.Ticket == nil && (c.call.NeedsApproval() || r.steps.HasRequire && p.requires(ctx, c)) {
		*c, err = p.approve(ctx, r, *c)
	}
	return err
}

// check takes the steps before approval.
func (p *Pipeline) check(ctx context.Context, r *Request, c *checked, isOffered bool) error {
	watch, err := p.watch(&r.steps, r.Tool)
	if err != nil {
		return err
	}
	c.written, c.nullIsAbsent = r.Arguments, r.NullIsAbsent
	if c.call = r.first; !r.wasRead && r.Issues == nil {
		c.call = p.guard.Read(r.Tool, r.Arguments, r.NullIsAbsent, watch)
	}
	if c.call == nil || !isOffered {
		if *c, err = p.settle(ctx, r); err != nil {
			return err
		}
	}
	if !r.steps.HasCheck {
		return nil
	}
	shown := p.copyOf(c)
	if shown == nil {
		return errUnstable
	}
	if issues := p.guard.RunCheck(ctx, shown); len(issues) > 0 {
		return &airgenrt.Error{Tool: c.call.ToolName(), Issues: slices.Clone(issues[:min(len(issues), explain.MaxIssues)])}
	}
	return nil
}

func (p *Pipeline) requires(ctx context.Context, c *checked) bool {
	shown := p.copyOf(c)
	return shown == nil || p.guard.RunRequire(ctx, shown)
}

// reject tells OnReject of err if it is a refusal, and returns it.
//
//go:noinline
func (p *Pipeline) reject(ctx context.Context, err error) error {
	onReject := p.guard.Options().OnReject
	if refusal, ok := err.(*airgenrt.Error); ok && onReject != nil { //nolint:errorlint // only the pipeline's own
		onReject(ctx, refusal)
	}
	return err
}
