package guard

import (
	"bytes"
	"context"
	"errors"
	"sync/atomic"

	"github.com/airgen/airgen/airgenrt/internal/explain"
)

// Dispatch runs the handler of a call, and checks its result.
func (p *Pipeline) Dispatch(ctx context.Context, call Call) (any, error) {
	switch {
	case isNil(call):
		return nil, errNoCall
	case !p.guard.CanRun(call.ToolName()):
		return nil, errNoHandler
	}
	var o Outcome
	p.dispatch(ctx, &checked{call: call}, false, &o)
	return o.Result, o.Err
}

// dispatch takes the steps after approval.
func (p *Pipeline) dispatch(ctx context.Context, c *checked, hasAround bool, o *Outcome) {
	if o.Err = ctx.Err(); o.Err != nil {
		return
	}
	if hasAround {
		*o = around(ctx, *p, *c)
	} else {
		o.Ran = true
		o.Result, o.Err = p.guard.RunHandler(ctx, c.call)
	}
	if o.Err == nil && p.tools.CheckResult != nil {
		o.JSON, o.Err = p.tools.CheckResult(c.call.ToolName(), o.Result)
	}
	if o.Err != nil {
		if o.Err = explain.HandlerError(o.Err); p.tools.Catalog.Contract(c.call.ToolName()).OutputSchema != "" {
			o.Result = nil
		}
	}
}

var errAfterAround = errors.New("Guard.Around called next after it had returned")

// around gives each run of the handler a copy of its own, since Around may try again after one has changed its arguments.
func around(ctx context.Context, p Pipeline, c checked) (o Outcome) {
	shown := p.tools.Copy(c.call)
	if shown == nil {
		c.written = bytes.Clone(c.written) // next reads it, and may outlast the caller's buffer
		if shown = p.copyOf(&c); shown == nil {
			return Outcome{Err: errUnstable}
		}
	}
	// Around may call next from another goroutine and give up on it. Ran must still be true to what happens.
	const entered, returned = 1, 2
	var state atomic.Int32
	o.Result, o.Err = p.guard.RunAround(ctx, shown, func(ctx context.Context) (any, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if state.Or(entered)&returned != 0 {
			return nil, errAfterAround
		}
		own := p.copyOf(&c)
		if own == nil {
			return nil, errUnstable
		}
		result, err := p.guard.RunHandler(ctx, own)
		return result, explain.HandlerError(err)
	})
	o.Ran = state.Or(returned)&entered != 0
	return o
}
