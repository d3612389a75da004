// Package pattern compiles ECMA-262 regular expressions to automata.
package pattern

// A Pattern is a compiled expression.
type Pattern struct {
	Source string
}
