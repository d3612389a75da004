package airgenrt

import (
	"slices"
	"strings"
)

// addBranches adds to a fault what the other branches allow, since the decoder saw only the one that it chose.
func (p *place) addBranches(t *tree, f *fault) {
	switch {
	case f.code == "not" && f.want == ruledOut && p.not != "":
		p.explainNot(t, f)
	case f.code == "oneOf" && f.got != "":
		p.explainOneOf(t, f)
	case f.code == "type", f.code == "enum", f.code == "const":
		p.addChoices(t, f)
	}
}

// addChoices names the values and types that were left aside when the decoder chose a variant by JSON type.
func (p *place) addChoices(t *tree, f *fault) {
	switch {
	case p.values != nil && p.types == 0 && !p.lists(t, f.node):
		code := "enum"
		if f.code == "const" && len(p.values) == 1 {
			code = f.code
		}
		if f.code == "type" || len(f.choices)+len(f.values) == 0 || p.listsSeveralTypes() {
			*f = fault{code: code, node: f.node, values: p.values}
		}
	case f.code != "type":
		f.others |= p.otherTypes &^ t.types(f.node)
		if f.takesNull && !slices.Contains(f.values, "null") {
			f.others |= Null
		}
	}
}

//go:noinline
func (p *place) lists(t *tree, n int32) bool {
	return slices.ContainsFunc(p.values, func(text string) bool {
		return typesStarting(text[0]) == t.types(n) && (t.is(n, Array|Object) || equalScalars(text, t.literal(n)))
	})
}

//go:noinline
func (p *place) listsSeveralTypes() bool {
	return slices.ContainsFunc(p.values, func(text string) bool { return typesStarting(text[0]) != typesStarting(p.values[0][0]) })
}

func (p *place) explainNot(t *tree, f *fault) {
	f.want = "a value that does not match " + printable(p.not, maxList)
	switch keys := sentKeys(p.notRequired, t, f.node); {
	case keys == "":
	case len(p.notRequired) > 1:
		f.want, f.got = "not all of "+keys+" at once", "them all"
	default:
		f.want, f.got = "an object without "+keys, "one with"
	}
}

func (p *place) explainOneOf(t *tree, f *fault) {
	var sent []string
	for _, required := range p.oneOf {
		if keys := sentKeys(required, t, f.node); keys != "" && !slices.Contains(sent, keys) {
			sent = append(sent, keys)
		}
	}
	if len(sent) > 1 {
		f.got += " (" + shorten(strings.Join(sent, "; "), maxList) + "); keep the keys of only one"
	}
}

// sentKeys lists keys, if the object has them all.
func sentKeys(keys []string, t *tree, object int32) string {
	if slices.ContainsFunc(keys, func(key string) bool { return t.member(object, key) < 0 }) {
		return ""
	}
	return list(keys, spellKey)
}
