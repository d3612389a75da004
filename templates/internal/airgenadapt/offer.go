// Package airgenadapt holds what the SDK adapters share.
package airgenadapt

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/airgen/airgen/templates/internal/tools"
)

// A Form is what one provider needs of a tool beyond [tools.Tool]. Its texts are JSON, or empty.
type Form struct {
	Schema string // of the arguments, where it differs from the tool's own
	Strict string // of the arguments in strict mode, where the tool has one
	Output string // of a result that is an object
	Extras string // further keys of the provider's envelope
	Cost   Cost
}

// A Cost is what strict tools count towards the limits of one request.
type Cost struct{ Tools, Optional, Unions int }

// Settings are the fields of an adapter, with its forms.
type Settings struct {
	Guard     *tools.Guard
	Offer     func(tool string) bool
	OnFailure func(ctx context.Context, tool string, err error) string

	Forms  map[string]Form
	Strict bool
	Budget Cost                 // of the strict tools of one request
	Unwrap func(result any) any // takes the SDK's own result out of the union that its constructors return
}

// A Tool is a tool as it is offered.
type Tool struct {
	Name, Title, Description string
	Input, Output            json.RawMessage
	Strict                   bool
	extras                   string
}

// Tools returns the tools on offer, sorted by name. They are strict, if asked to be, while the budget lasts.
func (s Settings) Tools() []Tool {
	var offered []Tool
	var spent Cost
	for _, t := range tools.Tools() {
		if !s.offers(t.Name) {
			continue
		}
		form := s.Forms[t.Name]
		tool := Tool{Name: t.Name, Title: t.Title, Description: t.Description, extras: form.Extras}
		tool.Input = json.RawMessage(cmp.Or(form.Schema, string(t.InputSchema)))
		if form.Output != "" {
			tool.Output = json.RawMessage(form.Output)
		}
		if total := spent.plus(form.Cost); s.Strict && form.Strict != "" && total.within(s.Budget) {
			tool.Input, tool.Strict, spent = json.RawMessage(form.Strict), true, total
		}
		offered = append(offered, tool)
	}
	return offered
}

func (s Settings) offers(name string) bool {
	_, exists := s.Forms[name]
	return exists && (s.Offer == nil || s.Offer(name))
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

// NullIsAbsent returns g, or in OpenAI's strict mode a copy that reads null as a property left out.
func NullIsAbsent(g *tools.Guard, strict bool) *tools.Guard {
	if !strict || g == nil {
		return g
	}
	lenient := *g
	lenient.NullIsAbsent = true
	return &lenient
}
