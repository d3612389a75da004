package lint

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// witness returns a whole valid call that has s as this argument, or nil when it finds none.
func (a *argument) witness(s string) *jsonval.Value { return a.carrying(a.tool, s) }

// takes reports whether there is a witness. It leaves out the properties that have no bearing on this one,
// so that a finding costs the same however wide its tool is.
func (a *argument) takes(s string) bool {
	narrowed, steps := *a.tool, a.steps
	if a.isKey {
		steps = steps[:len(steps)-1]
	}
	narrowed.Input = a.pruner.along(a.tool.Input, steps)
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

// A pruner cuts the schemas of one tool down to a path.
type pruner struct {
	tool    *schema.Tool
	objects map[*schema.Node]map[string]*schema.Node
}

// along returns n without the properties beside the steps, where they cannot affect the value at their end.
func (p *pruner) along(n *schema.Node, steps []sample.Step) *schema.Node {
	if len(steps) == 0 {
		return n
	}
	rest, narrowed := *n, *n
	rest.Types, rest.Refs, rest.Items, rest.ItemCount.Max = schema.AnyType, nil, nil, schema.Unbounded
	switch step := steps[0]; {
	case len(n.Refs) == 1 && n.Items == nil && rest.IsTrue():
		narrowed.Refs = []*schema.Node{p.along(n.Refs[0], steps)}
	case step.IsItem && n.Items != nil && len(n.Refs) == 0 && rest.IsTrue():
		narrowed.Items = p.along(n.Items, steps[1:])
	case !step.IsItem && p.independent(n)[step.Key] != nil:
		narrowed.Required = nil
		narrowed.Properties = []schema.Property{{Name: step.Key, Schema: p.along(p.independent(n)[step.Key], steps[1:])}}
	}
	return &narrowed
}

// independent returns the properties of an object if they do not depend on each other, and each required one has a value.
func (p *pruner) independent(n *schema.Node) map[string]*schema.Node {
	if properties, ok := p.objects[n]; ok {
		return properties
	}
	p.objects[n] = nil
	rest := *n
	rest.Types, rest.Properties, rest.Required, rest.AdditionalProperties = schema.AnyType, nil, nil, nil
	if !rest.IsTrue() {
		return nil
	}
	properties := map[string]*schema.Node{}
	for _, property := range n.Properties {
		properties[property.Name] = property.Schema
	}
	if slices.ContainsFunc(n.Required, func(key string) bool { return !p.hasValue(properties[key]) }) {
		return nil
	}
	p.objects[n] = properties
	return properties
}

func (p *pruner) hasValue(n *schema.Node) bool {
	if n == nil {
		return false
	}
	if n.Types&schema.Object != 0 && p.independent(n) != nil {
		return true
	}
	_, found := sample.New(p.tool, 0).Least(n)
	return found
}
