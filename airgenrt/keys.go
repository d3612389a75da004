package airgenrt

import (
	"slices"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Keys are the keys of an object that have a field, in the order of the schema.
type Keys struct {
	nameSet
	first *nameSlot // of the first key
	// guesses has two for each key, by the spaces after a comma or a colon: the text that leads from this key's
	// value to that of the next key. The last key leads to the first.
	guesses []nameSlot

	required     []int
	requiredBits uint64 // with the last one, which no key has, if some required keys have none
	nullable     []int
	nonNullBits  uint64 // of the optional keys that refuse null
	open         bool
}

// NewKeys returns the keys of a closed object, all of them optional.
func NewKeys(names ...string) *Keys {
	k := &Keys{nameSet: newNameSet(names, `":`), guesses: make([]nameSlot, 2*len(names)+2)}
	k.first, k.nonNullBits = &k.slots[0], 1<<min(len(names), maxBitNames)-1
	for i := range k.guesses {
		k.guesses[i] = emptySlot
	}
	for i, name := range names {
		key := jsonstr.Quote(name) + ":"
		if i == 0 {
			k.first = k.slot(mem.WordFrom(key, 1))
		}
		for gap, text := range [2]string{"," + key, ", " + key + " "} {
			guess := k.guessAfter((i+len(names)-1)%len(names), gap)
			guess.hold(text, i)
			guess.next = k.guessAfter(i, gap)
		}
	}
	return k
}

// Require makes some of the keys required, and returns k.
func (k *Keys) Require(names ...string) *Keys {
	for _, name := range names {
		index := k.indexOf(name)
		k.required = append(k.required, index)
		k.requiredBits |= 1 << min(index, maxBitNames)
	}
	k.nonNullBits &^= k.requiredBits
	return k
}

// Nullable says which of the optional keys take null, and returns k.
func (k *Keys) Nullable(names ...string) *Keys {
	for _, name := range names {
		index := k.indexOf(name)
		k.nullable = append(k.nullable, index)
		k.nonNullBits &^= 1 << min(index, maxBitNames)
	}
	return k
}

// nullIsAbsent reports whether the key of an index is optional and refuses null.
func (k *Keys) nullIsAbsent(index int) bool {
	if index < maxBitNames {
		return k.nonNullBits>>(index&63)&1 != 0
	}
	return index < len(k.names) && !slices.Contains(k.required, index) && !slices.Contains(k.nullable, index)
}

// Open admits other keys too, and returns k.
func (k *Keys) Open() *Keys {
	k.open = true
	return k
}

// Members returns the state in which to read an object.
func (k *Keys) Members() Members { return Members{keys: k} }

// guessAfter returns what is likely to follow the value of a key. After one that is none of k, nothing is.
func (k *Keys) guessAfter(index, gap int) *nameSlot {
	return mem.ItemAt(k.guesses, uint64(2*index+gap))
}
