package airgenrt

import (
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A KeyRule is what propertyNames asks of each key of a map.
type KeyRule struct {
	MinLen, MaxLen int
	Pattern        *Pattern // or nil
}

// Map reads an object whose values are all alike.
func Map[T any](d *Decoder, value func() T) map[string]T { return MapIn(d, 0, Unbounded, nil, value) }

// MapIn reads a map of least to most keys, which meet rule unless that is nil.
func MapIn[T any](d *Decoder, least, most int, rule *KeyRule, value func() T) map[string]T {
	if d.peek() != '{' {
		d.wrongType(Object)
		return nil
	}
	d.enter()
	if d.log != nil {
		inspectMembers(d, least, most, rule, value)
		return nil
	}
	// The first members are gathered on the stack, so that a small map never has to grow.
	keys, values := make([]string, fewItems), make([]T, fewItems)
	n, start, more := 0, d.Pos, d.nextItem('{', '}')
	for ; more && n < fewItems; n++ {
		keys[n] = d.mapKey(rule)
		values[n] = value()
		more = d.nextItem(',', '}')
	}
	room := n
	if more {
		room = min(d.roomFor(n, start), 4*n)
	}
	m := make(map[string]T, room)
	for i := range n {
		put(d, m, keys[i], values[i])
	}
	for ; more; more = d.nextItem(',', '}') {
		key := d.mapKey(rule)
		put(d, m, key, value())
	}
	if len(m) < least || len(m) > most {
		d.Fail()
	}
	return m
}

// inspectMembers is MapIn for the second pass, which delivers nothing and so need keep nothing.
func inspectMembers[T any](d *Decoder, least, most int, rule *KeyRule, value func() T) {
	n := 0
	for lead := byte('{'); d.nextItem(lead, '}'); lead = ',' {
		d.mapKey(rule)
		value()
		n++
	}
	d.count(propertyCount, n, least, most)
}

func put[T any](d *Decoder, m map[string]T, key string, value T) {
	size := len(m)
	m[key] = value
	if len(m) == size {
		d.Fail()
	}
}

// mapKey reads a key, and moves to its value.
func (d *Decoder) mapKey(rule *KeyRule) string {
	start := d.Pos
	key := d.Text()
	src, keyEnd := d.Src, d.Pos
	value := keyEnd + len(":")
	if value+1 >= len(src) || mem.Peek8(src, keyEnd) != ':' {
		value = skipColon(src, keyEnd)
		if value < 0 {
			d.Fail()
			return ""
		}
	}
	d.Pos = skipGap(src, value)
	if rule != nil && !rule.admits(key) {
		d.refuseMapKey(rule, start, keyEnd)
	}
	return key
}

func (r *KeyRule) admits(key string) bool {
	return jsonstr.HasLength(key, r.MinLen, r.MaxLen) && (r.Pattern == nil || r.Pattern.Match(key))
}

// refuseMapKey records a fault of a key, at the value that comes next.
func (d *Decoder) refuseMapKey(rule *KeyRule, start, end int) {
	if d.log == nil {
		d.Fail()
		return
	}
	if member := d.tree.startingAt(d.Pos); d.log.wants(member) {
		name := &tree{src: d.Src, nodes: []node{{start: int32(start), end: int32(end), parent: -1, next: 1, types: String}}}
		f := nameFault(name, func(v Value) {
			v.Length(rule.MinLen, rule.MaxLen)
			if rule.Pattern != nil {
				v.Pattern(rule.Pattern)
			}
		})
		f.node = member
		d.log.add(f)
	}
}
