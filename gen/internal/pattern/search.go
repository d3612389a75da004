package pattern

import (
	"math/rand/v2"
	"slices"
)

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

// cheapSteps through states that are already built cost one unit of budget together.
const cheapSteps = 32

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

// explore searches each stretch of lengths over which the same patterns of Avoid can match.
func (q Query) explore(match []*node, rng *rand.Rand) (string, Answer) {
	b := &budget{queryBudget}
	for left := q.length(); left.min <= left.max; {
		stretch := left
		var avoid []*node
		for _, p := range q.Avoid {
			if p.length.has(left.min) {
				avoid, stretch.max = append(avoid, p.core), min(stretch.max, p.length.max)
			} else if left.min < p.length.min {
				stretch.max = min(stretch.max, p.length.min-1)
			}
		}
		s, found := newAutomaton(match, avoid, b).example(stretch, rng)
		switch {
		case found:
			return s, Found
		case b.exhausted():
			return "", Unknown
		case stretch.max == left.max:
			return "", None
		}
		left.min = stretch.max + 1
	}
	return "", None
}

// loosen returns an expression that matches all that n does, with no count above a small one.
func loosen(n *node) *node {
	const small = 4
	if n.kind != kindRepeat && n.kind != kindSequence && n.kind != kindChoice {
		return n
	}
	var parts []*node
	for _, part := range n.parts {
		parts = append(parts, loosen(part))
	}
	switch {
	case n.kind == kindSequence:
		return sequence(parts...)
	case n.kind == kindChoice:
		return choice(parts...)
	case n.count.max > small:
		return repeat(parts[0], bounds{min(n.count.min, small), Unbounded})
	}
	return repeat(parts[0], n.count)
}
