package pattern

import "slices"

// factorLength moves counts into a check of the subject's length where that is exact: ^[a-z]{1,100}$ is
// ^[a-z]*$ on 1 to 100 code points. The automaton then needs no state for each count.
func factorLength(n *node) (*node, bounds) {
	items := slices.Clone(n.items())
	if len(items) == 0 || items[0] != begin {
		return n, anyCount
	}
	length := factorCount(items)
	for i := 1; i < len(items) && items[i].width.max == 0; i++ {
		if ahead := items[i]; ahead.kind == kindLook && !ahead.behind && !ahead.negated {
			inner := slices.Clone(ahead.body().items())
			length = length.intersect(factorCount(inner))
			items[i] = look(sequence(inner...), false, false)
		}
	}
	return sequence(items...), length
}

// factorCount takes items that match from the start of the subject. If they run to its end and the length
// decides one count, it frees that count in place and returns the lengths that stand for it.
func factorCount(items []*node) bounds {
	if len(items) == 0 || items[len(items)-1] != end {
		return anyCount
	}
	loose, length := -1, bounds{}
	for i, item := range items {
		length = length.plus(item.width)
		if loose < 0 || moreWorthFreeing(item, items[loose]) {
			loose = i
		}
	}
	for i, item := range items {
		if i != loose && item.width.min != item.width.max {
			return anyCount
		}
	}
	n := items[loose]
	if n.kind != kindRepeat || n.body().width.min != n.body().width.max {
		return anyCount
	}
	items[loose] = repeat(n.body(), anyCount)
	return length
}

// moreWorthFreeing prefers the item whose width varies, and then the widest repeat.
func moreWorthFreeing(n, other *node) bool {
	if other.width.min != other.width.max {
		return false
	}
	return n.width.min != n.width.max || n.kind == kindRepeat && (other.kind != kindRepeat || n.width.min > other.width.min)
}
