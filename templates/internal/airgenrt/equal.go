package airgenrt

import (
	"hash/maphash"
	"strconv"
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
		for item := range a.children(m) {
			if !equal(a, item, b, other) {
				return false
			}
			other = b.nodes[other].next
		}
		return true
	case types == Object:
		others := make(map[string]int32, b.nodes[n].count)
		for member := range b.children(n) {
			others[b.key(member)] = member
		}
		for member := range a.children(m) {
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
		return compareNumbers(a, b) == 0
	}
	return a == b
}

// equals reports whether n is the value that the valid JSON text spells.
func (t *tree) equals(n int32, text string) bool {
	switch types := t.types(n); {
	case types != typesStarting(text[0]):
		return false
	case types&(Array|Object) == 0:
		return equalScalars(t.literal(n), text)
	}
	other, broken := parse(text)
	return broken == nil && equal(t, n, other, 0)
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
		for item := range t.children(n) {
			h = mix(h, t.hash(item))
		}
	case Object:
		for member := range t.children(n) {
			h += mix(maphash.String(hashSeed, t.key(member)), t.hash(member))
		}
	case String:
		h = maphash.String(hashSeed, t.text(n))
	case Integer | Number:
		var buf [32]byte
		h = maphash.Bytes(hashSeed, appendCanonicalNumber(buf[:0], t.literal(n)))
	default:
		h = uint64(t.literal(n)[0])
	}
	t.hashes[n] = mix(h, uint64(t.types(n)))
	return t.hashes[n]
}

func mix(a, b uint64) uint64 { return maphash.Comparable(hashSeed, [2]uint64{a, b}) }

// repeatedItem returns the fault of an array that holds a value twice.
func (t *tree) repeatedItem(array int32) (f fault, found bool) {
	if !t.is(array, Array) || t.nodes[array].count < 2 {
		return f, false
	}
	seen := make(map[uint64]int32, t.nodes[array].count)
	for item := range t.children(array) {
		h := t.hash(item)
		for earlier, taken := seen[h]; taken; earlier, taken = seen[h] {
			if equal(t, earlier, t, item) {
				at := strconv.Itoa(int(t.nodes[earlier].index)) + " and " + strconv.Itoa(int(t.nodes[item].index))
				return fault{code: "uniqueItems", node: array, want: "no repeated item", got: t.echo(item) + " at " + at}, true
			}
			h++
		}
		seen[h] = item
	}
	return f, false
}
