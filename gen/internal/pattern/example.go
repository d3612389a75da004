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
	lettersAndDigits = 3 // how many of the preferences are
	printableASCII   = 6
	cheapSteps       = 32 // steps through states that are already built cost one unit of budget together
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

// example returns a shortest accepted string of such a length, in printable ASCII if there is one.
func (a *automaton) example(length bounds, rng *rand.Rand) (string, bool) {
	var order, ranks []int
	printable := 0
	for class, set := range a.classes {
		order, ranks = append(order, class), append(ranks, rank(set))
		if ranks[class] < printableASCII {
			printable++
		}
	}
	slices.SortStableFunc(order, func(c, d int) int { return ranks[c] - ranks[d] })
	path, found := a.shortestPath(length, order[:printable], rng)
	if !found && printable < len(order) {
		path, found = a.shortestPath(length, order, rng)
	}
	text := make([]rune, len(path))
	for i, class := range path {
		if rng == nil && i > 0 && class == path[i-1] {
			text[i] = text[i-1]
		} else {
			text[i] = pick(a.classes[class], rng)
		}
	}
	return string(text), found
}

// A visit is a state that the search reached, and how.
type visit struct{ state, parent, class, depth int32 }

// shortestPath searches breadth first, trying classes in the given order, or with rng in a random one.
// Short of the least length a state counts as new at each depth; from there on, only once.
func (a *automaton) shortestPath(length bounds, order []int, rng *rand.Rand) ([]int, bool) {
	order = slices.Clone(order)
	visits := []visit{{}}
	var seenAt []int // by state: the greatest depth, up to the least length, plus one
	for i, steps := 0, 0; i < len(visits) && !a.exhausted(); i++ {
		from, depth := int(visits[i].state), int(visits[i].depth)
		if depth >= length.min && a.accepts(from) {
			return pathTo(visits, i), true
		}
		if depth == length.max {
			continue
		}
		if rng != nil {
			rng.Shuffle(len(order), func(c, d int) { order[c], order[d] = order[d], order[c] })
		}
		stamp := min(depth+1, length.min) + 1
		for _, class := range order {
			to := a.step(from, class)
			seenAt = append(seenAt, make([]int, len(a.states)-len(seenAt))...)
			if seenAt[to] != stamp && !a.dead(to) {
				seenAt[to] = stamp
				visits = append(visits, visit{int32(to), int32(i), int32(class), int32(depth + 1)})
			}
		}
		steps += len(order) + 4
		a.spend(steps / cheapSteps)
		steps %= cheapSteps
	}
	return nil, false
}

func pathTo(visits []visit, last int) []int {
	path := make([]int, visits[last].depth)
	for v := visits[last]; v.depth > 0; v = visits[v.parent] {
		path[v.depth-1] = int(v.class)
	}
	return path
}
