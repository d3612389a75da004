package pattern

import (
	"math/rand/v2"
	"slices"
	"unicode"
)

// preferences ranks the characters of examples, the most readable first.
var preferences = []charSet{
	span('a', 'z'), digits, span('A', 'Z'), chars("-._"), span('!', '~'), chars(" "),
	span(0xE0, 0xF6), span(0x4E00, 0x9FA5), chars("\n"), span(0xA1, 0xD7FF), surrogates.negate(),
}

const (
	lettersAndDigits = 3 // how many of the preferences are those
	printableASCII   = 6 // likewise
)

// longestExample is the most characters that are still worth showing to a reader.
const longestExample = 64

// Example returns a short, readable string of minLen to maxLen code points that p matches. It is never empty,
// and there is none when all matches are long.
func (p *Pattern) Example(minLen, maxLen int) (string, bool) {
	q := Query{Match: []*Pattern{p}, MinLen: max(minLen, 1), MaxLen: min(maxLen, longestExample)}
	if length := q.length(); length.min > length.max {
		return "", false
	} else if s, ok := guess(p.tree, length.min); ok && q.Has(s) {
		return s, true // most patterns need no automaton
	}
	s, answer := q.Find()
	return s, answer == Found
}

// rank returns the index of the first preference that set meets.
func rank(set charSet) int {
	return slices.IndexFunc(preferences, func(p charSet) bool { return len(set.intersect(p)) > 0 })
}

// pick returns a readable character of set: the first, or with rng any of the same sort.
func pick(set charSet, rng *rand.Rand) rune {
	best := rank(set)
	if best < 0 {
		return unicode.ReplacementChar
	}
	options := set.intersect(preferences[best])
	if rng == nil {
		return options[0]
	}
	if best < lettersAndDigits && rng.IntN(4) == 0 {
		options = set.intersect(wordChars)
	}
	i := 2 * rng.IntN(len(options)/2)
	return options[i] + rng.Int32N(options[i+1]-options[i])
}

const longestGuess = 1 << 21 // characters

// guess spells a match of n without regard to its assertions, with optional iterations up to the length.
func guess(n *node, length int) (string, bool) {
	if max(n.width.min, length) > longestGuess {
		return "", false
	}
	var text []rune
	spare := length - n.width.min
	var spell func(*node)
	spell = func(n *node) {
		switch n.kind {
		case kindChar:
			text = append(text, pick(n.set, nil))
		case kindSequence:
			for _, part := range n.parts {
				spell(part)
			}
		case kindChoice:
			part := slices.MinFunc(n.parts, func(a, b *node) int { return a.width.min - b.width.min })
			for _, other := range n.parts {
				if length > longestExample && other.width.max > part.width.max && other.width.min-n.width.min <= spare {
					part = other // it has more room
				}
			}
			spare -= part.width.min - n.width.min
			spell(part)
		case kindRepeat:
			for i, each := 0, n.body().width.min; each > 0 && i < n.count.max && (i < n.count.min || spare > 0); i++ {
				if i >= n.count.min {
					spare -= each
					if each > longestGuess {
						return
					}
				}
				spell(n.body())
			}
		}
	}
	spell(n)
	return string(text), true
}
