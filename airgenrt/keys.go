package airgenrt

import (
	"sync/atomic"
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

	built atomic.Pointer[keyTables]
}

// Members returns the state in which to read an object.
func (k *Keys) Members() Members { return Members{declared: k} }

func (k *Keys) tables() *keyTables {
	if k.built.Load() == nil {
		k.built.Store(newKeyTables(k))
	}
	return k.built.Load()
}

type keyTables struct {
	first packedText   // of the first key, without a gap
	byGap [2]*keyTable // by the number of spaces after each comma and colon: models write none or one
}

func newKeyTables(keys *Keys) *keyTables {
	compact, spaced := newKeyTable(keys, ""), newKeyTable(keys, " ")
	for i := range keys.Names {
		compact.packed[i].next = [2]*packedText{compact.after(i), spaced.after(i)}
		spaced.packed[i].next[0] = spaced.after(i)
	}
	return &keyTables{first: compact.packed[0], byGap: [2]*keyTable{compact, spaced}}
}

// A keyTable recognises Keys in a text with one kind of gap.
type keyTable struct {
	nameSet     // each packed text reaches from a comma to the key's value
	keyAt   int // in a packed text

	required     []int
	requiredBits uint64 // bit 63 stands for all required keys of index 63 or more, and no key sets it
	nonNull      []bool // for each key and then for any other, whether it is optional and refuses null
	open         bool
}

func newKeyTable(keys *Keys, gap string) *keyTable {
	opener := "," + gap + `"`
	k := &keyTable{
		nameSet: newNameSet(keys.Names, opener, `":`+gap),
		keyAt:   len(opener),
		nonNull: make([]bool, len(keys.Names)+1),
		open:    keys.Open,
	}
	for i := range keys.Names {
		k.nonNull[i] = true
	}
	for _, name := range keys.Nullable {
		k.nonNull[k.indexOf(name)] = false
	}
	for _, name := range keys.Required {
		index := k.indexOf(name)
		k.required, k.nonNull[index] = append(k.required, index), false
		k.requiredBits |= 1 << min(index, maxBitNames)
	}
	return k
}

// after returns the packed text of the key that follows the one at index. After any other key, it matches nothing.
func (k *keyTable) after(index int) *packedText { return &k.packed[min(index+1, len(k.names))] }
