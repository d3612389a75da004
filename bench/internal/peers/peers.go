// Package peers puts airgen and the other ways to read a call behind one signature.
package peers

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	"github.com/mailru/easyjson"
	"github.com/santhosh-tekuri/jsonschema/v5"
	segmentio "github.com/segmentio/encoding/json"

	"github.com/airgen/airgen/bench/internal/subject"
	"github.com/airgen/airgen/bench/internal/workload"
	"github.com/airgen/airgen/bench/schemas"
)

// A Decoder reads one call into a struct. It is not safe for concurrent use.
type Decoder = func(call []byte) error

// A Peer is a library, made ready for one case.
type Peer struct {
	Name      string
	Validates bool // it checks the schema too
	Decode    Decoder
}

type library struct {
	name      string
	validates bool
	prepare   func(tool string) (Decoder, error)
}

var libraries = []library{
	{"airgen", true, func(tool string) (Decoder, error) { return subject.Decoders[tool], nil }},
	{"sonic", false, reflective(sonic.Unmarshal)},
	{"goccy", false, reflective(goccy.Unmarshal)},
	{"segmentio", false, reflective(segmentio.Unmarshal)},
	{"easyjson", false, generatedByEasyJSON},
	{"encoding/json", false, reflective(json.Unmarshal)},
	{"ogen", true, func(tool string) (Decoder, error) { return bindings[tool].ogen, nil }},
	{"jsonschema/v5", true, validatedByV5},
	{"MCP SDK", true, servedByMCP},
}

// For returns the peers that take part in a case, airgen first. Each has given
// the right verdict on every call, so that none is timed on an early exit.
func For(c workload.Case) ([]Peer, error) {
	calls := c.Calls()
	var ready []Peer
	for _, l := range libraries {
		if c.Refused && !l.validates {
			continue
		}
		decode, err := l.prepare(c.Tool)
		if err == nil {
			err = c.Verify(decode, calls)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, %s: %w", c.Name, l.name, err)
		}
		ready = append(ready, Peer{l.name, l.validates, decode})
	}
	return ready, nil
}

func reflective(unmarshal func([]byte, any) error) func(string) (Decoder, error) {
	return func(tool string) (Decoder, error) {
		blank := bindings[tool].blank
		return func(call []byte) error { return unmarshal(call, blank()) }, nil
	}
}

func generatedByEasyJSON(tool string) (Decoder, error) {
	blank := bindings[tool].blank
	return func(call []byte) error { return easyjson.Unmarshal(call, blank()) }, nil
}

// validatedByV5 reads a call twice with encoding/json: as a tree for the validator, then as a struct.
func validatedByV5(tool string) (Decoder, error) {
	text, err := schemas.Input(tool)
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat = true
	if err := compiler.AddResource(tool, bytes.NewReader(text)); err != nil {
		return nil, err
	}
	schema, err := compiler.Compile(tool)
	if err != nil {
		return nil, err
	}
	blank := bindings[tool].blank
	return func(call []byte) error {
		var tree any
		if err := json.Unmarshal(call, &tree); err != nil {
			return err
		}
		if err := schema.Validate(tree); err != nil {
			return err
		}
		return json.Unmarshal(call, blank())
	}, nil
}
