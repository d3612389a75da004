package airgenrt

import (
	"math"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
)

// A checkedValue is the latest value that passed a Check. The Check saw its numbers as they were written, so it
// must be run again if a float64 has since rounded any of them. Likewise it has not seen the defaults.
type checkedValue struct {
	check    Check
	node     int32
	end      int
	rounded  []edit
	defaults []filledDefault
}

func (c *checkedValue) covers(offset int) bool { return c != nil && offset < c.end }

var roundingFault = fault{code: "range", want: "a number that is still allowed when rounded to 15 digits"}

// Check checks the next value in full, and returns d to read it.
func (d *Decoder) Check(check Check) *Decoder {
	if d.checked.covers(d.Pos) {
		return d
	}
	d.recheck()
	n, ok := d.nextNode()
	if !ok {
		return d
	}
	if d.checked == nil {
		d.checked, d.Unsettled = new(checkedValue), true
	}
	*d.checked = checkedValue{check: check, node: n, end: int(d.tree.nodes[n].end)}
	switch {
	case d.log != nil && d.log.drops != nil:
		d.log.mutedTo = d.checked.end
		if !(&checker{tree: d.tree, spec: d.spec, first: n}).passes(n, check) {
			findDrops(d.log.drops, n, check)
		}
	case (&checker{tree: d.tree, spec: d.spec, log: d.log, first: n}).passes(n, check):
		if d.tree.mayBeMended(n) { // the typed readers cannot tell what the options will mend
			d.log.mutedTo = d.checked.end
		}
	case d.log == nil:
		d.Fail()
	default:
		d.log.mutedTo = d.checked.end
	}
	return d
}

// mayRound reports whether a literal could have more digits, or a smaller size, than a float64 holds.
func mayRound(literal string) bool {
	for _, c := range []byte(literal) {
		if c|0x20 == 'e' {
			return true
		}
	}
	return len(literal) > 15
}

func (d *Decoder) noteRounding(start, end int, f float64) {
	if literal := d.Src[start:end]; mayRound(literal) && !math.IsInf(f, 0) {
		if text := numberText(f); jsonnum.Compare(literal, text) != 0 {
			origin := d.tree.nodes[d.checked.node].start
			d.checked.rounded = append(d.checked.rounded, edit{int32(start) - origin, int32(end) - origin, text})
		}
	}
}

// recheck runs the latest Check on the value as it is delivered.
func (d *Decoder) recheck() {
	c := d.checked
	if c != nil && len(c.defaults) > 0 {
		d.recheckDefaults()
	}
	if c == nil || c.rounded == nil || d.tree.mayChange(c.node) {
		return
	}
	delivered, _ := parse(edited(d.tree.literal(c.node), c.rounded))
	switch {
	case (&checker{tree: delivered, spec: d.spec}).passes(0, c.check):
	case d.log == nil:
		d.Fail()
	default:
		f := roundingFault
		f.node = d.tree.startingAt(int(d.tree.nodes[c.node].start + c.rounded[0].start))
		d.log.add(f)
	}
	c.rounded = nil
}
