package guard

import (
	"bytes"
	"context"
	"errors"

	"github.com/airgen/airgen/airgenrt/internal/explain"
)

// approve asks about the decoded call, which is what the handler gets, so that no option can get round it.
func (p *Pipeline) approve(ctx context.Context, r *Request, c checked) (_ checked, err error) {
	if err = ctx.Err(); err != nil {
		return c, err
	}
	if !r.steps.HasApprove && r.Ask == nil {
		return c, explain.NotApproved(c.call.ToolName(), nil)
	}
	asked := &askedCall{pipeline: *p, request: *r, checked: c}
	// Approve may park the call after it has returned, when the caller's buffer and the options may have changed.
	leniency := p.leniency(r)
	asked.written, asked.request.leniency = bytes.Clone(c.written), &leniency
	if r.steps.HasApprove {
		asked.before = p.tools.snapshot(c.call)
		err = approvalError(ctx, c.call, p.guard.RunApprove(context.WithValue(ctx, askedKey{}, asked), c.call))
		if err != nil {
			return c, err
		}
		if after := p.tools.snapshot(c.call); after != asked.before {
			c, err = p.checkEdited(ctx, asked, after)
			asked = &askedCall{checked: c}
		}
	}
	if err == nil && r.Ask != nil {
		var q Question
		if q, err = p.question(ctx, asked); err == nil {
			err = approvalError(ctx, c.call, r.Ask(ctx, q))
		}
	}
	return c, err
}

// An askedCall is one that is up for approval. Its ticket and its question are made of the text that the model wrote,
// since a user's type may marshal as anything.
type askedCall struct {
	pipeline Pipeline
	request  Request
	checked
	before snapshot
}

type askedKey struct{}

// text returns the call as it passed, without what the decoder has passed over.
func (a *askedCall) text() (string, error) {
	if a.settled != "" {
		return compact(a.settled), nil
	}
	reading, err := a.pipeline.reading(&a.request)
	if err != nil {
		return "", err
	}
	settled, _, refusal := reading.Settle(string(a.written))
	if refusal != nil {
		return "", refusal
	}
	return compact(settled), nil
}

func (p *Pipeline) question(ctx context.Context, asked *askedCall) (Question, error) {
	text, err := asked.text()
	if err != nil {
		return Question{}, err
	}
	c := p.tools.Catalog.Contract(asked.call.ToolName())
	call, _ := c.Call().Reading().Parse(text)
	return Question{ticketOf(ctx, c, []byte(text)), call.Shown()}, nil
}

// approvalError turns what an approver returned into the pipeline's error. A yes that comes too late runs nothing.
func approvalError(ctx context.Context, call Call, err error) error {
	switch {
	case ctx.Err() != nil && !errors.Is(err, ErrPending):
		return ctx.Err()
	case err != nil:
		return explain.NotApproved(call.ToolName(), err)
	}
	return nil
}
