package airgenrt

import "math/bits"

// Keys are the keys of an object that have a field.
type Keys struct {
	nameSet
	required     int
	requiredBits uint64
	open         bool // other keys are admitted
}

// NewKeys returns the keys of a closed object. So many of the names, from the first, are required.
func NewKeys(required int, names ...string) *Keys {
	return &Keys{nameSet: newNameSet(names, `":`), required: required, requiredBits: 1<<required - 1}
}

// NewOpenKeys is NewKeys for an object that admits other keys too.
func NewOpenKeys(required int, names ...string) *Keys {
	keys := NewKeys(required, names...)
	keys.open = true
	return keys
}

var noKeys = NewOpenKeys(0)

// Members is the state of an object that is being read.
type Members struct {
	Index int // of the current key among the Keys, or -1 for another

	other string // that other key
	keys  *Keys
	lead  byte   // what stands before the next member: '{', then ','
	gap   int    // the spaces after the last colon, 0 or 1
	seen  uint64 // a bit for each of the first 64 keys
	count int    // how often one of those came; with a duplicate, more than the bits
	wide  []bool // the keys after those
}

// Object starts reading an object. Its opening brace is left for Next.
func (d *Decoder) Object(o *Members, keys *Keys) {
	o.keys, o.lead = keys, '{'
	d.enter()
}

// Next moves to the value of the next member. After the last it checks the keys that came.
func (d *Decoder) Next(o *Members) bool {
	// The usual member has a short, unescaped key, and is spaced like the one before it. Expecting that space,
	// rather than looking for it, lets the processor start on the key at once.
	const reach = len(`, "`) + 8
	src, i, keys := d.src, d.pos, o.keys
	if i+reach <= len(src) && peek8(src, i) == o.lead {
		spaced := o.gap == oneIf(peek8(src, i+1) == ' ')
		i += o.gap + 2
		head := peek64(src, i)
		slot := keys.slot(head)
		if value := i + slot.size; spaced && value+len(" 0") <= len(src) && peek8(src, i-1) == '"' && slot.fits(head, src, i) && slot.bit != 0 {
			gap := oneIf(peek8(src, value) == ' ')
			if value += gap; peek8(src, value) > ' ' {
				o.seen |= slot.bit
				o.count++
				o.Index, o.lead, o.gap, d.pos = slot.index, ',', gap, value
				return true
			}
		}
	} else if i < len(src) && peek8(src, i) == '}' && o.lead == ',' && o.complete() {
		d.pos, d.depth = i+1, d.depth-1
		return false
	}
	return d.nextOrEnd(o)
}

// complete reports that each required key came, and none twice.
func (o *Members) complete() bool {
	return o.keys.requiredBits&^o.seen == 0 && bits.OnesCount64(o.seen) == o.count && o.keys.required <= 64
}

func (d *Decoder) nextOrEnd(o *Members) bool {
	if o.lead == '{' && d.peek() != '{' {
		d.depth--
		d.wrongType(Object)
		return false
	}
	for {
		i := skipSpace(d.src, d.pos)
		c := byteAt(d.src, i)
		if c == o.lead {
			i = skipIndent(d.src, i+1)
			if c = byteAt(d.src, i); c == '"' || o.lead == ',' { // a comma promises a member
				if d.member(o, i) {
					return true
				}
				continue
			}
		}
		if c != '}' {
			d.fail()
			return false
		}
		d.pos = i + 1
		d.depth--
		if !o.complete() {
			d.checkKeys(o)
		}
		return false
	}
}

// member moves past the key at i. It reports false for a member that it has refused.
func (d *Decoder) member(o *Members, i int) bool {
	src := d.src
	index, end := o.keys.at(src, i)
	if index < 0 {
		o.other, index, end = o.keys.find(src, i)
		if end = skipSpace(src, end) + 1; byteAt(src, end-1) != ':' {
			d.fail()
			return false
		}
	}
	o.Index, o.lead, o.gap, d.pos = index, ',', oneIf(byteAt(src, end) == ' '), skipGap(src, end)
	switch {
	case o.Index >= 0:
		o.mark(o.Index)
	case !o.keys.open:
		d.refuseNext(fault{code: unknownKey, choices: o.keys.names})
		return false
	}
	return true
}

func (o *Members) mark(n int) {
	if n < 64 {
		o.seen |= 1 << n
		o.count++
		return
	}
	if o.wide == nil {
		o.wide = make([]bool, len(o.keys.names)-64)
	}
	o.count += oneIf(o.wide[n-64])
	o.wide[n-64] = true
}

func (o *Members) marked(n int) bool {
	if n < 64 {
		return o.seen&(1<<n) != 0
	}
	return o.wide != nil && o.wide[n-64]
}

func (d *Decoder) checkKeys(o *Members) {
	if bits.OnesCount64(o.seen) != o.count {
		d.duplicateKey()
	}
	for n, name := range o.keys.names[:o.keys.required] {
		if !o.marked(n) {
			d.refuse(missingFault("required", name))
		}
	}
}

// duplicateKey fails the first pass. The second learns of duplicates from its tree.
func (d *Decoder) duplicateKey() {
	if d.log == nil {
		d.fail()
	}
}

// Extra reads the current member, which has no field, into m.
func Extra[T any](d *Decoder, o *Members, m *map[string]T, value func() T) {
	key := o.other
	if d.borrowed {
		key = asString(d.keep(key))
	}
	if *m == nil {
		*m = map[string]T{}
	}
	size := len(*m)
	if (*m)[key] = value(); len(*m) == size {
		d.duplicateKey()
	}
}

// Map reads an object whose values are all alike.
func Map[T any](d *Decoder, value func() T) map[string]T {
	m := map[string]T{}
	var o Members
	for d.Object(&o, noKeys); d.Next(&o); {
		Extra(d, &o, &m, value)
	}
	return m
}
