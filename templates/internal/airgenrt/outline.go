package airgenrt

import (
	"slices"
	"strings"
)

// An outline is what the schema shown to the model says about one place, over all its branches. It words hints and
// keeps StripUnknown away from declared keys. It never decides a verdict.
type outline struct {
	schema *tree // nil when the text is only a part of a call
	parts  []outlinePart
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
		o = o.step(s)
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
			target := int32(0)
			if name, ok := strings.CutPrefix(t.text(keyword), "#/$defs/"); ok {
				target = t.member(t.member(0, "$defs"), name)
			}
			o.add(target, certain)
		case "allOf", "anyOf", "oneOf", "dependentSchemas":
			for branch := range t.children(keyword) {
				o.add(branch, certain && t.key(keyword) == "allOf")
			}
		case "if", "then", "else":
			o.add(keyword, false)
		}
	}
}

func (o outline) step(s step) outline {
	t, next := o.schema, outline{schema: o.schema}
	for _, part := range o.parts {
		maybe := []string{"additionalProperties", "unevaluatedProperties"}
		exact, several := t.member(t.member(part.node, "properties"), s.key), "patternProperties"
		if s.index >= 0 {
			maybe = []string{"items", "contains", "unevaluatedItems"}
			exact, several = -1, "prefixItems"
		}
		next.add(exact, part.certain)
		for n := range t.children(t.member(part.node, several)) {
			if s.index < 0 || s.index == int(t.nodes[n].index) {
				next.add(n, false)
			}
		}
		for _, keyword := range maybe {
			if exact < 0 {
				next.add(t.member(part.node, keyword), part.certain && keyword == "items")
			}
		}
	}
	return next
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
		for n := range o.schema.children(o.schema.member(part.node, "required")) {
			if o.schema.text(n) == key {
				return false
			}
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
			case "const":
				f.values = append(f.values, t.literal(keyword))
			case "enum":
				for n := range t.children(keyword) {
					f.values = append(f.values, t.literal(n))
				}
			case "type":
				for i, name := range typeNames {
					f.types |= Types(oneIf(strings.Contains(t.literal(keyword), name)) << i)
				}
			}
		}
	}
	return f.allowed()
}
