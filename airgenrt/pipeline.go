package airgenrt

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Guarded is a Guard with the tools of its package. Every call takes its steps, in this order:
//
//	size cap, lenient options, schema and Restrict (read); Check; approval; context still live; Around; handler; result
type Guarded[H, F any, C Call] struct {
	guard *Guard[H, F, C]
	tools *Registry[H, F, C]
}

// With returns g with the tools of r.
func (r *Registry[H, F, C]) With(g *Guard[H, F, C]) Guarded[H, F, C] { return Guarded[H, F, C]{g, r} }

var errNoGuard = errors.New("no Guard to check the call")

// IsPlain reports that the Guard adds nothing but approval to the verdict of a first pass, whatever the tool.
// Generated code then skips the steps of Decode, which for a short call cost as much as reading it.
func (p Guarded[H, F, C]) IsPlain() bool {
	g := p.guard
	return g.Restrict == nil && g.Check == nil && g.Require == nil && (any(g.Handler) != nil || mem.AllNil(&g.Funcs))
}

// Leniency returns the Guard's lenient options.
func (p Guarded[H, F, C]) Leniency() Leniency { return p.guard.leniency(false) }

// Decode takes the steps up to approval.
func (p Guarded[H, F, C]) Decode(ctx context.Context, tool string, raw []byte) (C, error) {
	call, _, err := p.admit(ctx, &Request{Tool: tool, Arguments: raw}, false)
	return call, err
}

// Run takes every step.
func (p Guarded[H, F, C]) Run(ctx context.Context, r Request) Outcome {
	if p.guard == nil {
		return Outcome{Err: errNoGuard}
	}
	if r.Ticket != nil {
		ctx, r.Tool, r.Arguments = WithCallID(ctx, r.Ticket.CallID), r.Ticket.Tool, r.Ticket.Arguments
	}
	if p.guard.observe != nil {
		return p.observed(ctx, r)
	}
	return p.run(ctx, &r)
}

// observed is a function of its own, so that other requests stay off the heap.
func (p Guarded[H, F, C]) observed(ctx context.Context, r Request) Outcome {
	return p.guard.observe(ctx, r, func(ctx context.Context) Outcome { return p.run(ctx, &r) })
}

func (p Guarded[H, F, C]) run(ctx context.Context, r *Request) Outcome {
	call, forHooks, err := p.admit(ctx, r, true)
	if err != nil {
		return Outcome{Err: err}
	}
	return p.dispatch(ctx, call, forHooks)
}

// admit returns a call that may run. Check, Require and Around get forHooks, a copy, so that they cannot change it.
func (p Guarded[H, F, C]) admit(ctx context.Context, r *Request, willRun bool) (call, forHooks C, err error) {
	g := p.guard
	call, forHooks, err = p.check(ctx, r, p.leniency(r))
	if err == nil && willRun && any(g.Handler) == nil && !p.tools.HasFunc(&g.Funcs, r.Tool) {
		err = errNoHandler // before a person is asked about a call that cannot run
	}
	if err == nil && r.Ticket == nil && (call.NeedsApproval() || g.Require != nil && g.Require(ctx, forHooks)) {
		call, forHooks, err = p.approve(ctx, r, call, forHooks)
	}
	if err != nil {
		var none C
		return none, none, p.reject(ctx, err)
	}
	return call, forHooks, nil
}

// check takes the steps before approval.
func (p Guarded[H, F, C]) check(ctx context.Context, r *Request, l Leniency) (call, forHooks C, err error) {
	g := p.guard
	call, forHooks, err = p.read(ctx, r, l)
	if err != nil || g.Check == nil {
		return call, forHooks, err
	}
	if issues := g.Check(ctx, forHooks); len(issues) > 0 {
		err = &Error{Tool: call.ToolName(), Issues: slices.Clone(issues[:min(len(issues), maxIssues)])}
	}
	return call, forHooks, err
}

func (p Guarded[H, F, C]) leniency(r *Request) Leniency { return p.guard.leniency(r.NullIsAbsent) }

// reject tells OnReject of err if it is a refusal, and returns it.
func (p Guarded[H, F, C]) reject(ctx context.Context, err error) error {
	if refusal, ok := err.(*Error); ok && p.guard.OnReject != nil { //nolint:errorlint // only the pipeline's own
		p.guard.OnReject(ctx, refusal)
	}
	return err
}

// dispatch takes the steps after approval.
func (p Guarded[H, F, C]) dispatch(ctx context.Context, call, forHooks C) (o Outcome) {
	o.Err = ctx.Err()
	if o.Err != nil {
		return o
	}
	if p.guard.Around != nil {
		o = p.around(ctx, call, forHooks)
	} else {
		o.Ran = true
		o.Result, o.Err = p.tools.Run(ctx, p.guard.Handler, &p.guard.Funcs, call)
	}
	if o.Err == nil && p.tools.CheckResult != nil {
		o.JSON, o.Err = p.tools.CheckResult(call.ToolName(), o.Result)
	}
	if o.Err != nil && p.tools.contract(call.ToolName()).OutputSchema != "" {
		o.Result = nil
	}
	o.Err = HandlerError(o.Err)
	return o
}

var errAfterAround = errors.New("Guard.Around called next after it had returned")

func (p Guarded[H, F, C]) around(ctx context.Context, call, forHooks C) (o Outcome) {
	// Around may call next from another goroutine and give up on it. Ran must still be true to what happens.
	const waiting, entered, abandoned = 0, 1, 2
	var state atomic.Int32
	o.Result, o.Err = p.guard.Around(ctx, forHooks, func(ctx context.Context) (any, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		state.CompareAndSwap(waiting, entered)
		if state.Load() == abandoned {
			return nil, errAfterAround
		}
		result, err := p.tools.Run(ctx, p.guard.Handler, &p.guard.Funcs, call)
		return result, HandlerError(err)
	})
	o.Ran = !state.CompareAndSwap(waiting, abandoned)
	return o
}

// tell gives paths to a hook, or without one to log/slog.
func tell(ctx context.Context, hook func(context.Context, string, []string), message, tool string, paths []string) {
	switch {
	case len(paths) == 0:
	case hook != nil:
		hook(ctx, tool, paths)
	default:
		slog.WarnContext(ctx, message, "tool", tool, "paths", abridge(paths))
	}
}
