package airgenrt

import (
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
	open         bool
}

// NewKeys returns the keys of a closed object, all of them optional.
func NewKeys(names ...string) *Keys {
	k := &Keys{nameSet: newNameSet(names, `":`), guesses: make([]nameSlot, 2*len(names)+2)}
	k.first = &k.slots[0]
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
	return k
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
