package tools

import (
	"context"
	"log/slog"

	"github.com/airgen/airgen/airgenrt"
)

// A Guard stands between a model and a Handler. Its zero options are the strictest. It is safe for concurrent use
// while its fields are left alone.
type Guard struct {
	Handler Handler

	// StripUnknown drops unknown keys instead of refusing them. A key that some branch of the schema declares, or
	// a near miss of one, is still refused.
	StripUnknown bool
	// IgnoreKeys are root keys that a client injects. They are dropped silently, unless the tool declares them.
	IgnoreKeys []string
	// NullIsAbsent takes null for an optional property that cannot be null, or for the whole call, as absent.
	NullIsAbsent bool

	// Approve is asked about each valid call that needs approval, and agrees by returning nil. Its error is not
	// shown to the model. Without it, such calls are refused.
	Approve func(context.Context, Call) error
	// OnReject sees each refusal.
	OnReject func(context.Context, *Error)
	// OnStrip sees the JSON Pointers of the keys that StripUnknown dropped. Without it, log/slog gets a warning.
	OnStrip func(ctx context.Context, tool string, paths []string)
}

// Decode returns the call if it is valid and, where it must be, approved. Any error is an [*Error].
func (g *Guard) Decode(ctx context.Context, tool string, raw []byte) (Call, error) {
	call, err := g.read(ctx, tool, raw)
	if err != nil {
		return nil, err
	}
	if err := g.approve(ctx, call); err != nil {
		return nil, err
	}
	return call, nil
}

// Call is [Guard.Decode] and then [Dispatch].
func (g *Guard) Call(ctx context.Context, tool string, raw []byte) (any, error) {
	call, err := g.read(ctx, tool, raw)
	if err != nil {
		return nil, err
	}
	if g.Handler == nil { // before a person is asked about a call that cannot run
		return nil, errNoHandler
	}
	if err := g.approve(ctx, call); err != nil {
		return nil, err
	}
	return Dispatch(ctx, g.Handler, call)
}

func (g *Guard) read(ctx context.Context, tool string, raw []byte) (Call, error) {
	leniency := airgenrt.Leniency{StripUnknown: g.StripUnknown, IgnoreKeys: g.IgnoreKeys, NullIsAbsent: g.NullIsAbsent}
	call, stripped, refusal := readCall(tool, raw, leniency)
	switch {
	case refusal != nil:
		return nil, g.reject(ctx, refusal)
	case len(stripped) == 0:
	case g.OnStrip != nil:
		g.OnStrip(ctx, tool, stripped)
	default:
		slog.WarnContext(ctx, "stripped unknown arguments", "tool", tool, "paths", airgenrt.Abridge(stripped))
	}
	return call, nil
}

// approve judges the decoded call, which is what the handler gets, so that no option can get round it.
func (g *Guard) approve(ctx context.Context, call Call) error {
	if !call.NeedsApproval() {
		return nil
	}
	if g.Approve == nil {
		return g.reject(ctx, airgenrt.NotApproved(call.ToolName(), nil))
	}
	if err := g.Approve(ctx, call); err != nil {
		return g.reject(ctx, airgenrt.NotApproved(call.ToolName(), err))
	}
	return nil
}

func (g *Guard) reject(ctx context.Context, refusal *Error) error {
	if g.OnReject != nil {
		g.OnReject(ctx, refusal)
	}
	return refusal
}
