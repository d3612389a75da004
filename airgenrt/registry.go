package airgenrt

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A Call is the checked arguments of one tool, of any generated package.
type Call interface {
	ToolName() string
	NeedsApproval() bool
	Validate() error
	MarshalJSON() ([]byte, error)
}

// A Catalog is the tools of a generated package, and their decoders. It stands apart from the Registry so that a
// program which only decodes links neither the pipeline nor the handlers' types.
type Catalog struct {
	Contracts []*Contract // sorted by name

	// Read decodes a call to the named tool.
	Read func(tool string, d *Decoder) Call
	// FirstPass is Read with a Decoder of its own, which can then stay on the stack.
	FirstPass func(tool string, raw Text, l Leniency) (call Call, ok bool)
}

// A Registry is all that the pipeline needs of a generated package, besides a Guard.
type Registry struct {
	*Catalog

	// Encode writes a call.
	Encode func(Call, *Encoder)
	// CheckResult returns the JSON of a result if its tool has an output schema. It is nil when none has.
	CheckResult func(tool string, result any) ([]byte, error)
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
func (r *Catalog) contract(tool string) *Contract {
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

// Tools returns a copy of each definition.
func (r *Catalog) Tools() []Tool {
	tools := make([]Tool, len(r.Contracts))
	for i, c := range r.Contracts {
		tools[i] = c.tool()
	}
	return tools
}

// Decode checks and decodes a call, with no options and no approval.
func (r *Catalog) Decode(tool string, raw Text) (Call, error) {
	call, ok := r.FirstPass(tool, raw, Leniency{})
	if ok {
		return call, nil
	}
	c := r.contract(tool)
	if c == nil {
		return nil, unknownAmong(tool, r.Contracts)
	}
	var again Call // moves to the heap, so valid calls do without it
	slow := reading{Contract: c, decode: func(d *Decoder) { again = r.Read(c.Name, d) }}
	if _, refusal := slow.settle(raw); refusal != nil {
		return nil, refusal
	}
	return again, nil
}

//go:noinline
func unknownAmong(tool string, offered []*Contract) *Error {
	var names []string
	for _, c := range offered {
		names = append(names, c.Name)
	}
	return UnknownTool(tool, names)
}

var (
	errNoHandler = errors.New("no Handler to run the call")
	errNoCall    = errors.New("no Call to run")
)

// AllNil reports whether every field of a package's Funcs is nil. Under purego it cannot tell, and says false.
func AllNil[F any](funcs *F) bool { return mem.AllNil(funcs) }

// HasAny reports whether has is true of some tool.
func (r *Catalog) HasAny(has func(tool string) bool) bool {
	for _, c := range r.Contracts {
		if has(c.Name) {
			return true
		}
	}
	return false
}
