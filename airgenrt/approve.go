package airgenrt

import (
	"context"
	"errors"
)

// approve asks about the decoded call, which is what the handler gets, so that no option can get round it.
func (p Guarded[H, F, C]) approve(ctx context.Context, r *Request, call, forHooks C) (_, _ C, err error) {
	if err = ctx.Err(); err != nil {
		return call, forHooks, err
	}
	if p.guard.Approve == nil && r.Ask == nil {
		return call, forHooks, notApproved(call.ToolName(), nil)
	}
	if p.guard.Approve != nil {
		before := p.snapshot(call)
		err = approvalError(ctx, call, p.guard.Approve(ctx, call))
		if err == nil && p.snapshot(call) != before {
			call, forHooks, err = p.checkEdited(ctx, before, call)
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
