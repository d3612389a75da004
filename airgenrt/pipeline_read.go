package airgenrt

import (
	"context"
	"slices"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// read is the first step of the pipeline: the size cap, lenient options, schema and restriction.
func (p Guarded[H, F, C]) read(ctx context.Context, r *Request, l Leniency) (call, forHooks C, err error) {
	g, raw := p.guard, TextOf(r.Arguments)
	if r.Issues == nil && r.Ticket == nil && g.Restrict == nil && p.offers(r, r.Tool) {
		if call, ok := p.tools.FirstPass(r.Tool, raw, l); ok {
			forHooks = call
			if g.showsCall() { // the hooks get a copy of their own
				forHooks, _ = p.tools.FirstPass(r.Tool, raw, l)
			}
			return call, forHooks, nil
		}
	}
	return p.readSlowly(ctx, r, l)
}

// readSlowly is read for any call.
func (p Guarded[H, F, C]) readSlowly(ctx context.Context, r *Request, l Leniency) (call, forHooks C, err error) {
	g, raw := p.guard, TextOf(r.Arguments)
	if err := p.verifyRestrict(); err != nil {
		return call, call, err
	}
	if r.Ticket != nil {
		if raw, err = p.redeem(r); err != nil {
			return call, call, err
		}
	}
	call, settled, refusal := p.reread(r, raw, l)
	if refusal != nil {
		return call, call, refusal
	}
	tell(ctx, g.OnStrip, "stripped unknown arguments", settled.Name, settled.stripped)
	tell(ctx, g.OnRespell, "respelled arguments", settled.Name, settled.respelled)
	forHooks = call
	if g.showsCall() {
		settled.restriction, settled.decode = nil, func(d *Decoder) { forHooks = p.tools.Read(settled.Name, d) }
		settled.accepts(settled.accepted)
	}
	return call, forHooks, nil
}

// reread settles a call on the slow path.
func (p Guarded[H, F, C]) reread(r *Request, raw Text, l Leniency) (_ C, _ *reading, refusal *Error) {
	var call C
	slow, refusal := p.reading(r, l, &call)
	switch {
	case refusal != nil:
	case len(r.Issues) > 0:
		refusal = slow.refusal(r.Issues...)
	default:
		slow.accepted, refusal = slow.settle(raw)
	}
	if refusal == nil && slow.restriction != nil && len(slow.restriction.Values) > 0 {
		if issues := slow.inspectDefaults(p.encode(asGiven, call), p.encode(withDefaults, call)); issues != nil {
			refusal = slow.refusal(issues...)
		}
	}
	return call, slow, refusal
}

// reading returns the slow path of a request, which decodes into call, or else the refusal of an unknown tool.
func (p Guarded[H, F, C]) reading(r *Request, l Leniency, call *C) (*reading, *Error) {
	c := p.tools.contract(r.Tool)
	if c == nil || !p.offers(r, r.Tool) {
		return nil, unknownAmong(r.Tool, p.offered(r))
	}
	slow := &reading{Contract: c, Leniency: l, steps: &stepsOfAGuard, decode: func(d *Decoder) { *call = p.tools.Read(c.Name, d) }}
	if restriction, ok := p.guard.Restrict[c.Name]; ok {
		slow.restriction = &restriction
	}
	return slow, nil
}

// offers reports whether a tool exists for a request, should the package have it.
func (p Guarded[H, F, C]) offers(r *Request, tool string) bool {
	return p.exists(tool) && (r.Offer == nil || p.tools.contract(tool) != nil && r.Offer(tool))
}

// exists is false only where Funcs stands alone and lacks the tool.
func (p Guarded[H, F, C]) exists(tool string) bool {
	g := p.guard
	return any(g.Handler) != nil || mem.AllNil(&g.Funcs) || p.tools.HasFunc(&g.Funcs, tool) || !p.hasAnyFunc()
}

// hasAnyFunc is the slow but sure way to ask what mem.AllNil does.
func (p Guarded[H, F, C]) hasAnyFunc() bool {
	for _, c := range p.tools.Contracts {
		if p.tools.HasFunc(&p.guard.Funcs, c.Name) {
			return true
		}
	}
	return false
}

func (p Guarded[H, F, C]) offered(r *Request) []*Contract {
	return slices.DeleteFunc(slices.Clone(p.tools.Contracts), func(c *Contract) bool { return !p.offers(r, c.Name) })
}

// verifyRestrict runs for each call, since a Guard's fields may change between calls.
func (p Guarded[H, F, C]) verifyRestrict() error {
	for tool, restriction := range p.guard.Restrict {
		c := p.tools.contract(tool)
		if c == nil {
			return restrictError(tool, "does not exist")
		}
		if err := restriction.verify(c); err != nil {
			return err
		}
	}
	return nil
}

func (p Guarded[H, F, C]) encode(absent absentFields, call C) string {
	return encodeAs(absent, func(e *Encoder) { p.tools.Encode(call, e) })
}

// Tools implements [Pipeline].
func (p Guarded[H, F, C]) Tools() ([]Tool, error) {
	if p.guard == nil { // an adapter needs none to offer the tools
		p.guard = new(Guard[H, F, C])
	}
	if err := p.verifyRestrict(); err != nil {
		return nil, err
	}
	var tools []Tool
	for _, c := range p.offered(&Request{}) {
		tool := c.tool()
		tool.InputSchema = []byte(p.Restricted(c.Name, c.InputSchema))
		tools = append(tools, tool)
	}
	return tools, nil
}

// Has implements [Pipeline].
func (p Guarded[H, F, C]) Has(tool string) bool {
	return p.tools.contract(tool) != nil && (p.guard == nil || p.offers(&Request{}, tool))
}

// Restricted implements [Pipeline].
func (p Guarded[H, F, C]) Restricted(tool, schema string) string {
	if p.guard == nil {
		return schema
	}
	if restriction, ok := p.guard.Restrict[tool]; ok {
		return narrowSchema(schema, restriction.Values, restriction.Hide)
	}
	return schema
}

// Redacted implements [Pipeline].
func (p Guarded[H, F, C]) Redacted(tool string, arguments []byte) string {
	if c := p.tools.contract(tool); c != nil && len(arguments) <= c.MaxBytes {
		return redact(c.arguments(string(arguments)), c.root(), false)
	}
	return ""
}

// Observe implements [Pipeline]. The first observer is the outermost.
func (p Guarded[H, F, C]) Observe(inner Observer) {
	outer := p.guard.observe
	p.guard.observe = inner
	if outer != nil {
		p.guard.observe = func(ctx context.Context, r Request, next func(context.Context) Outcome) Outcome {
			return outer(ctx, r, func(ctx context.Context) Outcome { return inner(ctx, r, next) })
		}
	}
}
