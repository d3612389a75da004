package airgenrt

import (
	"math/bits"
	"strings"
)

// A nameSet recognises an object's keys, or an enum's values, in the text as it stands: a hash of the first bytes
// picks the slot that is worth comparing. A name that came escaped, or whose slot is crowded, is found by the map.
type nameSet struct {
	slots      []nameSlot
	hashed     uint64 // the bytes of a word that even the shortest name fills
	multiplier uint64
	shift      uint // leaves the index of a slot
	names      []string
	index      map[string]int
}

// A nameSlot holds up to 16 bytes, a name and what closes it, as two words that may overlap.
type nameSlot struct {
	head, tail          uint64
	mask                uint64 // the bytes of those words that count
	bit                 uint64 // 1 << index
	size, tailAt, index uint8
	others              *spelling
	next                *nameSlot // of a guess: the one to make after it
	_                   uint64    // a power of two is quicker to index
}

var emptySlot = nameSlot{head: 1} // no word gives that under a mask of 0

// A spelling is a name and what closes it, in the list of those that their slot could not hold.
type spelling struct {
	text        string
	index, rank int
	next        *spelling
}

const (
	maxSlotText = 16
	maxOthers   = 4
	// maxBitNames is how many names have a bit in a word. The last bit is left for "there are more".
	maxBitNames = 63
)

// newNameSet returns the set of names, each of which closer follows in a text.
func newNameSet(names []string, closer string) nameSet {
	s := nameSet{names: names, index: make(map[string]int, len(names)), hashed: ^uint64(0)}
	var plain []spelling
	for i, name := range names {
		s.index[name] = i
		if len(quote(name)) == len(name)+2 {
			plain = append(plain, spelling{text: name + closer, index: i})
			s.hashed &= lowBytes(len(name + closer))
		}
	}
	indexBits := bits.Len(uint(len(plain))) + 1
	s.slots, s.shift = make([]nameSlot, 1<<indexBits), uint(64-indexBits)

	const golden, attempts = 0x9e3779b97f4a7c15, 16
	best, fewest := uint64(golden), len(plain)+1
	for attempt := 0; attempt < attempts && fewest > 0; attempt++ {
		s.multiplier = bits.RotateLeft64(golden, 7*attempt) | 1
		if clashes := s.clashes(plain); clashes < fewest {
			best, fewest = s.multiplier, clashes
		}
	}
	s.multiplier = best
	for i := range s.slots {
		s.slots[i] = emptySlot
	}
	for _, name := range plain {
		s.slot(wordFrom(name.text, 0)).add(name)
	}
	return s
}

// clashes counts the names that the multiplier sends to a slot which another has.
func (s *nameSet) clashes(names []spelling) (n int) {
	clear(s.slots)
	for _, name := range names {
		slot := s.slot(wordFrom(name.text, 0))
		n, slot.size = n+int(slot.size), 1
	}
	return n
}

func (slot *nameSlot) add(name spelling) {
	switch {
	case slot.size == 0 && slot.hold(name.text, name.index):
	case slot.others == nil:
		slot.others = &spelling{name.text, name.index, 1, nil}
	case slot.others.rank < maxOthers:
		slot.others = &spelling{name.text, name.index, slot.others.rank + 1, slot.others}
	}
}

// hold puts text in the slot, and reports whether it fits.
func (slot *nameSlot) hold(text string, index int) bool {
	if len(text) > maxSlotText || index >= maxBitNames {
		return false
	}
	tailAt := max(len(text)-8, 0)
	slot.head, slot.tail, slot.mask = wordFrom(text, 0), wordFrom(text, tailAt), lowBytes(len(text))
	slot.size, slot.tailAt, slot.index, slot.bit = uint8(len(text)), uint8(tailAt), uint8(index), 1<<index
	return true
}

func (s *nameSet) slot(head uint64) *nameSlot {
	return itemAt(s.slots, head&s.hashed*s.multiplier>>(s.shift&63))
}

// starts reports whether head, the first word of a text, suits the slot.
func (slot *nameSlot) starts(head uint64) bool { return head&slot.mask == slot.head }

// ends is starts for the rest of the text at src[i:]. src must hold slot.size bytes there, and eight at least.
func (slot *nameSlot) ends(src string, i int) bool {
	return peek64(src, i+int(slot.tailAt))&slot.mask == slot.tail
}

// at looks up the string that starts at src[i]. It returns the name's index and the offset after its closer, or
// -1 twice when only find can tell.
func (s *nameSet) at(src string, i int) (index, end int) {
	if uint(i) >= uint(len(src)) || peek8(src, i) != '"' {
		return -1, -1
	}
	var slot *nameSlot
	if i++; i+8 <= len(src) {
		head := peek64(src, i)
		if slot = s.slot(head); i+int(slot.size) <= len(src) && slot.starts(head) && slot.ends(src, i) {
			return int(slot.index), i + int(slot.size)
		}
	} else {
		head := loadRest(src, i)
		if slot = s.slot(head); i+int(slot.size) <= len(src) && slot.starts(head) {
			return int(slot.index), i + int(slot.size)
		}
	}
	for other := slot.others; other != nil; other = other.next {
		if strings.HasPrefix(src[i:], other.text) {
			return other.index, i + len(other.text)
		}
	}
	return -1, -1
}

// find reads the string that starts at src[i] in full. It returns its index or -1, and its end or -1.
func (s *nameSet) find(src string, i int) (word string, index, end int) {
	word, end = wordAt(src, i)
	if index, ok := s.index[word]; ok && end >= 0 {
		return word, index, end
	}
	return word, -1, end
}
