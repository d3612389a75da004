package airgenrt

import "math/bits"

// A nameSet recognises an object's keys, or an enum's values, in the text as it stands: a hash of the first eight
// bytes picks the one name that is worth comparing. A name that lost its slot or came escaped is found by the map.
type nameSet struct {
	names      []string
	index      map[string]int
	slots      []nameSlot
	multiplier uint64
	shift      uint8
}

// A nameSlot holds a name and its closing quote as two words, which cover it if it has up to 15 bytes.
type nameSlot struct {
	head           uint64 // the first eight bytes, or all up to the quote
	tail, tailMask uint64 // the last eight; the mask is zero when head has all
	bit            uint64 // 1 << index; zero unless the two words are the whole comparison
	size, tailAt   int32
	index          int
}

// emptyHead has a byte after a quote, which no head has.
const emptyHead = 0x01_00 | '"'

func newNameSet(names []string) nameSet {
	s := nameSet{names: names, index: make(map[string]int, len(names))}
	for i, name := range names {
		s.index[name] = i
	}
	width := bits.Len(uint(len(names))) + 1
	s.slots, s.shift = make([]nameSlot, 1<<width), uint8(64-width)
	const golden, attempts = 0x9e3779b97f4a7c15, 16
	best, fewest := uint64(golden), len(names)+1
	for attempt := uint64(0); attempt < attempts && fewest > 0; attempt++ {
		s.multiplier = bits.RotateLeft64(golden, int(7*attempt)) | 1
		if lost := s.fill(); lost < fewest {
			best, fewest = s.multiplier, lost
		}
	}
	if best != s.multiplier {
		s.multiplier = best
		s.fill()
	}
	return s
}

// fill gives out the slots, and returns how many names went without.
func (s *nameSet) fill() (lost int) {
	for i := range s.slots {
		s.slots[i] = nameSlot{head: emptyHead}
	}
	var buf [64]byte
	for i, name := range s.names {
		text := asString(append(appendQuoted(buf[:0], name), 0, 0, 0, 0, 0, 0, 0, 0))[1:]
		size := len(text) - 8
		slot := s.slot(headOf(load64(text, 0)))
		if slot.head != emptyHead || size != len(name)+1 {
			lost++
			continue
		}
		*slot = nameSlot{head: headOf(load64(text, 0)), size: int32(size), index: i}
		if size > 8 {
			slot.tailAt, slot.tail, slot.tailMask = int32(size-8), load64(text, size-8), ^uint64(0)
		}
		if size <= 16 && i < 64 {
			slot.bit = 1 << i
		}
	}
	return lost
}

// headOf clears the bytes of word that follow its first quote.
func headOf(word uint64) uint64 {
	x := word ^ '"'*eachByte
	quotes := (x - eachByte) &^ x & highBits
	return word & (quotes ^ (quotes - 1))
}

func (s *nameSet) slot(head uint64) *nameSlot { return &s.slots[head*s.multiplier>>(s.shift&63)] }

// at looks up the string that starts at src[i]. It returns the name's index and the end of the string, or -1 twice.
func (s *nameSet) at(src string, i int) (index, end int) {
	if uint(i) >= uint(len(src)) || src[i] != '"' {
		return -1, -1
	}
	i++
	var head uint64
	if i+8 <= len(src) {
		head = headOf(peek64(src, i))
	} else {
		head = headOf(loadRest(src, i))
	}
	if slot := s.slot(head); slot.head == head {
		end = i + int(slot.size)
		if slot.size <= 8 || end <= len(src) && peek64(src, end-8) == slot.tail && (slot.size <= 16 || src[i:end-1] == s.names[slot.index]) {
			return slot.index, end
		}
	}
	word, end := wordAt(src, i-1)
	if index, ok := s.index[word]; ok && end >= 0 {
		return index, end
	}
	return -1, -1
}
