// Package spell finds the word that was probably meant. It serves the generator and generated code, and is no API
// for other programs.
package spell

import (
	"slices"
	"strings"
	"unicode"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// MaxWord is the length past which a word is taken for no misspelling of anything.
const MaxWord = 128

// A Tolerance gives the lengths from which a word may have one typing slip, and two.
type Tolerance struct{ OneFrom, TwoFrom int }

// Nearest returns the name that word is a slip of: another case or separator, or a letter or two.
// Of equally near names the first wins.
func (t Tolerance) Nearest(word string, names []string) (meant string, found bool) {
	var wordBuf, nameBuf [32]rune
	folded, best := fold(wordBuf[:0], word), 3
	for _, name := range names {
		other := fold(nameBuf[:0], name)
		longer := max(len(folded), len(other))
		allowed := mem.OneIf(longer >= t.OneFrom) + mem.OneIf(longer >= t.TwoFrom)
		for edits := 0; edits <= allowed && edits < best; edits++ {
			if withinEdits(folded, other, edits) {
				meant, found, best = name, true, edits
			}
		}
	}
	return meant, found
}

// ofModels is narrow, because a model follows a wrong suggestion more readily than a person does.
var ofModels = Tolerance{OneFrom: 4, TwoFrom: 9}

// Meant returns the name that a model's word is a slip of, or else the only name that it shortens or extends.
func Meant(word string, names []string) (meant string, found bool) {
	if len(word) > MaxWord {
		return "", false
	}
	meant, found = ofModels.Nearest(word, names)
	if found || len(word) < 3 {
		return meant, found
	}
	var wordBuf, nameBuf [32]rune
	folded := fold(wordBuf[:0], word)
	for _, name := range names {
		if other := fold(nameBuf[:0], name); len(folded) >= 3 && isAtAnEnd(folded, other) || extends(folded, other) {
			if found {
				return "", false
			}
			meant, found = name, true
		}
	}
	return meant, found
}

func isAtAnEnd(part, whole []rune) bool {
	return len(part) <= len(whole) && (slices.Equal(part, whole[:len(part)]) || slices.Equal(part, whole[len(whole)-len(part):]))
}

// extends reports whether word is the plural of name, or is mostly name, as is_dry_run is dry_run.
func extends(word, name []rune) bool {
	isPlural := len(word) == len(name)+1 && word[len(name)] == 's'
	return (isPlural || len(name) >= 4 && 2*len(name) > len(word)) && isAtAnEnd(name, word)
}

// InOtherCase returns the only name that differs from word in letter case alone.
func InOtherCase(word string, names []string) (meant string, found bool) {
	for _, name := range names {
		if strings.EqualFold(name, word) {
			if found && name != meant {
				return "", false
			}
			meant, found = name, true
		}
	}
	return meant, found
}

// fold appends word to dst without its case and separators.
func fold(dst []rune, word string) []rune {
	for _, r := range word {
		if r != '_' && r != '-' && r != '.' && r != ' ' {
			dst = append(dst, unicode.ToLower(unicode.ToUpper(r)))
		}
	}
	return dst
}

// withinEdits reports whether so many insertions, deletions, changes and swaps of neighbours turn a into b.
func withinEdits(a, b []rune, edits int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) == 0 || len(b) == 0:
		return len(a)+len(b) <= edits
	case edits == 0 || len(a) > len(b)+edits || len(b) > len(a)+edits:
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	edits--
	return withinEdits(a[1:], b[1:], edits) || withinEdits(a[1:], b, edits) || withinEdits(a, b[1:], edits) ||
		swapped && withinEdits(a[2:], b[2:], edits)
}
