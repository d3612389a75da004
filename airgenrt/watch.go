package airgenrt

import (
	"math/bits"

	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// A Watch is a restriction as the first pass applies it: to each field of the arguments as the decoder comes to it,
// which spares a walk over the others. When in doubt it fails the decoder, and the interpreter decides.
type Watch struct {
	whole *check.Overlay

	// These have a bit for each field, by its index. They are 0 if whole is about other keys too.
	watched, needed uint64
	fields          []watchedField
}

type watchedField struct {
	check.FieldOverlay
	allowed *Enum // nil unless a string needs only to be one of these
}

// NewWatch returns the watch for an overlay on the arguments whose schema is root.
func NewWatch(whole *check.Overlay, root *check.Schema) *Watch {
	w := &Watch{whole: whole}
	for _, field := range whole.Fields(root, maxBitNames) {
		w.watched |= 1 << field.Index
		if field.IsNeeded {
			w.needed |= 1 << field.Index
		}
		watched := watchedField{FieldOverlay: field}
		if field.Strings != nil {
			watched.allowed = &Enum{Values: field.Strings}
		}
		w.fields = append(w.fields, watched)
	}
	return w
}

// Overlay returns the restriction as the interpreter applies it, or nil for a nil w.
func (w *Watch) Overlay() *check.Overlay {
	if w == nil {
		return nil
	}
	return w.whole
}

// judge fails d unless the value of the watched field with that bit, which starts with first, surely obeys.
func (w *Watch) judge(d *Decoder, bit uint64, first byte) {
	field, start := &w.fields[bits.OnesCount64(w.watched&(bit-1))], d.Pos
	if first != 'n' {
		d.lacking &^= bit
	}
	if field.allowed == nil || first != '"' {
		d.Assert(d.valueEnd() >= 0 && field.SurelyAdmits(d.Src, start))
	} else if d.Enum(field.allowed); !d.Failed {
		d.Pos = start
	}
}

// Obeys reports whether the valid call that d has read surely obeys the restriction that [Decoder.ForGuard] was given.
func (d *Decoder) Obeys() bool {
	return d.watch == nil || d.lacking == 0 && (d.watched != 0 || d.watch.admits(d.Src))
}

func (w *Watch) admits(call string) bool { return w.whole.SurelyAdmits(call, tree.SkipSpace(call, 0)) }
