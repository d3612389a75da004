package airgenrt

import (
	"bytes"
	"slices"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// maxDefaultChecks bounds the search for the defaults that a call forbids. Those still in doubt are then left out.
const maxDefaultChecks = 48

// A filledDefault is a default that a decoder gives an absent property.
type filledDefault struct {
	closer     int32 // the offset of the object's closing brace
	key, value string
}

// Default reports whether the object that was just read gets the default of key, which is the JSON text value.
// Generated code asks where a Check applies, since a condition may forbid the default beside the values that came.
func (d *Decoder) Default(key, value string) bool {
	filled := filledDefault{int32(d.Pos - 1), key, value}
	if d.log == nil && !d.forbiddenKnown && d.checked.covers(d.Pos-1) {
		d.checked.defaults = append(d.checked.defaults, filled)
	}
	return !d.forbiddenKnown || !d.forbidden[filled]
}

// recheckDefaults runs the latest Check again with the defaults filled in. If they break it, a first pass fails, and
// the slow path then finds out which of them to leave out.
func (d *Decoder) recheckDefaults() {
	c := d.checked
	switch {
	case d.Failed || d.passesWith(c.defaults):
	case d.forbidden == nil:
		d.Fail()
	default:
		search := defaultSearch{d: d, checksLeft: maxDefaultChecks}
		search.split(c.defaults)
	}
	c.defaults = c.defaults[:0]
}

// A defaultSearch halves groups of defaults until it has the ones that are forbidden.
type defaultSearch struct {
	d          *Decoder
	allowed    []filledDefault
	checksLeft int
}

// split finds the forbidden defaults in a group that is known to have one.
func (s *defaultSearch) split(group []filledDefault) {
	if len(group) == 1 || s.checksLeft <= 0 {
		for _, filled := range group {
			s.d.forbidden[filled] = true
		}
		return
	}
	middle := (len(group) + 1) / 2
	for _, half := range [][]filledDefault{group[:middle], group[middle:]} {
		s.checksLeft--
		if with := slices.Concat(s.allowed, half); s.d.passesWith(with) {
			s.allowed = with
		} else {
			s.split(half)
		}
	}
}

// passesWith reports whether the latest Check passes once defaults, which are in order, are written out.
func (d *Decoder) passesWith(defaults []filledDefault) bool {
	value := d.tree.nodes[d.checked.node]
	text, done := make([]byte, 0, value.end-value.start+64), value.start
	for _, filled := range defaults {
		text, done = append(text, d.Src[done:filled.closer]...), filled.closer
		if !bytes.HasSuffix(bytes.TrimRight(text, " \t\r\n"), []byte("{")) {
			text = append(text, ',')
		}
		text = append(append(jsonstr.AppendQuoted(text, filled.key), ':'), filled.value...)
	}
	t, _ := parseToDepth(mem.AsString(append(text, d.Src[done:value.end]...)), Unbounded)
	return (&checker{tree: t, spec: d.spec}).passes(0, d.checked.check)
}
