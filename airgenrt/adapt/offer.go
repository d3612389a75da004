// Package adapt holds what the generated SDK adapters share: the tools on offer, the running of calls, and the words
// for what came of them. It is no API for other programs.
package adapt

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/airgen/airgen/airgenrt"
)

// A Form is what one provider needs of a tool beyond [airgenrt.Tool]. Its texts are JSON, or empty.
type Form struct {
	Schema string // of the arguments, where it differs from the tool's own
	Strict string // of the arguments in strict mode, where the tool has one
	Output string // of a result that is an object
	Extras string // further keys of the provider's envelope
	Cost   Cost
}

// A Cost is what strict tools count towards the limits of one request.
type Cost struct{ Tools, Optional, Unions int }

// Settings are the fields of an adapter, with its forms. They are cheap enough to fill for each call.
type Settings struct {
	Pipeline  *airgenrt.Pipeline
	Offer     func(tool string) bool
	OnFailure func(ctx context.Context, tool string, err error) string

	Forms        map[string]Form
	Strict       bool
	NullIsAbsent bool
	Budget       Cost                 // of the strict tools of one request
	Unwrap       func(result any) any // takes the SDK's own result out of the union that its constructors return

	Namespace string // in which the tools are offered
	Fallback  func(ctx context.Context, tool string, arguments []byte) (any, error)
	Parallel  int
}

// A Tool is a tool as it is offered.
type Tool struct {
	Name, Title, Description string
	Input, Output            json.RawMessage
	Strict                   bool
	extras                   string
}

// Tools returns the tools on offer, sorted by name. With Strict, each is strict if the provider's limits leave room
// for it. It fails when the Guard's Restrict names a tool or an argument that does not exist.
func (s Settings) Tools() ([]Tool, error) {
	all, err := s.Pipeline.Tools()
	if err != nil {
		return nil, err
	}
	offered := make([]Tool, 0, len(all))
	var used Cost
	for _, t := range all {
		if s.Offer != nil && !s.Offer(t.Name) {
			continue
		}
		form := s.Forms[t.Name]
		tool := Tool{Name: t.Name, Title: t.Title, Description: t.Description, Input: t.InputSchema, extras: form.Extras}
		if form.Output != "" {
			tool.Output = json.RawMessage(form.Output)
		}
		schema := form.Schema
		if total := used.plus(form.Cost); s.Strict && form.Strict != "" && total.within(s.Budget) {
			schema, tool.Strict, used = form.Strict, true, total
		}
		if schema != "" {
			tool.Input = json.RawMessage(s.Pipeline.Restricted(t.Name, schema))
		}
		offered = append(offered, tool)
	}
	return offered, nil
}

// Offered is Tools for a method that cannot return an error: it reports the error as a failure, and offers nothing.
func (s Settings) Offered() []Tool {
	offered, err := s.Tools()
	if err != nil {
		s.ReportNoTools(err)
	}
	return offered
}

// ReportNoTools tells the program why nothing is offered.
func (s Settings) ReportNoTools(err error) {
	s.report(context.Background(), "", fmt.Errorf("no tool is offered: %w", err))
}

func (c Cost) plus(d Cost) Cost {
	return Cost{c.Tools + d.Tools, c.Optional + d.Optional, c.Unions + d.Unions}
}

func (c Cost) within(most Cost) bool {
	return c.Tools <= most.Tools && c.Optional <= most.Optional && c.Unions <= most.Unions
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
