package airgenrt

import (
	"hash/maphash"
	"strconv"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
)

// hashSeed is random, so that no call can be built to collide.
var hashSeed = maphash.MakeSeed()

// equal reports whether node m of a and node n of b are the same JSON value.
func equal(a *tree, m int32, b *tree, n int32) bool {
	types := a.types(m)
	switch {
	case types != b.types(n) || a.nodes[m].count != b.nodes[n].count:
		return false
	case types == Array:
		other := n + 1
		for item := a.firstChild(m); item >= 0; item = a.nextSibling(item) {
			if !equal(a, item, b, other) {
				return false
			}
			other = b.nodes[other].next
		}
		return true
	case types == Object:
		others := make(map[string]int32, b.nodes[n].count)
		for member := b.firstChild(n); member >= 0; member = b.nextSibling(member) {
			others[b.key(member)] = member
		}
		for member := a.firstChild(m); member >= 0; member = a.nextSibling(member) {
			if other, ok := others[a.key(member)]; !ok || !equal(a, member, b, other) {
				return false
			}
		}
		return true
	}
	return equalScalars(a.literal(m), b.literal(n))
}

// equalScalars compares two literals of one type.
func equalScalars(a, b string) bool {
	switch typesStarting(a[0]) {
	case String:
		return textOf(a) == textOf(b)
	case Integer | Number:
		return jsonnum.Compare(a, b) == 0
	}
	return a == b
}

// hash is the same for equal values. Each node is hashed once, however many arrays around it must be unique.
func (t *tree) hash(n int32) uint64 {
	if t.hashes == nil {
		t.hashes = make([]uint64, len(t.nodes))
	}
	if t.hashes[n] != 0 {
		return t.hashes[n]
	}
	var h uint64
	switch t.types(n) {
	case Array:
		for item := t.firstChild(n); item >= 0; item = t.nextSibling(item) {
			h = mix(h, t.hash(item))
		}
	case Object:
		for member := t.firstChild(n); member >= 0; member = t.nextSibling(member) {
			h += mix(maphash.String(hashSeed, t.key(member)), t.hash(member))
		}
	case String:
		h = maphash.String(hashSeed, t.text(n))
	case Integer | Number:
		var buf [32]byte
		h = maphash.Bytes(hashSeed, jsonnum.AppendCanonical(buf[:0], t.literal(n)))
	default:
		h = uint64(t.literal(n)[0])
	}
	t.hashes[n] = mix(h, uint64(t.types(n)))
	return t.hashes[n]
}

func mix(a, b uint64) uint64 { return maphash.Comparable(hashSeed, [2]uint64{a, b}) }

// repeatedItem returns the fault of an array that holds a value twice.
func (t *tree) repeatedItem(array int32) (f fault, found bool) {
	earlier, later := t.firstRepeat(array)
	if later < 0 {
		return f, false
	}
	return t.repeatFault(earlier, later), true
}

func (t *tree) repeatFault(earlier, later int32) fault {
	at := strconv.Itoa(int(t.nodes[earlier].index)) + " and " + strconv.Itoa(int(t.nodes[later].index))
	return fault{code: "uniqueItems", node: t.nodes[later].parent, want: "no repeated item", got: t.echo(later) + " at " + at}
}

// firstRepeat returns the first item of an array that equals an earlier one, or -1.
func (t *tree) firstRepeat(array int32) (earlier, later int32) {
	if !t.is(array, Array) || t.nodes[array].count < 2 {
		return -1, -1
	}
	seen := make(valueSet, t.nodes[array].count)
	for item := t.firstChild(array); item >= 0; item = t.nextSibling(item) {
		earlier, slot := seen.find(t, t, item)
		if earlier >= 0 {
			return earlier, item
		}
		seen[slot] = item
	}
	return -1, -1
}

// A valueSet holds distinct nodes of one tree, each at its hash or the first free slot after it.
type valueSet map[uint64]int32

// find returns the node of own that equals node n of t, or else -1 and the slot where it would go.
func (s valueSet) find(own, t *tree, n int32) (found int32, slot uint64) {
	for slot = t.hash(n); ; slot++ {
		held, taken := s[slot]
		if !taken {
			return -1, slot
		}
		if equal(own, held, t, n) {
			return held, slot
		}
	}
}
