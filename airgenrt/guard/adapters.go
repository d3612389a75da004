package guard

import (
	"context"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/internal/explain"
)

// What only adapters need of a pipeline.

// Declined returns the issues of a call that a person has declined, for a [Request] that must not run whatever its
// Guard now requires.
func Declined(reason string) []airgenrt.Issue { return explain.NotApproved("", Decline(reason)).Issues }

// RoundedIntegers returns an issue for each integer that may not be the one that the model wrote, in arguments that
// an SDK has decoded with each number as a float64.
func RoundedIntegers(arguments any) []airgenrt.Issue { return explain.RoundedIntegers(arguments) }

// Redacted returns arguments without their secrets, or "" unless they are JSON for a known tool.
func (p *Pipeline) Redacted(tool string, arguments []byte) string {
	if c := p.tools.Catalog.Contract(tool); c != nil && len(arguments) <= c.MaxBytes {
		reading := c.Call().Reading()
		if call, broken := reading.Parse(reading.Text(string(arguments))); broken == nil {
			return call.Redact()
		}
	}
	return ""
}

// Observe wraps every later Run of the Guard. It is for set-up, before any call. The first observer is the outermost.
func (p *Pipeline) Observe(inner Observer) {
	current := &p.guard.Steps().State.observer
	outer := *current
	*current = inner
	if outer != nil {
		*current = func(ctx context.Context, r Request, next func(context.Context) Outcome) Outcome {
			return outer(ctx, r, func(ctx context.Context) Outcome { return inner(ctx, r, next) })
		}
	}
}

// Has reports whether Tools would list a tool.
func (p *Pipeline) Has(tool string) bool {
	return p.tools.Catalog.Contract(tool) != nil && p.offers(&Request{}, tool)
}
