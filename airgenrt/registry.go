package airgenrt

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// A Call is the checked arguments of one tool, of any generated package.
type Call interface {
	ToolName() string
	NeedsApproval() bool
	Validate() error
	MarshalJSON() ([]byte, error)
}

// A Registry is the tools of a generated package, whose types Handler, Funcs and Call are H, F and C.
type Registry[H, F any, C Call] struct {
	Contracts []*Contract // sorted by name

	// Read decodes a call to the named tool.
	Read func(tool string, d *Decoder) C
	// FirstPass is Read with a Decoder of its own, which can then stay on the stack.
	FirstPass func(tool string, raw Text, l Leniency) (call C, ok bool)
	// Encode writes a call.
	Encode func(C, *Encoder)
	// SearchFuncs tells the search of each field.
	SearchFuncs func(*F, FuncSearch) FuncSearch
	// Run calls the function of a call's tool if that is set, and else the handler's method.
	Run func(context.Context, H, *F, C) (any, error)
	// CheckResult returns the JSON of a result if its tool has an output schema. It is nil when none has.
	CheckResult func(tool string, result any) ([]byte, error)
}

// A FuncSearch finds out which fields of a Funcs are set.
type FuncSearch struct {
	tool           string
	found, someSet bool
}

// Note tells s whether the function of a tool is set.
func (s *FuncSearch) Note(tool string, isSet bool) {
	if isSet {
		s.found, s.someSet = s.found || tool == s.tool, true
	}
}

// A Tool is a definition as the model is shown it. What the definition lacks is empty.
type Tool toolFields

type toolFields = struct {
	Name, Title, Description  string
	InputSchema, OutputSchema json.RawMessage
	Annotations, Meta, Icons  json.RawMessage // as MCP defines them
}

func (c *Contract) tool() Tool {
	raw := func(text string) json.RawMessage {
		if text == "" {
			return nil
		}
		return json.RawMessage(text)
	}
	return Tool{
		Name: c.Name, Title: c.Title, Description: c.Description,
		InputSchema: raw(c.InputSchema), OutputSchema: raw(c.OutputSchema),
		Annotations: raw(c.Annotations), Meta: raw(c.Meta), Icons: raw(c.Icons),
	}
}

// contract returns that of the named tool, or nil.
func (r *Registry[H, F, C]) contract(tool string) *Contract {
	i, found := slices.BinarySearchFunc(r.Contracts, tool, func(c *Contract, name string) int { return strings.Compare(c.Name, name) })
	if !found {
		return nil
	}
	return r.Contracts[i]
}

// Tools returns tools as a package's own type.
func Tools[T ~toolFields](tools []Tool, err error) ([]T, error) {
	if err != nil {
		return nil, err
	}
	own := make([]T, len(tools))
	for i, tool := range tools {
		own[i] = T(tool)
	}
	return own, nil
}

// Decode checks and decodes a call, with no options and no approval.
func (r *Registry[H, F, C]) Decode(tool string, raw Text) (C, error) {
	if call, ok := r.FirstPass(tool, raw, Leniency{}); ok {
		return call, nil
	}
	call, _, refusal := r.With(new(Guard[H, F, C])).reread(&Request{Tool: tool}, raw, Leniency{})
	if refusal != nil {
		return *new(C), refusal
	}
	return call, nil
}

var (
	errNoHandler = errors.New("no Handler to run the call")
	errNoCall    = errors.New("no Call to run")
)

// Dispatch runs the method of h that call is for, and checks its result.
func (r *Registry[H, F, C]) Dispatch(ctx context.Context, h H, call C) (any, error) {
	switch {
	case any(h) == nil:
		return nil, errNoHandler
	case any(call) == nil:
		return nil, errNoCall
	}
	outcome := r.With(&Guard[H, F, C]{Handler: h}).dispatch(ctx, call, call)
	return outcome.Result, outcome.Err
}
