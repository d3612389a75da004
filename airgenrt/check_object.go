package airgenrt

import (
	"slices"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
)

// Closed says that v is the root, which is closed even when no property is named.
func (v Value) Closed() {
	if v.is(Object) {
		v.mark(namesKeys)
	}
}

// SkipToolRules checks v by plain JSON Schema, since an enclosing schema may allow more keys.
func (v Value) SkipToolRules() { v.c.spec = true }

// PropertyCount is the keywords minProperties and maxProperties.
func (v Value) PropertyCount(least, most int) {
	if v.is(Object) && (v.count() <= most || !v.mayLoseMembers()) {
		v.within(propertyCount, v.count(), least, most)
	}
}

// find returns the member that a schema names, or -1.
func (v Value) find(key string) int32 {
	v.mark(namesKeys)
	member := v.member(key)
	if member >= 0 {
		v.at(member).mark(knownKey)
	}
	return member
}

// Required is the keyword required.
func (v Value) Required(keys ...string) {
	for _, key := range keys {
		if v.is(Object) && v.find(key) < 0 && !v.isUnfinished() {
			v.refuse(missingFault("required", key))
		}
	}
}

// Property is one entry of the keyword properties.
func (v Value) Property(key string, check Check) {
	if !v.is(Object) {
		return
	}
	if member := v.find(key); member >= 0 {
		v.evaluate(v.at(member), check)
	}
}

// PatternProperty is one entry of the keyword patternProperties.
func (v Value) PatternProperty(p *Pattern, check Check) {
	if !v.is(Object) {
		return
	}
	v.mark(namesKeys)
	for member := v.c.tree.firstChild(v.node); member >= 0; member = v.c.tree.nextSibling(member) {
		if p.Match(v.c.tree.key(member)) {
			v.at(member).mark(knownKey)
			v.evaluate(v.at(member), check)
		}
	}
}

// AdditionalProperties is the keyword additionalProperties, beside the given properties and patternProperties.
func (v Value) AdditionalProperties(keys []string, patterns []*Pattern, check Check) {
	if !v.is(Object) {
		return
	}
	v.mark(decidesOtherKeys)
	for member := v.c.tree.firstChild(v.node); member >= 0; member = v.c.tree.nextSibling(member) {
		key := v.c.tree.key(member)
		if !slices.Contains(keys, key) && !slices.ContainsFunc(patterns, func(p *Pattern) bool { return p.Match(key) }) {
			v.evaluate(v.atAdditional(member), check)
		}
	}
}

// UnevaluatedProperties is the keyword unevaluatedProperties. It comes last, and Track first.
func (v Value) UnevaluatedProperties(check Check) {
	if v.is(Object) {
		v.mark(decidesOtherKeys)
	}
	if v.is(Object) && !v.postpone() {
		v.unevaluated(check)
	}
}

// PropertyNames is the keyword propertyNames.
func (v Value) PropertyNames(check Check) {
	if !v.is(Object) {
		return
	}
	t := v.c.tree
	name := &tree{src: t.src, nodes: make([]node, 1)} // each key in turn, as a text of its own
	names := &checker{tree: name, spec: true}
	for member := t.firstChild(v.node); member >= 0; member = t.nextSibling(member) {
		if v.c.isDropped(member) {
			continue
		}
		start := t.nodes[member].keyStart
		end, _ := jsonstr.Scan(t.src, int(start)+1)
		name.nodes[0] = node{start: start, end: int32(end), parent: -1, next: 1, types: String}
		clear(name.hashes)
		*names = checker{tree: name, spec: true}
		if !names.passes(0, check) && v.at(member).fails() {
			v.at(member).refuse(nameFault(name, check))
		}
	}
}

// nameFault says why the key that is the root of name fails.
func nameFault(name *tree, check Check) fault {
	log := newFaultLog(name)
	(&checker{tree: name, spec: true, log: log}).passes(0, check)
	return fault{code: "propertyNames", want: "as the key " + log.faults[0].allowed(), got: name.echo(0)}
}

// DependentRequired is one entry of the keyword dependentRequired.
func (v Value) DependentRequired(key string, required ...string) {
	if v.member(key) < 0 || v.c.tree.mayChange(v.node) {
		return
	}
	for _, other := range required {
		if v.member(other) < 0 && v.fails() {
			f := missingFault("dependentRequired", other)
			f.got = key
			v.refuse(f)
		}
	}
}

// DependentSchema is one entry of the keyword dependentSchemas.
func (v Value) DependentSchema(key string, check Check) {
	if v.member(key) >= 0 && !v.c.tree.mayBeMended(v.node) {
		check(v)
	} else {
		v.postpone()
	}
}
