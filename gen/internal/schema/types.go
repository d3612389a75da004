package schema

import "github.com/airgen/airgen/gen/internal/jsonval"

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
