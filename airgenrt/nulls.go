package airgenrt

import (
	"math"
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A nullFinder finds the nulls of a call that stand for absent properties. It reads the schema, not the faults:
// while the nulls are there no branch of a union matches, and the faults cannot tell which one was meant.
type nullFinder struct {
	schema, call *tree
	found        []int32

	// Answers about the value at hand and its members, which keep shared schemas from taking exponential time.
	fits    map[[2]int32]bool // by schema and value
	misfits map[int32]int     // by schema
}

// absentNulls returns the members of call that are null, optional and not nullable, in order.
func (c *Contract) absentNulls(call *tree) []int32 {
	f := nullFinder{schema: c.shownSchema(), call: call, fits: map[[2]int32]bool{}, misfits: map[int32]int{}}
	if f.schema != nil && f.holdsNull(0) {
		f.visit(0, []outlinePart{{0, true}})
	}
	return f.found
}

func (f *nullFinder) holdsNull(value int32) bool {
	return f.call.is(value, Object|Array) && strings.Contains(f.call.literal(value), "null")
}

func (f *nullFinder) visit(value int32, schemas []outlinePart) {
	clear(f.fits)
	clear(f.misfits)
	place := outline{schema: f.schema, choose: func(union int32) []int32 { return f.nearest(union, value) }}
	for _, part := range schemas {
		place.add(part.node, part.certain)
	}
	for child := range f.call.children(value) {
		switch {
		case f.holdsNull(child):
			f.visit(child, place.below(f.call.step(child)))
		case f.call.is(value, Object) && f.call.is(child, Null) && f.isAbsent(place, child):
			f.found = append(f.found, child)
		}
	}
}

// isAbsent reports whether a null is that of an optional property that cannot be null. Where the branch is in doubt, a null
// stays if any branch takes it.
func (f *nullFinder) isAbsent(place outline, null int32) bool {
	t, key := f.schema, f.call.key(null)
	var isRefused, mayBeOptional, mayBeNull bool
	for _, part := range place.parts {
		isRequired := requires(t, part.node, key)
		if isRequired && part.certain {
			return false
		}
		if property := t.member(t.member(part.node, "properties"), key); property >= 0 {
			takesNull := f.mayFit(property, null)
			isRefused = isRefused || part.certain && !takesNull
			mayBeOptional = mayBeOptional || !isRequired
			mayBeNull = mayBeNull || takesNull
		}
	}
	return mayBeOptional && (isRefused || !mayBeNull)
}

// mayFit reports whether value meets the types and constants of a schema. No other keyword bears on null, so for
// null the answer is exact. An absent schema, -1, asks nothing.
func (f *nullFinder) mayFit(schema, value int32) bool {
	t := f.schema
	if !t.is(schema, Object) {
		return schema < 0 || t.literal(schema) != "false"
	}
	pair := [2]int32{schema, value}
	fits, isKnown := f.fits[pair]
	if !isKnown {
		fits = true
		for keyword := range t.children(schema) {
			fits = fits && f.mayPass(keyword, value)
		}
		f.fits[pair] = fits
	}
	return fits
}

func (f *nullFinder) mayPass(keyword, value int32) bool {
	t, isExact := f.schema, f.call.is(value, Null)
	fitting := func() (n int32) {
		for branch := range t.children(keyword) {
			n += int32(mem.OneIf(f.mayFit(branch, value)))
		}
		return n
	}
	switch t.key(keyword) {
	case "type":
		return f.call.is(value, typesNamed(t, keyword))
	case "const", "enum":
		// An object or array may yet lose a null and become equal.
		return slices.ContainsFunc(valuesListed(t, keyword), func(n int32) bool {
			return f.call.is(value, t.types(n)&(Object|Array)) || equal(t, n, f.call, value)
		})
	case "$ref":
		return f.mayFit(referent(t, keyword), value)
	case "allOf":
		return fitting() == t.nodes[keyword].count
	case "anyOf":
		return fitting() > 0
	case "oneOf":
		return fitting() == 1 || !isExact && fitting() > 1
	case "not":
		return !isExact || !f.mayFit(keyword, value)
	case "if":
		consequence := "else"
		if f.mayFit(keyword, value) {
			consequence = "then"
		}
		return !isExact || f.mayFit(t.member(t.nodes[keyword].parent, consequence), value)
	}
	return true
}

// nearest returns the branches of a union that value fits best.
func (f *nullFinder) nearest(union, value int32) []int32 {
	least := f.leastMisfit(union, value)
	return slices.DeleteFunc(slices.Collect(f.schema.children(union)), func(branch int32) bool { return f.misfit(branch, value) > least })
}

func (f *nullFinder) leastMisfit(union, value int32) int {
	least := math.MaxInt
	for branch := range f.schema.children(union) {
		least = min(least, f.misfit(branch, value))
	}
	return least
}

// misfit weighs what plainly speaks against a schema for an object or array: its type, its keys, and the types and
// constants of its members. It is 0 for a schema that value meets once its absent nulls are gone.
func (f *nullFinder) misfit(schema, value int32) int {
	t := f.schema
	total, isKnown := f.misfits[schema]
	if isKnown {
		return total
	}
	if total = wrongKind * mem.OneIf(!f.mayFit(schema, value)); total == 0 && t.is(schema, Object) {
		for keyword := range t.children(schema) {
			total = min(total+f.misfitOf(keyword, value), wrongKind)
		}
	}
	f.misfits[schema] = total
	return total
}

func (f *nullFinder) misfitOf(keyword, value int32) (total int) {
	t := f.schema
	switch t.key(keyword) {
	case "$ref":
		return f.misfit(referent(t, keyword), value)
	case "anyOf", "oneOf":
		return f.leastMisfit(keyword, value)
	case "allOf":
		for part := range t.children(keyword) {
			total = max(total, f.misfit(part, value))
		}
	case "required":
		for key := range t.children(keyword) {
			total += mem.OneIf(f.call.is(value, Object) && f.call.member(value, t.text(key)) < 0)
		}
	case "properties":
		for property := range t.children(keyword) {
			member := f.call.member(value, t.key(property))
			mayBeAbsent := member < 0 || f.call.is(member, Null) && !requires(t, t.nodes[keyword].parent, t.key(property))
			total += mem.OneIf(!mayBeAbsent && !f.mayFit(property, member))
		}
	case "additionalProperties":
		owner := t.nodes[keyword].parent
		if t.literal(keyword) == "false" && t.member(owner, "patternProperties") < 0 && f.call.is(value, Object) {
			properties := t.member(owner, "properties")
			for member := range f.call.children(value) {
				total += mem.OneIf(!f.call.is(member, Null) && t.member(properties, f.call.key(member)) < 0)
			}
		}
	}
	return total
}
