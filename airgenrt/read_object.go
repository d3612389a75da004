package airgenrt

import "github.com/airgen/airgen/airgenrt/internal/mem"

// Members is the state of an object that is being read.
type Members struct {
	declared *Keys
	keys     *keyTable // theirs, from the first member on
	seen     uint64    // a bit for each of keys 0 to 62 that came
	gap      int       // the spaces after the last colon, 0 or 1, and so probably after the next comma and colon
	guess    *nameSlot // the text up to the next value, if its key is the next in the schema
	seenMid  [2]uint64 // keys 63 to 190
	seenRest *[]uint64 // keys 191 and up
	other    string    // the current key, when it is none of keys
}

// First starts reading an object, and is Next for its first member.
func (d *Decoder) First(o *Members) (index int) {
	src, i := d.src, d.pos+len(`{"`)
	if o.keys = o.declared.built.Load(); o.keys == nil || i+8 > len(src) || d.depth >= maxDepth {
		return d.firstMember(o)
	}
	if mem.Peek16(src, i-2) != '{'|'"'<<8 {
		if i = skipIndent(src, i-1) + 1; d.peek() != '{' || i+8 > len(src) || mem.Peek8(src, i-1) != '"' {
			return d.firstMember(o)
		}
	}
	word, slot := mem.Peek64(src, i), o.keys.first
	if !slot.starts(word) {
		slot = o.keys.slot(word)
	}
	if value := i + int(slot.size); value+1 < len(src) && slot.starts(word) && slot.ends(src, i) {
		gap := mem.OneIf(mem.Peek8(src, value) == ' ')
		if value += gap; mem.Peek8(src, value) > ' ' {
			d.depth++
			d.pos, o.seen, o.gap = value, slot.bit, gap
			o.guess = o.keys.guessAfter(int(slot.index), gap)
			return d.found(o, int(slot.index), mem.Peek8(src, value))
		}
	}
	if index = d.slotlessKey(o, i); index >= 0 {
		d.depth++
		return d.found(o, index, d.peek())
	}
	return d.firstMember(o)
}

// firstMember is First for any text.
func (d *Decoder) firstMember(o *Members) (index int) {
	if o.keys = o.declared.table(); d.peek() != '{' {
		d.wrongType(Object)
		return -1
	}
	d.enter()
	return d.member(o, '{')
}

// Next moves to the value of the next member, and returns the index of its key, or the number of keys for any
// other. After the last member it checks the keys that came, and returns -1.
//
// It tries its guess, then the key's slot, then the table, and only then reads the text byte by byte. Besides
// saving work, a right guess lets the processor run ahead to the value.
func (d *Decoder) Next(o *Members) (index int) {
	src, i := d.src, d.pos
	if i+len(`, "`)+8 > len(src) || mem.Peek8(src, i) != ',' {
		if i < len(src) && mem.Peek8(src, i) != '}' {
			i = skipIndent(src, i)
		}
		if i >= len(src) || mem.Peek8(src, i) != '}' || !o.complete() {
			return d.member(o, ',')
		}
		d.pos = i + 1
		d.depth--
		return -1
	}
	word, slot := mem.Peek64(src, i), o.guess
	if value := i + int(slot.size); slot.starts(word) && value < len(src) && slot.ends(src, i) &&
		o.seen&slot.bit == 0 && mem.Peek8(src, value) > ' ' {
		d.pos, o.seen, o.guess = value, o.seen|slot.bit, slot.next
		return d.found(o, int(slot.index), mem.Peek8(src, value))
	}
	gap := o.gap & 1
	if i += len(`,"`) + gap; word&keyLeads[gap].mask != keyLeads[gap].bytes {
		if i = skipIndent(src, d.pos+1) + 1; i+8 > len(src) || mem.Peek8(src, i-1) != '"' {
			return d.member(o, ',')
		}
	}
	word = mem.Peek64(src, i)
	slot = o.keys.slot(word)
	if value := i + int(slot.size) + gap; slot.starts(word) && value < len(src) && slot.ends(src, i) &&
		o.seen&slot.bit == 0 && mem.Peek8(src, value) > ' ' && mem.Peek8(src, value-1) == ": "[gap] {
		d.pos, o.seen, o.guess = value, o.seen|slot.bit, o.keys.guessAfter(int(slot.index), gap)
		return d.found(o, int(slot.index), mem.Peek8(src, value))
	}
	if index = d.slotlessKey(o, i); index >= 0 {
		return d.found(o, index, d.peek())
	}
	return d.member(o, ',')
}

