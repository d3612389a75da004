package airgenrt

import (
	"slices"
	"strings"
)

// sharpen adds to a fault what the decoder could not know where it stood, but the shown schema says of the place.
func (o outline) sharpen(t *tree, f *fault) {
	switch {
	case f.code == "not" && f.want == ruledOut:
		o.sharpenNot(t, f)
	case f.code == "oneOf" && f.got != "":
		o.sharpenOneOf(t, f)
	case f.code == "type", f.code == "enum", f.code == "const":
		o.sharpenChoice(t, f)
	}
}

// keywords returns the values of a keyword in the parts that surely apply.
func (o outline) keywords(name string) (values []int32) {
	for _, part := range o.parts {
		if n := o.schema.member(part.node, name); n >= 0 && part.certain {
			values = append(values, n)
		}
	}
	return values
}

// sharpenChoice names the values and types that were left aside when the decoder chose a variant by JSON type.
func (o outline) sharpenChoice(t *tree, f *fault) {
	s := o.schema
	if enums := o.keywords("enum"); len(enums) == 1 && o.keywords("type") == nil {
		listed := valuesListed(s, enums[0])
		if !slices.ContainsFunc(listed, func(n int32) bool { return equal(s, n, t, f.node) }) {
			*f = fault{code: "enum", node: f.node}
			for _, n := range listed {
				f.values = append(f.values, s.literal(n))
			}
		}
		return
	}
	if f.code == "type" {
		return
	}
	for _, union := range slices.Concat(o.keywords("anyOf"), o.keywords("oneOf")) {
		for branch := range s.children(union) {
			if n := s.member(branch, "type"); n >= 0 && s.member(branch, "enum") < 0 && s.member(branch, "const") < 0 {
				f.others |= typesNamed(s, n) &^ t.types(f.node)
			}
		}
	}
}

func (o outline) sharpenNot(t *tree, f *fault) {
	s, nots := o.schema, o.keywords("not")
	if len(nots) != 1 {
		return
	}
	f.want = "a value that does not match " + printable(s.literal(nots[0]), maxList)
	if keys := o.requiredAndSent(nots[0], t, f.node); keys != "" && s.nodes[nots[0]].count == 1 {
		f.want, f.got = "an object without "+keys, "one with"
		if s.nodes[s.member(nots[0], "required")].count > 1 {
			f.want, f.got = "not all of "+keys+" at once", "them all"
		}
	}
}

func (o outline) sharpenOneOf(t *tree, f *fault) {
	var sent []string
	for _, union := range o.keywords("oneOf") {
		for branch := range o.schema.children(union) {
			if keys := o.requiredAndSent(branch, t, f.node); keys != "" && !slices.Contains(sent, keys) {
				sent = append(sent, keys)
			}
		}
	}
	if len(sent) > 1 {
		f.got += " (" + shorten(strings.Join(sent, "; "), maxList) + "); keep the keys of only one"
	}
}

// requiredAndSent lists the keys that a schema requires, if the object has them all.
func (o outline) requiredAndSent(schema int32, t *tree, object int32) string {
	var keys []string
	for n := range o.schema.children(o.schema.member(schema, "required")) {
		if t.member(object, o.schema.text(n)) < 0 {
			return ""
		}
		keys = append(keys, o.schema.text(n))
	}
	return list(keys, spellKey)
}

// keyPatterns returns the patterns that make keys known.
func (o outline) keyPatterns() (patterns []string) {
	for _, group := range o.keywords("patternProperties") {
		for n := range o.schema.children(group) {
			patterns = append(patterns, o.schema.key(n))
		}
	}
	return patterns
}
