// Package check is the interpreter behind the generated decoders, which only accept or fail. From a tool's table it
// finds the faults of a call, the members that a Guard may drop, and the secrets. It words no hint.
//
// A table has two layers. The schemas of the Go types say what their decoders enforce, in one normal form. Where a
// definition asks more than a type can carry, the type has rules: the definition's own schemas, as they were written.
package check

import (
	"math"
	"slices"
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/formats"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/regex"
)

// Unbounded stands for a missing upper bound on a length or a count.
const Unbounded = math.MaxInt32

// A Schema is one schema of a table. A nil one asks nothing.
type Schema struct {
	table       *Table
	id          int
	isShared    bool // several schemas refer to it
	isSecret    bool
	holdsSecret bool // it is a secret, or leads to one

	types  tree.Types // none for the schema false
	listed *listed

	bounds   []bound
	length   span
	formats  []*formats.Format
	patterns []*regex.Pattern

	itemCount, containsCount          span
	uniqueItems, containsIsSilent     bool
	prefixItems                       []*Schema
	items, contains, unevaluatedItems *Schema

	propertyCount                                              span
	properties                                                 []property     // with the keys that are only required
	propertyIndex                                              map[string]int // nil when they are few
	required                                                   []int          // in properties
	patternProperties                                          []patternProperty
	additionalProperties, unevaluatedProperties, propertyNames *Schema
	dependents                                                 []dependent
	isClosed                                                   bool // even if it names no key

	allOf, anyOf, oneOf             []*Schema
	not, condition, then, otherwise *Schema
	notText                         string // as the model is shown it

	goType

	rootPlace     *Place
	rootPlaceMade sync.Once
}

// goType is what the schema of a Go type has besides keywords.
type goType struct {
	isNullable bool    // it takes null, or else what its allOf takes
	listsNull  bool    // and the definition has null in an enum
	number     string  // "int64", "whole" for an int64 that may be written as 1.0, or "float64"
	rules      *Schema // or nil
	listing    *Schema // of a union of constants: the definition's own schemas, for hints
	stub       *Schema // what it says that its rules may not
	isPartial  bool    // a condition above may add keys, so its rules alone close no object
	tag        string
	tags       []string       // the JSON texts of the tag's values; nil for a union by JSON type
	literalTag bool           // those values are booleans or integers, and no strings
	variantOf  map[string]int // by the tag's value or the type's name, an index in anyOf
	user       UserType
	userWords  string   // its name, for a hint
	fieldless  []string // keys that are declared, but have no field
	defaults   []int    // in properties
}

type span struct{ least, most int }

func (s span) isOpen() bool { return s == span{0, Unbounded} }

// listed is the keyword enum or const.
type listed struct {
	keyword string
	values  []string  // JSON texts
	set     *tree.Set // nil for a few scalars
}

// A bound is a keyword that compares a number with another.
type bound struct {
	keyword, number string
	isMultiple      func(literal, divisor string) bool
}

type property struct {
	key        string
	schema     *Schema // nil for a key that is only required
	isRequired bool

	// What the field holds when the key is absent, with the defaults within it, or nil.
	absent    *tree.Tree
	isImplied bool // it has no default of its own, but is a struct with some
}

type patternProperty struct {
	pattern *regex.Pattern
	schema  *Schema
}

// A dependent is an entry of dependentRequired or of dependentSchemas.
type dependent struct {
	key      string
	required []string
	schema   *Schema
}

// indexOf returns the index of key in s.properties, or -1.
func (s *Schema) indexOf(key string) int {
	if s.propertyIndex != nil {
		return s.propertyIndex[key] - 1
	}
	for i := range s.properties {
		if s.properties[i].key == key {
			return i
		}
	}
	return -1
}

// appendMemberSchemas appends the schemas that s itself gives the value of key.
func (s *Schema) appendMemberSchemas(all []*Schema, key string) []*Schema {
	before := len(all)
	if i := s.indexOf(key); i >= 0 {
		all = appendPresent(all, s.properties[i].schema)
	}
	for _, p := range s.patternProperties {
		if p.pattern.Match(key) {
			all = append(all, p.schema)
		}
	}
	if len(all) == before {
		return appendPresent(all, s.additionalProperties)
	}
	return all
}

// appendOtherMemberSchemas appends the schemas that s may give the value of a key that it does not name.
func (s *Schema) appendOtherMemberSchemas(all []*Schema) []*Schema {
	for _, p := range s.patternProperties {
		all = append(all, p.schema)
	}
	return appendPresent(all, s.additionalProperties, s.unevaluatedProperties)
}

func (s *Schema) itemSchema(i int) *Schema {
	if i < len(s.prefixItems) {
		return s.prefixItems[i]
	}
	return s.items
}

// appendBranches appends the schemas that apply beside s under some condition.
func (s *Schema) appendBranches(all []*Schema) []*Schema {
	all = appendPresent(append(append(all, s.anyOf...), s.oneOf...), s.condition, s.then, s.otherwise)
	for _, d := range s.dependents {
		all = appendPresent(all, d.schema)
	}
	return all
}

//go:noinline
func appendPresent(all []*Schema, schemas ...*Schema) []*Schema {
	for _, s := range schemas {
		if s != nil {
			all = append(all, s)
		}
	}
	return all
}

// admitted returns the types that a valid value may have.
func (s *Schema) admitted() tree.Types {
	types := s.types
	if types&tree.Number != 0 {
		types |= tree.Integer
	}
	if s.listed != nil {
		var listed tree.Types
		for _, value := range s.listed.values {
			listed |= tree.TypesStarting(value[0])
		}
		types &= listed
	}
	for _, part := range appendPresent(slices.Clip(s.allOf), s.rules) {
		types &= part.admitted()
	}
	for _, branches := range [][]*Schema{s.anyOf, s.oneOf} {
		var either tree.Types
		for _, branch := range branches {
			either |= branch.admitted()
		}
		if branches != nil {
			types &= either
		}
	}
	if s.isNullable {
		types |= tree.Null
	}
	return types
}

// Requires returns the keys that s and its allOf require.
func (s *Schema) Requires() (keys []string) {
	for _, part := range conjuncts([]*Schema{s}) {
		for _, i := range part.required {
			keys = append(keys, part.properties[i].key)
		}
	}
	return keys
}

// RuledOut returns the keyword not as the model is shown it.
func (s *Schema) RuledOut() string { return s.notText }

// OneOf returns the branches of that keyword.
func (s *Schema) OneOf() []*Schema { return s.oneOf }
