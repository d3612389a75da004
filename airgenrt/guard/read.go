package guard

import (
	"context"
	"log/slog"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/internal/explain"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/spell"
)

// settle is the slow path of a call that the first pass did not accept, or of which a restriction is in doubt.
func (p *Pipeline) settle(ctx context.Context, r *Request) (c checked, err error) {
	reading, err := p.reading(r)
	if err != nil {
		return c, err
	}
	if len(r.Issues) > 0 {
		return c, &airgenrt.Error{Tool: reading.Tool, Issues: r.Issues}
	}
	settled, report, refusal := reading.Settle(mem.View(r.Arguments))
	if refusal != nil {
		return c, refusal
	}
	if c = (checked{call: p.readSettled(reading.Tool, settled), settled: settled}); c.call == nil {
		return c, reading.Explain(settled)
	}
	opts := p.guard.Options()
	tell(ctx, opts.OnStrip, "stripped unknown arguments", reading.Tool, report.Stripped)
	tell(ctx, opts.OnRespell, "respelled arguments", reading.Tool, report.Respelled)
	return c, nil
}

// readSettled decodes a text that the interpreter has passed. Only the decoder's verdict lets a call run.
func (p *Pipeline) readSettled(tool, text string) Call {
	d := airgenrt.Settled(text)
	if call := p.tools.Read(tool, d); d.Close() {
		return call
	}
	return nil
}

// reading returns what decides about the arguments of a request, or else why its tool cannot be called.
func (p *Pipeline) reading(r *Request) (*explain.Reading, error) {
	watch, err := p.watch(&r.steps, r.Tool)
	if err != nil {
		return nil, err
	}
	c := p.tools.Catalog.Contract(r.Tool)
	if c == nil || !p.offers(r, r.Tool) {
		return nil, p.offered(r).Unknown(r.Tool)
	}
	reading := c.Call().Reading()
	reading.Leniency, reading.Restriction = p.leniency(r), watch.Overlay()
	return reading, nil
}

func (p *Pipeline) leniency(r *Request) airgenrt.Leniency {
	if r.leniency != nil {
		return *r.leniency
	}
	leniency := p.guard.Options().Leniency
	leniency.NullIsAbsent = leniency.NullIsAbsent || r.NullIsAbsent
	return leniency
}

// copyOf returns a copy of the call for one hook, so that it can change neither what runs nor what another hook sees.
// It returns nil if a user's type has changed its mind.
func (p *Pipeline) copyOf(c *checked) Call {
	if call := p.tools.Copy(c.call); call != nil {
		return call
	}
	if c.settled != "" {
		return p.readSettled(c.call.ToolName(), c.settled)
	}
	return p.guard.Read(c.call.ToolName(), c.written, c.nullIsAbsent, nil)
}

// Stream watches the arguments of a request as they are written.
func (p *Pipeline) Stream(ctx context.Context, r Request) *Stream {
	if p.guard == nil {
		return new(Stream)
	}
	r.steps = p.steps()
	reading, err := p.reading(&r)
	return explain.NewStream(reading, err, func(err error) {
		if !r.WillRun {
			_ = p.reject(ctx, err)
		}
	})
}

// Passes reports whether arguments meet a tool's schema and Restrict as they are: no lenient option applies, and no
// hook runs.
func (p *Pipeline) Passes(tool string, arguments []byte) bool {
	reading, err := p.reading(&Request{Tool: tool, steps: p.steps(), leniency: asWritten})
	if err != nil {
		return false
	}
	_, _, refusal := reading.Settle(string(arguments))
	return refusal == nil
}

// tell gives paths to a hook, or without one to log/slog.
func tell(ctx context.Context, hook func(context.Context, string, []string), message, tool string, paths []string) {
	switch {
	case len(paths) == 0:
	case hook != nil:
		hook(ctx, tool, paths)
	default:
		slog.WarnContext(ctx, message, "tool", tool, "paths", spell.Abridge(paths))
	}
}
