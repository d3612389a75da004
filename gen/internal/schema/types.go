package schema

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// Types is a set of JSON types. Numbers are split in two, so that & and | are exact.
type Types uint8

// The types. Fraction never stands in a schema without Integer.
const (
	Null Types = 1 << iota
	Boolean
	Integer  // a number with a whole value
	Fraction // any other number
	String
	Array
	Object

	Numeric       = Integer | Fraction
	NoType  Types = 0
	AnyType       = Null | Boolean | Numeric | String | Array | Object
)

// TypesOf returns the types that a value of kind k can have.
func TypesOf(k jsonval.Kind) Types {
	return [...]Types{Null, Boolean, Numeric, String, Array, Object}[k]
}

// Names spells t as the type keyword does, with null last.
func (t Types) Names() []string {
	var names []string
	for k := jsonval.Bool; k <= jsonval.Object; k++ {
		switch t & TypesOf(k) {
		case NoType:
		case Integer:
			names = append(names, "integer")
		default:
			names = append(names, k.String())
		}
	}
	if t&Null != 0 {
		names = append(names, "null")
	}
	return names
}

// Admitted returns a set that holds the type of every value that n admits, and perhaps more.
func (n *Node) Admitted() Types { return n.admitted(map[*Node]Types{}) }

func (n *Node) admitted(known map[*Node]Types) Types {
	if n == nil {
		return AnyType
	}
	if types, ok := known[n]; ok {
		return types
	}
	types := n.Types
	if n.Enum != nil {
		types &= n.enumTypes()
	}
	for _, part := range slices.Concat(n.Refs, n.AllOf) {
		types &= part.admitted(known)
	}
	for _, branches := range [][]*Node{n.AnyOf, n.OneOf} {
		if len(branches) > 0 {
			types &= unionOf(branches, func(b *Node) Types { return b.admitted(known) })
		}
	}
	known[n] = types
	return types
}

func unionOf[T any](items []T, typesOf func(T) Types) Types {
	types := NoType
	for _, item := range items {
		types |= typesOf(item)
	}
	return types
}

// TypeOf returns the one type of v.
func TypeOf(v *jsonval.Value) Types {
	switch {
	case v.Kind != jsonval.Number:
		return TypesOf(v.Kind)
	case v.IsWhole():
		return Integer
	}
	return Fraction
}
