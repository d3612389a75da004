// Package formats checks strings against the asserted values of the format keyword.
package formats

// A Format is a value of the format keyword that is asserted.
type Format struct {
	Name, Example string
	Alphabet      string // every character that a value can have outside quotes, or "" for any
	Valid         func(string) bool
}
