package airgenrt

import "math/bits"

// A nameSet recognises an object's keys, or an enum's values, in the text as it stands: a hash of the first bytes
// picks the one name that is worth comparing. A name that is long, came escaped or lost its slot is found by the map.
type nameSet struct {
	slots      []nameSlot
	hashed     uint64 // the bytes of a word that even the shortest name fills
	multiplier uint64
	names      []string
	index      map[string]int
}

// A nameSlot holds up to 16 bytes, a name and what closes it, as two words that may overlap.
type nameSlot struct {
	head, tail   uint64
	mask         uint64 // the bytes of those words that count
	size, tailAt int
	index        int
	bit          uint64 // 1 << index
	_            uint64 // a power of two is quicker to index
}

const maxSlotText = 16

// newNameSet returns the set of names, each of which closer follows in a text.
func newNameSet(names []string, closer string) nameSet {
	s := nameSet{names: names, index: make(map[string]int, len(names)), hashed: ^uint64(0)}
	var candidates []nameSlot
	for i, name := range names {
		s.index[name] = i
		if text := name + closer; len(text) <= maxSlotText && len(quote(name)) == len(name)+2 {
			padded, tailAt := text+"\x00\x00\x00\x00\x00\x00\x00", max(len(text)-8, 0)
			mask := ^uint64(0) >> (8 * max(8-len(text), 0))
			candidates = append(candidates, nameSlot{
				head: load64(padded, 0), tail: load64(padded, tailAt), mask: mask, size: len(text), tailAt: tailAt, index: i, bit: 1 << i,
			})
			s.hashed &= mask
		}
	}
	s.slots = make([]nameSlot, 2<<bits.Len(uint(len(candidates))))

	const golden, attempts = 0x9e3779b97f4a7c15, 16
	best, fewest := uint64(golden), len(candidates)+1
	for attempt := 0; attempt < attempts && fewest > 0; attempt++ {
		multiplier := bits.RotateLeft64(golden, 7*attempt) | 1
		if lost := s.fill(candidates, multiplier); lost < fewest {
			best, fewest = multiplier, lost
		}
	}
	s.fill(candidates, best)
	return s
}

// fill gives out the slots, and returns how many candidates went without.
func (s *nameSet) fill(candidates []nameSlot, multiplier uint64) (lost int) {
	s.multiplier = multiplier
	for i := range s.slots {
		s.slots[i] = nameSlot{head: 1} // no word gives that under a mask of 0
	}
	for _, c := range candidates {
		if slot := s.slot(c.head); slot.size == 0 {
			*slot = c
		} else {
			lost++
		}
	}
	return lost
}

func (s *nameSet) slot(head uint64) *nameSlot {
	index, _ := bits.Mul64(head&s.hashed*s.multiplier, uint64(len(s.slots)))
	return &s.slots[index]
}

// fits reports whether the text whose first word is head, and which is at src[i:], is the slot's.
// src must hold slot.size bytes there, and eight at least.
func (slot *nameSlot) fits(head uint64, src string, i int) bool {
	return (head&slot.mask^slot.head)|(peek64(src, i+slot.tailAt)&slot.mask^slot.tail) == 0
}

// at looks up the string that starts at src[i]. It returns the name's index and the offset after its closer, or
// -1 twice when only find can tell.
func (s *nameSet) at(src string, i int) (index, end int) {
	if uint(i) >= uint(len(src)) || peek8(src, i) != '"' {
		return -1, -1
	}
	if i++; i+8 > len(src) {
		head := loadRest(src, i)
		if slot := s.slot(head); head&slot.mask == slot.head && slot.size <= len(src)-i {
			return slot.index, i + slot.size
		}
		return -1, -1
	}
	head := peek64(src, i)
	if slot := s.slot(head); i+slot.size <= len(src) && slot.fits(head, src, i) {
		return slot.index, i + slot.size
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
