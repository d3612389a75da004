package airgenrt

import (
	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Always is the schema true.
func Always(Value) {}

// Never is the schema false.
func Never(v Value) {
	if v.traits.has(isAdditional) && v.mayDrop() && v.c.drops.isStrippable(v.node) {
		v.drop()
		return
	}
	v.c.forbidden = v.node
	switch t := v.c.tree; {
	case !v.fails():
	case t.is(t.nodes[v.node].parent, Array) && v.traits.has(isAdditional):
		v.refuse(fault{code: "unevaluatedItems", want: "no item here"})
	case t.is(t.nodes[v.node].parent, Array):
		v.refuse(fault{code: "items", want: "no item here"})
	case v.traits.has(isAdditional):
		v.refuse(fault{code: unknownKey})
	default:
		v.refuse(fault{code: "not", want: "nothing here"})
	}
}

// Type is the keyword type.
func (v Value) Type(types Types) {
	switch t := v.c.tree; {
	case t.is(v.node, types&^Integer), t.isUnseen(v.node):
	case !t.is(v.node, types) || !jsonnum.IsWhole(v.literal()):
		if !v.toleratesType(types) {
			v.refuse(fault{code: "type", types: types})
		}
	case v.c.spec || v.traits.has(takesWholeFloats) || jsonnum.IsIntegerLiteral(v.literal()):
	case v.mode == matching:
		v.worsen(wholeFloat)
	default:
		v.refuse(fault{code: "type", types: types})
	}
}

//go:noinline
func (v Value) literal() string { return v.c.tree.literal(v.node) }

// Minimum is the keyword minimum.
func (v Value) Minimum(bound string) {
	if v.isWhole(Number) && jsonnum.Compare(v.literal(), bound) < 0 && v.fails() {
		v.refuse(boundFault("minimum", bound))
	}
}

// Maximum is the keyword maximum.
func (v Value) Maximum(bound string) {
	if v.isWhole(Number) && jsonnum.Compare(v.literal(), bound) > 0 && v.fails() {
		v.refuse(boundFault("maximum", bound))
	}
}

// ExclusiveMinimum is the keyword exclusiveMinimum.
func (v Value) ExclusiveMinimum(bound string) {
	if v.isWhole(Number) && jsonnum.Compare(v.literal(), bound) <= 0 && v.fails() {
		v.refuse(boundFault("exclusiveMinimum", bound))
	}
}

// ExclusiveMaximum is the keyword exclusiveMaximum.
func (v Value) ExclusiveMaximum(bound string) {
	if v.isWhole(Number) && jsonnum.Compare(v.literal(), bound) >= 0 && v.fails() {
		v.refuse(boundFault("exclusiveMaximum", bound))
	}
}

// MultipleOf is the keyword multipleOf.
func (v Value) MultipleOf(divisor string) {
	if v.isWhole(Number) && !jsonnum.IsMultiple(v.literal(), divisor) && v.fails() {
		v.refuse(boundFault("multipleOf", divisor))
	}
}

// Length is the keywords minLength and maxLength.
func (v Value) Length(least, most int) {
	if v.is(String) {
		v.within(stringLength, mem.RuneCount(v.c.tree.text(v.node)), least, most)
	}
}

func (v Value) within(m *measure, n, least, most int) {
	if (n < least && !v.isUnfinished() || n > most) && v.fails() {
		v.refuse(m.fault(n, least, most))
	}
}

// Pattern is the keyword pattern.
func (v Value) Pattern(p *Pattern) {
	if v.isWhole(String) && !p.Match(v.c.tree.text(v.node)) && v.fails() {
		v.refuse(patternFault(p))
	}
}

// Format is the keyword format.
func (v Value) Format(f *Format) {
	if v.isWhole(String) && !f.Valid(v.c.tree.text(v.node)) && v.fails() {
		v.refuse(formatFault(f))
	}
}
