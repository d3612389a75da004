package airgenrt

import (
	"strings"
	"unicode"
)

// maxName is the length past which a word is taken for no misspelling of anything.
const maxName = 128

// misspelling returns the name that word is a slip of: another case or separator, or a letter or two.
func misspelling(word string, names []string) (meant string, found bool) {
	if len(word) > maxName {
		return "", false
	}
	var wordBuf, nameBuf [32]rune
	folded, best := fold(wordBuf[:0], word), 3
	for _, name := range names {
		other := fold(nameBuf[:0], name)
		longer := max(len(folded), len(other))
		allowed := oneIf(longer >= 4) + oneIf(longer >= 9)
		for edits := 0; edits <= allowed && edits < best; edits++ {
			if withinEdits(folded, other, edits) {
				meant, found, best = name, true, edits
			}
		}
	}
	return meant, found
}

// suggestion is misspelling, or else the only name that has word as its start or end.
func suggestion(word string, names []string) (meant string, found bool) {
	if meant, found = misspelling(word, names); found || len(word) < 3 || len(word) > maxName {
		return meant, found
	}
	word = strings.ToLower(word)
	for _, name := range names {
		if lower := strings.ToLower(name); strings.HasPrefix(lower, word) || strings.HasSuffix(lower, word) {
			if found {
				return "", false
			}
			meant, found = name, true
		}
	}
	return meant, found
}

// inOtherCase returns the only name that differs from word in letter case alone.
func inOtherCase(word string, names []string) (meant string, found bool) {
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
