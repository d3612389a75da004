// Package adapt decides for every generated adapter: which tools are offered (offer.go), which calls of a turn may run
// (turn.go), what each is answered (outcome.go), and what goes into the history (history.go). An adapter only
// translates its SDK's types, and enters at exchange.go. This is no API for other programs.
package adapt

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/guard"
)

// A Form is what one provider needs of a tool beyond [airgenrt.Tool]. Its texts are JSON, or empty.
type Form struct {
	Schema string // of the arguments, where it differs from the tool's own
	Strict string // of the arguments in strict mode, where the tool has one
	Output string // of a result that is an object
	Extras string // further keys of the provider's envelope
	Cost   Cost

	IsRepeatable bool // the tool is marked read-only or idempotent
}

// A Cost is what strict tools count towards the limits of one request.
type Cost struct{ Tools, Optional, Unions int }

// Spend takes the cost of a strict schema from a request's budget, and reports whether that had room for it.
func (c *Cost) Spend(more Cost) bool {
	fits := more.Tools <= c.Tools && more.Optional <= c.Optional && more.Unions <= c.Unions
	if fits {
		*c = Cost{c.Tools - more.Tools, c.Optional - more.Optional, c.Unions - more.Unions}
	}
	return fits
}

// Settings are the fields of an adapter, with its forms. They are cheap enough to fill for each call.
type Settings struct {
	Pipeline  *guard.Pipeline
	NoGuard   bool
	Offer     func(tool string) bool
	OnFailure func(ctx context.Context, tool string, err error) string

	Forms        map[string]Form
	Strict       bool
	NullIsAbsent bool
	Budget       Cost                 // of the strict tools of one request; zero where tools cost nothing
	Unwrap       func(result any) any // takes the SDK's own result out of the union that its constructors return

	Namespace string // in which the tools are offered
	Fallback  func(ctx context.Context, tool string, arguments []byte) (any, error)
	Parallel  int

	// Carries reports whether a reply that has some attachments can take one more of that type. Nil takes none.
	Carries  func(mimeType string, has int) bool
	TextOnly bool

	StopEarly bool
	OnText    func(id, tool, path, text string)
}

// A Tool is a tool as it is offered.
type Tool struct {
	Name, Title, Description string
	Input, Output            json.RawMessage
	Strict                   bool
	extras                   string
}

// Tools returns the tools on offer, sorted by name. With Strict, each is strict if the provider's limits leave room
// for it. If the Guard is set up wrongly there are none, and the program is told as of a failure.
func (s Settings) Tools() ([]Tool, error) {
	all, err := s.guardTools()
	if err != nil {
		return nil, s.NoTools(err)
	}
	offered := make([]Tool, 0, len(all))
	left := s.Budget
	for _, t := range all {
		if s.Offer != nil && !s.Offer(t.Name) {
			continue
		}
		form := s.Forms[t.Name]
		tool := Tool{Name: t.Name, Title: t.Title, Description: t.Description, Input: t.InputSchema, extras: s.withPassingExamples(t.Name, form.Extras)}
		if form.Output != "" {
			tool.Output = json.RawMessage(form.Output)
		}
		schema := form.Schema
		if s.Strict && form.Strict != "" && left.Spend(form.Cost) {
			schema, tool.Strict = form.Strict, true
		}
		if schema != "" {
			tool.Input = json.RawMessage(s.Pipeline.Restricted(t.Name, schema))
		}
		offered = append(offered, tool)
	}
	return offered, nil
}

// Offered is Tools for a method that cannot return an error.
func (s Settings) Offered() []Tool {
	offered, _ := s.Tools() // which has reported it
	return offered
}

// NoTools tells the program why nothing is offered, and returns that.
func (s Settings) NoTools(why error) error {
	s.report(context.Background(), "", fmt.Errorf("no tool is offered: %w", why))
	return why
}

var errNoGuard = errors.New("the adapter has no Guard")

func (s Settings) guardTools() ([]airgenrt.Tool, error) {
	if s.NoGuard {
		return nil, errNoGuard
	}
	return s.Pipeline.Tools()
}

// withPassingExamples leaves out of a tool's extra keys each example that Restrict refuses. It would show a hidden key
// or another tenant's value, and Anthropic would refuse the request.
func (s Settings) withPassingExamples(tool, extras string) string {
	const key = "input_examples"
	var members map[string]json.RawMessage
	var examples []json.RawMessage
	if json.Unmarshal([]byte(extras), &members) != nil || json.Unmarshal(members[key], &examples) != nil {
		return extras
	}
	examples = slices.DeleteFunc(examples, func(example json.RawMessage) bool { return !s.Pipeline.Passes(tool, example) })
	delete(members, key)
	if len(examples) > 0 {
		members[key] = Convert[json.RawMessage](examples)
	}
	return string(Convert[json.RawMessage](members))
}

// Envelope returns an SDK's type for a tool, filled with the extra keys that it has a field for.
func Envelope[T any](t Tool) T {
	var envelope T
	if t.extras != "" {
		_ = json.Unmarshal([]byte(t.extras), &envelope) // what does not fit is left out
	}
	return envelope
}

// Keywords returns the input schema as a map. Its values stay raw, so that properties keep their order.
func (t Tool) Keywords() map[string]any {
	var raw map[string]json.RawMessage
	_ = json.Unmarshal(t.Input, &raw) // airgen wrote it, as an object
	keywords := make(map[string]any, len(raw))
	for key, value := range raw {
		keywords[key] = value
	}
	return keywords
}
