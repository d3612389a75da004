package airgenrt

// Keys names an object's properties, the required ones first.
type Keys struct {
	Required int
	Names    []string
}

var noKeys = &Keys{}

// Members is the state of an object that is being read.
type Members struct {
	Key string // of the current member; valid only while the text is

	keys     *Keys
	lead     byte   // what stands before the next member: '{', then ','; 0 when the value was no object
	seen     uint64 // a bit for each of the first 64 keys
	repeated uint64
	wide     []bool // the keys after those
}

// Object starts reading an object.
func (d *Decoder) Object(keys *Keys) Members {
	return Members{keys: keys, lead: d.open('{', Object)}
}

// open enters a container, leaving its bracket for the first call of Next or nextItem.
func (d *Decoder) open(bracket byte, t Types) (lead byte) {
	if d.peek() != bracket {
		d.wrongType(t)
		return 0
	}
	d.enter()
	return bracket
}

// Next moves to the value of the next member. After the last one it checks the keys that were marked.
func (d *Decoder) Next(o *Members) bool {
	if o.lead == 0 {
		return false
	}
	src := d.src
	i := skipSpace(src, d.pos)
	c := byteAt(src, i)
	if c == o.lead {
		i = skipGap(src, i+1)
		if key, end := wordAt(src, i); end >= 0 {
			if end = skipSpace(src, end); byteAt(src, end) == ':' {
				o.Key, o.lead, d.pos = key, ',', skipGap(src, end+1)
				return true
			}
		}
		if c = byteAt(src, i); o.lead == ',' {
			c = 0 // a comma promises a member
		}
	}
	if c != '}' {
		d.fail()
		return false
	}
	d.pos = i + 1
	d.depth--
	if required := uint64(1)<<uint(o.keys.Required) - 1; o.seen&required != required || o.repeated != 0 || o.keys.Required > 64 {
		d.checkKeys(o)
	}
	return false
}

// Mark notes that the current key is the nth of the object's Keys.
func (o *Members) Mark(n int) {
	if n >= 64 {
		o.markWide(n - 64)
		return
	}
	o.repeated |= o.seen & (1 << n)
	o.seen |= 1 << n
}

func (o *Members) markWide(n int) {
	if o.wide == nil {
		o.wide = make([]bool, len(o.keys.Names)-64)
	}
	o.repeated |= uint64(oneIf(o.wide[n]))
	o.wide[n] = true
}

func (o *Members) marked(n int) bool {
	if n < 64 {
		return o.seen&(1<<n) != 0
	}
	return o.wide != nil && o.wide[n-64]
}

func (d *Decoder) checkKeys(o *Members) {
	if o.repeated != 0 {
		d.duplicateKey()
	}
	for n, name := range o.keys.Names[:o.keys.Required] {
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

// Unknown refuses the current member.
func (d *Decoder) Unknown(o *Members) {
	d.refuseNext(fault{code: unknownKey, choices: o.keys.Names})
}

// Extra reads the current member into m.
func Extra[T any](d *Decoder, o *Members, m *map[string]T, value func() T) {
	if *m == nil {
		*m = map[string]T{}
	}
	store(d, *m, o.Key, value)
}

// Map reads an object whose values are all alike.
func Map[T any](d *Decoder, value func() T) map[string]T {
	m := map[string]T{}
	o := d.Object(noKeys)
	for d.Next(&o) {
		store(d, m, o.Key, value)
	}
	return m
}

func store[T any](d *Decoder, m map[string]T, key string, value func() T) {
	if d.borrowed {
		key = asString(d.keep(key))
	}
	size := len(m)
	if m[key] = value(); len(m) == size {
		d.duplicateKey()
	}
}
