// Package spell finds the word that the author of a definition probably meant.
package spell

import "github.com/airgen/airgen/airgenrt/spell"

// Nearest returns the candidate that word is a near miss of: the same but for letter case and separators, or also
// a typing slip away (two in a word of eight letters or more, none below three).
func Nearest(word string, candidates []string) (string, bool) {
	return spell.Tolerance{OneFrom: 3, TwoFrom: 8}.Nearest(word, candidates)
}
