// Package peers puts airgen and the other ways to read a call behind one signature.
package peers

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/bytedance/sonic"
	jsonv2 "github.com/go-json-experiment/json"
	goccy "github.com/goccy/go-json"
	"github.com/mailru/easyjson"
	"github.com/santhosh-tekuri/jsonschema/v5"
	segmentio "github.com/segmentio/encoding/json"

	"github.com/airgen/airgen/bench/internal/subject"
	"github.com/airgen/airgen/bench/internal/workload"
	"github.com/airgen/airgen/bench/schemas"
)

// A Decoder takes one call along the path of its case. It is not safe for concurrent use.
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
	prepare   func(workload.Case) (Decoder, error)
}

var decoders = []library{
	{"sonic", false, reflective(sonic.Unmarshal)},
	{"goccy", false, reflective(goccy.Unmarshal)},
	{"segmentio", false, reflective(segmentio.Unmarshal)},
	{"easyjson", false, generatedByEasyJSON},
	{"encoding/json", false, reflective(json.Unmarshal)},
	{"json/v2", false, reflective(func(call []byte, v any) error { return jsonv2.Unmarshal(call, v) })},
}

var validators = []library{
	{"ogen", true, func(c workload.Case) (Decoder, error) { return bindings[c.Tool].ogen, nil }},
	{"jsonschema/v5", true, validatedByV5},
	{"MCP SDK", true, servedByMCP},
}

// For returns the peers that take part in a case, airgen first. Each has given
// the right verdict on every call, so that none is timed on an early exit.
func For(c workload.Case, calls [][]byte) ([]Peer, error) {
	var ready []Peer
	for _, l := range librariesFor(c.Path) {
		if c.Refused && !l.validates {
			continue
		}
		decode, err := l.prepare(c)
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

func generatedByAirgen(c workload.Case) (Decoder, error) { return subject.Decoders[c.Tool], nil }

// structsFor returns the source of the structs that a peer fills. A Guard allocates its call, so beside it they do too.
func structsFor(c workload.Case) func() easyjson.Unmarshaler {
	if c.Path == workload.Decode {
		return bindings[c.Tool].blank
	}
	return bindings[c.Tool].fresh
}

func reflective(unmarshal func([]byte, any) error) func(workload.Case) (Decoder, error) {
	return func(c workload.Case) (Decoder, error) {
		blank := structsFor(c)
		return func(call []byte) error { return unmarshal(call, blank()) }, nil
	}
}

func generatedByEasyJSON(c workload.Case) (Decoder, error) {
	blank := structsFor(c)
	return func(call []byte) error { return easyjson.Unmarshal(call, blank()) }, nil
}

// validatedByV5 reads a call twice with encoding/json: as a tree for the validator, then as a struct.
func validatedByV5(c workload.Case) (Decoder, error) {
	tool := c.Tool
	definition, err := schemas.Of(tool)
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat = true
	if err := compiler.AddResource(tool, bytes.NewReader(definition.InputSchema)); err != nil {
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