// slotlessKey moves past the plain key whose first byte is at i, hashing it as it scans, and returns its index.
// For any key that needs more thought it returns -1, and has not moved.
func (d *Decoder) slotlessKey(o *Members, i int) (index int) {
	src, end := d.src, i
	var hash uint64
	for ; ; end += 8 {
		if end+8 > len(src) {
			return -1
		}
		word := mem.Peek64(src, end)
		if marks := mem.Special(word); marks != 0 {
			hash, end = hashWord(hash, word&((marks^(marks-1))>>8)), end+mem.FirstMarked(marks)
			break
		}
		hash = hashWord(hash, word)
	}
	value := end + len(`":`)
	if value+1 >= len(src) || mem.Peek16(src, end) != '"'|':'<<8 {
		return -1
	}
	gap := mem.OneIf(mem.Peek8(src, value) == ' ')
	index = int(*o.keys.entry(mem.TextIn(src, i, end-i), hash)) - 1
	if value += gap; index < 0 || mem.Peek8(src, value) <= ' ' || o.mark(index) {
		return -1
	}
	d.pos, o.gap, o.guess = value, gap, o.keys.guessAfter(index, gap)
	return index
}

// keyLeads are the bytes from a comma to the opening quote, without a space and with one.
var keyLeads = [2]struct{ bytes, mask uint64 }{{',' | '"'<<8, 0xffff}, {',' | ' '<<8 | '"'<<16, 0xffffff}}

// complete reports that the bits show each required key.
func (o *Members) complete() bool { return o.keys.requiredBits&^o.seen == 0 }

// member is Next for any text. lead stands before the member.
func (d *Decoder) member(o *Members, lead byte) (index int) {
	for src, keys := d.src, o.keys; d.nextItem(lead, '}'); lead = ',' {
		var end int
		o.other, index, end = keys.find(src, d.pos)
		if end = skipColon(src, end); end < 0 {
			d.fail()
			return -1
		}
		o.gap = mem.OneIf(mem.ByteAt(src, end) == ' ')
		d.pos = skipSpace(src, end+o.gap)
		switch {
		case index >= 0:
			if o.mark(index) && d.log == nil { // the second pass learns of duplicates from its tree
				d.fail()
			}
		case d.ignoreKeys != nil && d.passIgnored(o.other):
			continue
		case keys.open:
			index = len(keys.names)
		default:
			d.refuseKey(keys)
			continue
		}
		o.guess = keys.guessAfter(index, o.gap)
		return d.found(o, index, d.peek())
	}
	if !o.complete() && !d.failed {
		d.checkRequired(o)
	}
	return -1
}

// skipColon returns the offset after the colon that follows a key's end, or -1.
func skipColon(src string, end int) int {
	if end = skipSpace(src, end); mem.ByteAt(src, end) != ':' {
		return -1
	}
	return end + 1
}

//go:noinline
func (d *Decoder) refuseKey(keys *keyTable) {
	d.refuseNext(fault{code: unknownKey, choices: keys.names})
}

// mark notes that the nth key came, and reports whether it had come before.
func (o *Members) mark(n int) (again bool) {
	if n >= maxBitNames {
		return o.markLater(n - maxBitNames)
	}
	before := o.seen
	o.seen |= 1 << (n & 63)
	return o.seen == before
}

func (o *Members) markLater(n int) (again bool) {
	words := o.seenMid[:]
	if n >= 64*len(words) {
		if o.seenRest == nil {
			rest := make([]uint64, len(o.keys.names)/64)
			o.seenRest = &rest
		}
		words, n = *o.seenRest, n-64*len(words)
	}
	before := words[n/64]
	words[n/64] |= 1 << (n % 64)
	return words[n/64] == before
}

func (d *Decoder) checkRequired(o *Members) {
	for _, n := range o.keys.required {
		if o.mark(n) {
			continue
		}
		if !d.needsWords() {
			return
		}
		d.refuse(missingFault("required", o.keys.names[n]))
	}
}

// Extra reads the current member, which has no field, into m.
func Extra[T any](d *Decoder, o *Members, m *map[string]T, value func() T) {
	if d.log != nil { // the second pass delivers nothing
		value()
		return
	}
	key := o.other
	if d.borrowed {
		key = mem.AsString(d.keep(key))
	}
	if *m == nil {
		*m = map[string]T{}
	}
	put(d, *m, key, value())
}
