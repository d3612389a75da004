// Package spell finds the word that was probably meant.
package spell

import (
	"strings"
	"unicode"
)

// Nearest returns the candidate that word is a near miss of: the same but for letter case and the separators
// "_", "-" and " ", or also a typing slip away (two in a word of eight letters or more, none below three).
// Of equally near candidates the first wins.
func Nearest(word string, candidates []string) (string, bool) {
	typed := fold(word)
	best, bestSlips := -1, 0
	for i, candidate := range candidates {
		meant := fold(candidate)
		allowed := slipsAllowed(max(len(typed), len(meant)))
		if len(typed) > len(meant)+allowed || len(meant) > len(typed)+allowed {
			continue
		}
		if slips := distance(typed, meant, allowed); slips <= allowed && (best < 0 || slips < bestSlips) {
			best, bestSlips = i, slips
		}
	}
	if best < 0 {
		return "", false
	}
	return candidates[best], true
}

func fold(word string) []rune {
	return []rune(strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, word))
}

func slipsAllowed(letters int) int {
	switch {
	case letters >= 8:
		return 2
	case letters >= 3:
		return 1
	}
	return 0
}

// distance counts the letters to add, drop, change or swap to turn a into b, giving up past limit.
// With a small limit it takes linear time.
func distance(a, b []rune, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return len(a) + len(b)
	}
	if limit == 0 {
		return 1
	}
	rest := min(distance(a[1:], b, limit-1), distance(a, b[1:], limit-1), distance(a[1:], b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}
