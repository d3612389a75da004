package airgenrt

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// An outline is what the schema shown to the model says about one place, over all its branches. It words hints and
// tells a Guard's options what they may drop. It never decides a verdict.
type outline struct {
	schema *tree // nil when the text is only a part of a call
	parts  []outlinePart
	choose func(union int32) []int32 // the branches to follow; nil follows all
}

type outlinePart struct {
	node    int32
	certain bool // it applies whichever branch is taken
}

// outlineAt returns the outline of the place that p leads to.
func (c *Contract) outlineAt(p path) outline {
	o := outline{schema: c.shownSchema()}
	if o.schema != nil {
		o.add(0, true)
	}
	for _, s := range p {
		next := outline{schema: o.schema}
		for _, part := range o.below(s) {
			next.add(part.node, part.certain)
		}
		o = next
	}
	return o
}

// add takes in a schema and those that it applies to the same value.
func (o *outline) add(n int32, certain bool) {
	t := o.schema
	if !t.is(n, Object) || slices.Contains(o.parts, outlinePart{n, certain}) {
		return
	}
	o.parts = append(o.parts, outlinePart{n, certain})
	for keyword := range t.children(n) {
		switch t.key(keyword) {
		case "$ref":
			o.add(referent(t, keyword), certain)
		case "allOf", "dependentSchemas":
			for branch := range t.children(keyword) {
				o.add(branch, certain && t.key(keyword) == "allOf")
			}
		case "anyOf", "oneOf":
			branches := slices.Collect(t.children(keyword))
			if o.choose != nil {
				branches = o.choose(keyword)
			}
			for _, branch := range branches {
				o.add(branch, certain && len(branches) == 1)
			}
		case "if", "then", "else":
			o.add(keyword, false)
		}
	}
}

// below returns the schemas that the parts give to one member or item.
func (o outline) below(s step) (schemas []outlinePart) {
	t := o.schema
	for _, part := range o.parts {
		add := func(n int32, certain bool) {
			if n >= 0 {
				schemas = append(schemas, outlinePart{n, part.certain && certain})
			}
		}
		own, rest, unevaluated := int32(-1), "items", "unevaluatedItems"
		patterns := t.member(part.node, "patternProperties")
		if s.index < 0 {
			own, rest, unevaluated = t.member(t.member(part.node, "properties"), s.key), "additionalProperties", "unevaluatedProperties"
			for n := range t.children(patterns) {
				add(n, false)
			}
		} else {
			for n := range t.children(t.member(part.node, "prefixItems")) {
				if s.index == int(t.nodes[n].index) {
					own = n
				}
			}
			add(t.member(part.node, "contains"), false)
		}
		if add(own, true); own < 0 {
			add(t.member(part.node, rest), patterns < 0)
			add(t.member(part.node, unevaluated), false)
		}
	}
	return schemas
}

// keys returns the keys that some branch declares.
func (o outline) keys() []string {
	var keys []string
	add := func(key string) {
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	for _, part := range o.parts {
		for n := range o.schema.children(o.schema.member(part.node, "properties")) {
			add(o.schema.key(n))
		}
		for n := range o.schema.children(o.schema.member(part.node, "required")) {
			add(o.schema.text(n))
		}
	}
	return keys
}

// optional reports whether key is a property that no branch requires.
func (o outline) optional(key string) (declared bool) {
	for _, part := range o.parts {
		if requires(o.schema, part.node, key) {
			return false
		}
		declared = declared || o.schema.member(o.schema.member(part.node, "properties"), key) >= 0
	}
	return declared
}

// hasBranchPatterns reports whether a branch that may not apply declares keys by a pattern.
func (o outline) hasBranchPatterns() bool {
	return slices.ContainsFunc(o.parts, func(part outlinePart) bool {
		return !part.certain && o.schema.member(part.node, "patternProperties") >= 0
	})
}

// describe says in a few words what may stand at the place, or "" when that is not plain.
func (o outline) describe() string {
	t := o.schema
	var f fault
	for _, part := range o.parts {
		for keyword := range t.children(part.node) {
			switch t.key(keyword) {
			case "const", "enum":
				for _, n := range valuesListed(t, keyword) {
					f.values = append(f.values, t.literal(n))
				}
			case "type":
				f.types |= typesNamed(t, keyword)
			}
		}
	}
	return f.allowed()
}

// referent returns the schema that a $ref stands for.
func referent(t *tree, ref int32) int32 {
	if name, ok := strings.CutPrefix(t.text(ref), "#/$defs/"); ok {
		return t.member(t.member(0, "$defs"), name)
	}
	return 0
}

func requires(t *tree, schema int32, key string) bool {
	for n := range t.children(t.member(schema, "required")) {
		if t.text(n) == key {
			return true
		}
	}
	return false
}

// typesNamed reads the keyword type.
func typesNamed(t *tree, keyword int32) (types Types) {
	for i, name := range typeNames {
		types |= Types(mem.OneIf(strings.Contains(t.literal(keyword), name)) << i)
	}
	return types
}

// valuesListed reads the keyword const or enum.
func valuesListed(t *tree, keyword int32) []int32 {
	if t.key(keyword) == "const" {
		return []int32{keyword}
	}
	return slices.Collect(t.children(keyword))
}
