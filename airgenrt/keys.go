package airgenrt

import (
	"slices"
	"sync/atomic"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Keys are the keys of an object that have a field, in the order of the schema.
//
// Like [Enum] and [Tags], they are plain data until their first use builds a table, so a tool that is never called
// costs a program nothing at start-up. Goroutines that race to be first build equal tables, and any may stay.
type Keys struct {
	Names    []string
	Required []string
	Nullable []string // the optional keys that take null
	Open     bool     // other keys are admitted too

	built atomic.Pointer[keyTable]
}

// Members returns the state in which to read an object.
func (k *Keys) Members() Members { return Members{declared: k} }

func (k *Keys) table() *keyTable {
	if k.built.Load() == nil {
		k.built.Store(newKeyTable(k))
	}
	return k.built.Load()
}

// A keyTable recognises Keys in a text.
type keyTable struct {
	nameSet
	first *nameSlot // of the first key
	// guesses has two for each key, by the spaces after a comma or a colon: the text that leads from this key's
	// value to that of the next key. The last key leads to the first.
	guesses []nameSlot

	required     []int
	requiredBits uint64 // with the last one, which no key has, if some required keys have none
	nonNull      []bool // for each key and then for any other, whether it is optional and refuses null
	open         bool
}

func newKeyTable(keys *Keys) *keyTable {
	names := keys.Names
	k := &keyTable{nameSet: newNameSet(names, `":`), guesses: slices.Repeat([]nameSlot{emptySlot}, 2*len(names)+2), open: keys.Open}
	k.first, k.nonNull = &k.slots[0], append(slices.Repeat([]bool{true}, len(names)), false)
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
	for _, name := range keys.Required {
		index := k.indexOf(name)
		k.required = append(k.required, index)
		k.requiredBits |= 1 << min(index, maxBitNames)
	}
	for _, name := range slices.Concat(keys.Required, keys.Nullable) {
		k.nonNull[k.indexOf(name)] = false
	}
	return k
}

// guessAfter returns what is likely to follow the value of a key. After one that is none of k, nothing is.
func (k *keyTable) guessAfter(index, gap int) *nameSlot {
	return mem.ItemAt(k.guesses, uint64(2*index+gap))
}
