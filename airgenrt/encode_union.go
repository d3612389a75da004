package airgenrt

import (
	"strconv"

	"github.com/airgen/airgen/airgenrt/spell"
)

// Variant notes that a union has a kind, and so is not zero whatever its variant holds.
func (e *Encoder) Variant(kind string) {
	if e != nil && kind != "" {
		e.isNonZero = true
	}
}

// NoVariant reports a union whose Kind names none of its variants.
func (e *Encoder) NoVariant(kind string) {
	if e = e.OrNull(e != nil && (kind == "" && e.flags&isAside != 0 || e.flags&withUnset != 0)); e != nil { // the field is not set
		e.fail("type", "the kind "+spell.Excerpt(kind)+" is none of the union's")
	}
}

// Tag writes a whole member that never varies, which comes as JSON.
//
//go:noinline
func (e *Encoder) Tag(member string) {
	if e != nil && e.problem == nil {
		if e.flags&isAside != 0 { // by the space, isZero knows that nobody chose it
			e.buf = append(e.buf, ' ')
		}
		e.Key(member)
		e.buf = append(e.buf, ',')
	}
}

// SettleTag makes the tag field of a variant fit to be written under the union's kind. An empty field takes the kind.
// The variant's first kind, after which it is named, goes with any of its tags; another kind must be the field's.
func SettleTag[F, K ~string](e *Encoder, field *F, kind, first K) {
	switch {
	case *field == "":
		*field = F(kind)
	case kind != first && string(kind) != string(*field):
		e.fail("enum", "the union's kind and its variant's tag differ; set both, or leave the tag empty")
	}
}

// SettleNumberTag is SettleTag for a tag that is an integer, of which zero is empty.
func SettleNumberTag[F ~int64 | ~float64, K ~string](e *Encoder, field *F, kind, first K) {
	if n, _ := strconv.ParseInt(string(kind), 10, 64); *field == 0 {
		*field = F(n)
	}
	text := strconv.FormatInt(int64(*field), 10)
	SettleTag(e, &text, kind, first)
}
