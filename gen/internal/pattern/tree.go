package pattern

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/lists"
)

type kind uint8

const (
	kindChar kind = iota
	kindSequence
	kindChoice
	kindRepeat
	kindBegin
	kindEnd
	kindLook
)

// A node is part of an expression. Only the language matters, so there are no captures and no greed.
// Nodes are shared and never change; the constructors below keep them simple.
type node struct {
	kind            kind
	set             charSet // of kindChar
	parts           []*node // kindRepeat and kindLook have one
	count           bounds  // of kindRepeat
	behind, negated bool    // of kindLook
	width           bounds  // code points in a match
}

// bounds is a range of counts, both ends included. Its arithmetic stops at Unbounded.
type bounds struct{ min, max int }

var anyCount = bounds{0, Unbounded}

func capped(n int64) int { return int(min(n, Unbounded)) }

func (b bounds) plus(c bounds) bounds {
	return bounds{capped(int64(b.min) + int64(c.min)), capped(int64(b.max) + int64(c.max))}
}

func (b bounds) times(c bounds) bounds {
	return bounds{capped(int64(b.min) * int64(c.min)), capped(int64(b.max) * int64(c.max))}
}

func (b bounds) intersect(c bounds) bounds { return bounds{max(b.min, c.min), min(b.max, c.max)} }

func (b bounds) has(n int) bool { return b.min <= n && n <= b.max }

// lessOne returns what remains of a count after one iteration.
func (b bounds) lessOne() bounds {
	if b.max != Unbounded {
		b.max--
	}
	return bounds{max(b.min-1, 0), b.max}
}

var (
	empty    = &node{kind: kindSequence}
	begin    = &node{kind: kindBegin}
	end      = &node{kind: kindEnd}
	anything = repeat(char(anyChar), anyCount)

	wordChar    = char(wordChars)
	wordEdge    = choice(wordOn(true, false), wordOn(false, true))
	notWordEdge = choice(wordOn(true, true), wordOn(false, false))
)

func wordOn(left, right bool) *node {
	return sequence(look(wordChar, true, !left), look(wordChar, false, !right))
}

func (n *node) body() *node { return n.parts[0] }

// items returns n as a sequence.
func (n *node) items() []*node {
	if n.kind == kindSequence {
		return n.parts
	}
	return []*node{n}
}

func char(set charSet) *node { return &node{kind: kindChar, set: set, width: bounds{1, 1}} }

func look(body *node, behind, negated bool) *node {
	return &node{kind: kindLook, parts: []*node{body}, behind: behind, negated: negated}
}

func sequence(parts ...*node) *node {
	n := &node{kind: kindSequence}
	for _, part := range parts {
		n.parts = append(n.parts, part.items()...)
		n.width = n.width.plus(part.width)
	}
	if len(n.parts) == 1 {
		return n.parts[0]
	}
	return n
}

func choice(options ...*node) *node {
	n := &node{kind: kindChoice, width: options[0].width}
	var single charSet
	for _, option := range options {
		n.width = bounds{min(n.width.min, option.width.min), max(n.width.max, option.width.max)}
		if option.kind == kindChar && len(option.set) > 0 {
			single = single.union(option.set)
		} else {
			n.parts = append(n.parts, option)
		}
	}
	if single != nil {
		n.parts = append(n.parts, char(single))
	}
	if len(n.parts) == 1 {
		return n.parts[0]
	}
	return n
}

// sharedPrefixes is how many leading characters of a word list are merged.
const sharedPrefixes = 4

// trie is choice with common first characters merged, so that a long list of words keeps few threads alive.
func trie(options []*node, depth int) *node {
	var merged []*node
	var heads []*node
	tails := map[string][]*node{}
	for _, option := range options {
		items := option.items()
		if depth == sharedPrefixes || len(options) == 1 || len(items) < 2 || items[0].kind != kindChar {
			merged = append(merged, option)
			continue
		}
		key := items[0].set.key()
		if tails[key] == nil {
			heads = append(heads, items[0])
		}
		tails[key] = append(tails[key], sequence(items[1:]...))
	}
	for _, head := range heads {
		merged = append(merged, sequence(head, trie(tails[head.set.key()], depth+1)))
	}
	return choice(merged...)
}

func repeat(body *node, count bounds) *node {
	if body.optional() {
		count.min = 0
	}
	switch {
	case count.max == 0, body.width.max == 0 && count.min == 0:
		return empty
	case count == bounds{1, 1}, body.width.max == 0:
		return body
	case body.kind == kindRepeat && gapless(body.count, count):
		return repeat(body.body(), body.count.times(count))
	}
	return &node{kind: kindRepeat, parts: []*node{body}, count: count, width: body.width.times(count)}
}

// gapless reports whether (x{inner}){outer} takes every number of x between its least and its most.
func gapless(inner, outer bounds) bool {
	least := int64(outer.min)
	return outer.min == outer.max || (least+1)*int64(inner.min) <= least*int64(inner.max)+1
}

// optional reports whether n matches the empty string wherever it stands.
func (n *node) optional() bool {
	switch n.kind {
	case kindSequence:
		return n.width.min == 0 && lists.All(n.parts, (*node).optional)
	case kindChoice:
		return slices.ContainsFunc(n.parts, (*node).optional)
	case kindRepeat:
		return n.count.min == 0
	}
	return false
}

// touches reports whether every match of n passes through anchor, which is begin or end.
func (n *node) touches(anchor *node) bool {
	touches := func(part *node) bool { return part.touches(anchor) }
	switch n.kind {
	case kindSequence:
		return slices.ContainsFunc(n.parts, touches)
	case kindChoice:
		return lists.All(n.parts, touches)
	case kindRepeat:
		return n.count.min > 0 && touches(n.body())
	}
	return n == anchor
}

// walk visits n and all below it, parts first.
func (n *node) walk(visit func(*node)) {
	for _, part := range n.parts {
		part.walk(visit)
	}
	visit(n)
}
