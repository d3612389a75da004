package airgenrt

import (
	"math/bits"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A nameSet recognises an object's keys, or an enum's values, in the text as it stands: a hash of the first bytes
// picks the slot that is worth comparing. A name that is long, came escaped or has no slot is found by the table.
type nameSet struct {
	nameTable
	slots      []nameSlot
	hashed     uint64 // the bytes of a word that even the shortest name fills
	multiplier uint64
	shift      uint // leaves the index of a slot
}

// A nameSlot holds up to 16 bytes, a name and what closes it, as two words that may overlap.
type nameSlot struct {
	head, tail          uint64
	mask                uint64 // the bytes of those words that count
	bit                 uint64 // 1 << index
	size, tailAt, index uint8
	next                *nameSlot // of a guess: the one to make after it
	_                   [2]uint64 // a power of two is quicker to index
}

var emptySlot = nameSlot{head: 1} // no word gives that under a mask of 0

// A spelling is a name and what closes it.
type spelling struct {
	text  string
	index int
}

const (
	maxSlotText = 16
	// maxBitNames is how many names have a bit in a word. The last bit is left for "there are more".
	maxBitNames = 63
)

// newNameSet returns the set of names, each of which closer follows in a text.
func newNameSet(names []string, closer string) nameSet {
	s := nameSet{nameTable: newNameTable(names), hashed: ^uint64(0)}
	var plain []spelling
	for i, name := range names {
		if i < maxBitNames && len(name+closer) <= maxSlotText && len(jsonstr.Quote(name)) == len(name)+2 {
			plain = append(plain, spelling{text: name + closer, index: i})
			s.hashed &= mem.LowBytes(len(name + closer))
		}
	}
	indexBits := bits.Len(uint(len(plain))) + 1
	s.slots, s.shift = make([]nameSlot, 1<<indexBits), uint(64-indexBits)

	const attempts = 16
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
		if slot := s.slot(mem.WordFrom(name.text, 0)); slot.size == 0 {
			slot.hold(name.text, name.index)
		}
	}
	return s
}

// clashes counts the names that the multiplier sends to a slot which another has.
func (s *nameSet) clashes(names []spelling) (n int) {
	clear(s.slots)
	for _, name := range names {
		slot := s.slot(mem.WordFrom(name.text, 0))
		n, slot.size = n+int(slot.size), 1
	}
	return n
}

// hold puts text in the slot, if it fits.
func (slot *nameSlot) hold(text string, index int) {
	if len(text) > maxSlotText || index >= maxBitNames {
		return
	}
	tailAt := max(len(text)-8, 0)
	slot.head, slot.tail, slot.mask = mem.WordFrom(text, 0), mem.WordFrom(text, tailAt), mem.LowBytes(len(text))
	slot.size, slot.tailAt, slot.index, slot.bit = uint8(len(text)), uint8(tailAt), uint8(index), 1<<index
}

func (s *nameSet) slot(head uint64) *nameSlot {
	return mem.ItemAt(s.slots, head&s.hashed*s.multiplier>>(s.shift&63))
}

// starts reports whether head, the first word of a text, suits the slot.
func (slot *nameSlot) starts(head uint64) bool { return head&slot.mask == slot.head }

// ends is starts for the rest of the text at src[i:]. src must hold slot.size bytes there, and eight at least.
func (slot *nameSlot) ends(src string, i int) bool {
	return mem.Peek64(src, i+int(slot.tailAt))&slot.mask == slot.tail
}

// at looks up the string that starts at src[i]. It returns the name's index and the offset after its closer, or
// -1 twice when only find can tell.
func (s *nameSet) at(src string, i int) (index, end int) {
	if uint(i) >= uint(len(src)) || mem.Peek8(src, i) != '"' {
		return -1, -1
	}
	var slot *nameSlot
	if i++; i+8 <= len(src) {
		head := mem.Peek64(src, i)
		if slot = s.slot(head); i+int(slot.size) <= len(src) && slot.starts(head) && slot.ends(src, i) {
			return int(slot.index), i + int(slot.size)
		}
	} else {
		head := mem.LoadRest(src, i)
		if slot = s.slot(head); i+int(slot.size) <= len(src) && slot.starts(head) {
			return int(slot.index), i + int(slot.size)
		}
	}
	return -1, -1
}

// lookUp is at for any string. The index is -1 if it is none of the names.
func (s *nameSet) lookUp(src string, i int) (index, end int) {
	if index, end = s.at(src, i); index < 0 {
		_, index, end = s.find(src, i)
	}
	return index, end
}
