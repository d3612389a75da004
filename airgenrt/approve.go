package airgenrt

import (
	"context"
	"errors"
)

// approve asks about the decoded call, which is what the handler gets, so that no option can get round it.
func (p *Pipeline) approve(ctx context.Context, opts *Options, r *Request, call, forHooks Call) (_, _ Call, err error) {
	if err = ctx.Err(); err != nil {
		return call, forHooks, err
	}
	if !opts.HasApprove && r.Ask == nil {
		return call, forHooks, notApproved(call.ToolName(), nil)
	}
	if opts.HasApprove {
		before := p.snapshot(call)
		err = approvalError(ctx, call, p.guard.RunApprove(ctx, call))
		if err == nil && p.snapshot(call) != before {
			call, forHooks, err = p.checkEdited(ctx, opts, before, call)
		}
	}
	if err == nil && r.Ask != nil {
		var q Question
		if q, err = p.question(ctx, call); err == nil {
			err = approvalError(ctx, call, r.Ask(ctx, q))
		}
	}
	return call, forHooks, err
}

// approvalError turns what an approver returned into the pipeline's error. A yes that comes too late runs nothing.
func approvalError(ctx context.Context, call Call, err error) error {
	switch {
	case ctx.Err() != nil && !errors.Is(err, ErrPending):
		return ctx.Err()
	case err != nil:
		return notApproved(call.ToolName(), err)
	}
	return nil
}
