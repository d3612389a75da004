package airgenrt

import (
	"slices"
	"sort"
	"strings"
)

// A tree is a parsed JSON text. Its nodes lie in document order, the root first.
type tree struct {
	src         string
	nodes       []node
	escapedKeys []string
	duplicates  []int32          // members whose key came before in their object
	hashes      []uint64         // by node; filled on demand
	root        position         // of a call whose outline is known
	ending      *ending          // of a prefix that was closed to make src
	mayMend     func(int32) bool // of a prefix, whether the lenient options could change a node; or nil
	positions   []position       // by node; filled on demand
	cursor      int              // the latest answer of startingAt
}

// A node is one value. It holds no pointer, so the collector never scans a tree.
type node struct {
	start, end int32
	parent     int32 // -1 for the root
	next       int32 // the first node after this value and all within it
	count      int32 // of items or members
	index      int32 // among its siblings
	keyStart   int32 // of a member, the offset of its key's opening quote
	keyLen     int32 // negative for an escaped key: the complement of its index in escapedKeys
	types      Types
}

func (t *tree) types(n int32) Types { return t.nodes[n].types }

//go:noinline
func (t *tree) is(n int32, types Types) bool { return n >= 0 && t.nodes[n].types&types != 0 }

// literal returns the value as it was written.
//
//go:noinline
func (t *tree) literal(n int32) string { return t.src[t.nodes[n].start:t.nodes[n].end] }

// text returns the content of a string.
//
//go:noinline
func (t *tree) text(n int32) string { return textOf(t.literal(n)) }

func textOf(literal string) string {
	if strings.IndexByte(literal, '\\') >= 0 {
		return unescaped(literal[1:])
	}
	return literal[1 : len(literal)-1]
}

// key returns the key of a member.
//
//go:noinline
func (t *tree) key(n int32) string {
	m := &t.nodes[n]
	if m.keyLen < 0 {
		return t.escapedKeys[^m.keyLen]
	}
	return t.src[m.keyStart+1:][:m.keyLen]
}

// firstChild returns the first item or member of n, or -1 when it has none or is -1.
//
//go:noinline
func (t *tree) firstChild(n int32) int32 {
	if n < 0 || t.nodes[n].next <= n+1 {
		return -1
	}
	return n + 1
}

// nextSibling returns the item or member after n, or -1.
//
//go:noinline
func (t *tree) nextSibling(n int32) int32 {
	if m := &t.nodes[n]; m.next < t.nodes[m.parent].next {
		return m.next
	}
	return -1
}

// member returns the value of key in n, or -1 when n is no object with that key.
func (t *tree) member(n int32, key string) int32 {
	if t.is(n, Object) {
		for child := t.firstChild(n); child >= 0; child = t.nextSibling(child) {
			if t.key(child) == key {
				return child
			}
		}
	}
	return -1
}

// child returns the member or item of n that a step leads to, or -1.
func (t *tree) child(n int32, s step) int32 {
	for child := t.firstChild(n); child >= 0; child = t.nextSibling(child) {
		if t.step(child) == s {
			return child
		}
	}
	return -1
}

// startingAt returns the last node that starts at or before offset.
func (t *tree) startingAt(offset int) int32 {
	// A decoder moves forward in small steps, so the answer is most often just after the last.
	from, to := 0, len(t.nodes)
	if near := min(t.cursor+3, to); int(t.nodes[t.cursor].start) <= offset && (near == to || int(t.nodes[near].start) > offset) {
		from, to = t.cursor, near
	}
	t.cursor = from + sort.Search(to-from-1, func(i int) bool { return int(t.nodes[from+i+1].start) > offset })
	return int32(t.cursor)
}

// endingAt returns the node whose last byte is just before offset.
func (t *tree) endingAt(offset int) int32 {
	n := t.startingAt(offset - 1)
	for n > 0 && int(t.nodes[n].end) < offset {
		n = t.nodes[n].parent
	}
	return n
}

// path returns the steps from the root to n, as they may be shown.
func (t *tree) path(n int32) path {
	var p path
	for ; n > 0; n = t.nodes[n].parent {
		if t.hidesKey(n) {
			p = append(p, keyStep(redacted))
		} else {
			p = append(p, t.step(n))
		}
	}
	slices.Reverse(p)
	return p
}

func (t *tree) step(n int32) step {
	if t.is(t.nodes[n].parent, Object) {
		return keyStep(t.key(n))
	}
	return step{index: int(t.nodes[n].index)}
}
