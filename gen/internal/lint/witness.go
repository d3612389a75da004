package lint

import (
	"slices"
	"sync"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// witness returns a whole valid call that has s as this argument, or nil when it finds none.
func (a *argument) witness(s string) *jsonval.Value { return a.carrying(a.tool, s) }

// takes reports whether there is a witness. Where the properties of a call do not depend on each other, it looks
// at one alone, so that a tool's width costs nothing for each of its findings.
func (a *argument) takes(s string) bool {
	if len(a.steps) == 0 || a.isKey && len(a.steps) == 1 || a.root.properties[a.steps[0].Key] == nil || !a.root.independent() {
		return a.witness(s) != nil
	}
	narrowed, key := *a.tool, a.steps[0].Key
	narrowed.Input = schema.Having(func(n *schema.Node) {
		n.Types, n.Properties = schema.Object, []schema.Property{{Name: key, Schema: a.root.properties[key]}}
	})
	return a.carrying(&narrowed, s) != nil
}

func (a *argument) carrying(tool *schema.Tool, s string) *jsonval.Value {
	value, steps := jsonval.NewString(s), a.steps
	if !oracle.Admits(a.nodes, value, oracle.Standard) {
		return nil
	}
	sampler := sample.New(tool, 0)
	if a.isKey {
		var found bool
		steps = append(slices.Clip(steps[:len(steps)-1]), sample.Step{Key: s})
		if value, found = sampler.Least(a.values...); !found {
			return nil
		}
	}
	call, _ := sampler.Carrying(steps, value, a.variants...)
	return call
}

// A root is what all the arguments of a tool share.
type root struct {
	properties map[string]*schema.Node
	// independent reports that the tool has a valid call, in which any property may be replaced by another valid value.
	independent func() bool
}

func rootOf(tool *schema.Tool) *root {
	r := &root{properties: map[string]*schema.Node{}}
	for _, p := range tool.Input.Properties {
		r.properties[p.Name] = p.Schema
	}
	r.independent = sync.OnceValue(func() bool {
		rest := *tool.Input
		rest.Types, rest.Properties, rest.Required, rest.AdditionalProperties = schema.AnyType, nil, nil, nil
		if !rest.IsTrue() {
			return false
		}
		_, satisfiable := sample.New(tool, 0).Least(tool.Input)
		return satisfiable
	})
	return r
}
