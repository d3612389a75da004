package flow

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A value stands for all that a variable may hold. It is immutable, and nil stands for no value at all.
// Which parts are set depends on the variable's type.
type value struct {
	texts   []text    // a string, bytes or a character; also the text in a builder, a URL or a regexp
	lists   []list    // an array, or what a slice or a channel refers to
	entries []entry   // what a map refers to
	fields  []*value  // a struct or a tuple
	refs    []ref     // a pointer, a slice, a map or a channel
	funcs   []closure // a function
	boxes   []box     // an interface
	number  number
	truth   truth
	open    bool // it may also be something of the program's own that was not followed

	id      uint64
	textID  uint64 // of the texts alone
	word    string // the one constant that it is, if that is a single piece
	size    int    // in pieces and values, which is what an operation on it costs
	tainted bool   // it has a hole, not counting what it refers to
}

type entry struct{ key, value *value }

type closure struct {
	fn       *ssa.Function
	bindings []*value
}

type box struct {
	dynamic types.Type
	value   *value
}

type number struct {
	kind numberKind
	n    int64
}

type numberKind uint8

const (
	anyNumber numberKind = iota
	exactly
	atLeast // and the value's truth takes n for zero, as with a length or the -1 of strings.Index
)

const maxSize = 1 << 14

var unknown = value{open: true, truth: undecided}.sealed()

func boolean(t truth) *value { return value{truth: t}.sealed() }

func tuple(fields ...*value) *value { return value{fields: fields, truth: undecided}.sealed() }

func (v *value) digest() uint64 {
	if v == nil {
		return 0
	}
	return v.id
}

// sealed returns v with its digest and the other derived fields filled in.
func (v value) sealed() *value {
	v.tainted = slices.ContainsFunc(v.texts, text.tainted)
	v.size = 1 + len(v.refs)
	for _, t := range v.texts {
		v.size += len(t)
	}
	child := func(c *value) uint64 {
		if c != nil {
			v.tainted, v.size = v.tainted || c.tainted, min(v.size+c.size, maxSize)
		}
		return c.digest()
	}
	v.textID, v.word = digestAll(v.texts, text.id), ""
	if len(v.texts) == 1 && len(v.texts[0]) == 1 && !v.open && v.texts[0][0].constant != Unknown {
		v.word = v.texts[0][0].constant
	}
	v.id = mix(
		v.textID,
		digestAll(v.lists, func(l list) uint64 {
			return digestAll(l, func(it item) uint64 { return mix(child(it.value), bit(it.repeated)) })
		}),
		digestAll(v.entries, func(e entry) uint64 { return mix(child(e.key), child(e.value)) }),
		digestAll(v.fields, child),
		digestAll(v.refs, ref.id),
		digestAll(v.funcs, func(c closure) uint64 { return mix(digest(c.fn), digestAll(c.bindings, child)) }),
		digestAll(v.boxes, func(b box) uint64 { return mix(digest(b.dynamic), child(b.value)) }),
		uint64(v.number.kind), uint64(v.number.n), v.truth.id(), bit(v.open),
	)
	return &v
}

func (v *value) withTruth(t truth) *value {
	changed := *v
	changed.truth = t
	return changed.sealed()
}

// children returns the values that v holds, without those that it refers to.
func (v *value) children() []*value {
	children := slices.Clone(v.fields)
	for _, l := range v.lists {
		for _, it := range l {
			children = append(children, it.value)
		}
	}
	for _, e := range v.entries {
		children = append(children, e.key, e.value)
	}
	for _, c := range v.funcs {
		children = append(children, c.bindings...)
	}
	for _, b := range v.boxes {
		children = append(children, b.value)
	}
	return children
}

// mapHoles changes each hole that v holds.
func (v *value) mapHoles(change func(piece) piece) *value {
	if v == nil || !v.tainted {
		return v
	}
	done := map[*value]*value{} // the forms of a list share most of their items
	deeper := func(child *value) *value {
		if child == nil || !child.tainted {
			return child
		}
		if done[child] == nil {
			done[child] = child.mapHoles(change)
		}
		return done[child]
	}
	changed := *v
	changed.texts = keepNovel(lists.Map(v.texts, func(t text) text { return lists.Map(t, change) }), text.features)
	changed.lists = lists.Map(v.lists, func(l list) list {
		return lists.Map(l, func(it item) item { return item{deeper(it.value), it.repeated} })
	})
	changed.entries = lists.Map(v.entries, func(e entry) entry { return entry{deeper(e.key), deeper(e.value)} })
	changed.fields = lists.Map(v.fields, deeper)
	changed.funcs = lists.Map(v.funcs, func(c closure) closure { return closure{c.fn, lists.Map(c.bindings, deeper)} })
	changed.boxes = lists.Map(v.boxes, func(b box) box { return box{b.dynamic, deeper(b.value)} })
	return changed.sealed()
}

// given writes facts into v's holes.
func (v *value) given(known facts) *value {
	if len(known) == 0 {
		return v
	}
	return v.mapHoles(func(p piece) piece { return p.given(known) })
}

// leaving is like given, for a value that is about to be joined with those of other paths. It also stores the facts
// in the value's truth, so that a later test of the value can recover them.
func (v *value) leaving(known facts) *value {
	if v == nil || len(known) == 0 {
		return v
	}
	return v.given(known).withTruth(v.truth.and(deciding(known, known)))
}

// picked marks v as the item of a collection that pick stands for.
func (v *value) picked(pick uint64) *value {
	change := &Change{pick: pick}
	return v.mapHoles(func(p piece) piece { return p.changed(change, unchecked) })
}

// maxNesting ends the growth of a value that a loop keeps wrapping, in a closure or an interface.
const maxNesting = 12

func join(values ...*value) *value {
	if len(values) < 2 {
		return cmp.Or(values...)
	}
	half := len(values) / 2
	return joinWithin(join(values[:half]...), join(values[half:]...), maxNesting)
}

func joinWithin(a, b *value, depth int) *value {
	switch {
	case a == nil:
		return b
	case b == nil || a.id == b.id || depth == 0:
		return a
	}
	deeper := func(x, y *value) *value { return joinWithin(x, y, depth-1) }
	v := value{
		texts:  a.texts,
		lists:  joinLists(a.lists, b.lists),
		refs:   keepNovel(slices.Concat(a.refs, b.refs), func(r ref) []uint64 { return []uint64{r.id()} }),
		fields: zip(a.fields, b.fields, deeper),
		truth:  a.truth.or(b.truth),
		open:   a.open || b.open,
	}
	if a.textID != b.textID {
		v.texts = fewTexts(slices.Concat(a.texts, b.texts))
	}
	if a.number == b.number {
		v.number = a.number
	} else {
		v.truth = undecided
	}
	v.entries = merge(a.entries, b.entries, func(x, y entry) bool { return x.key.id == y.key.id },
		func(x, y entry) entry { return entry{x.key, deeper(x.value, y.value)} })
	v.funcs = merge(a.funcs, b.funcs, func(x, y closure) bool { return x.fn == y.fn },
		func(x, y closure) closure { return closure{x.fn, zip(x.bindings, y.bindings, deeper)} })
	v.boxes = merge(a.boxes, b.boxes, func(x, y box) bool { return types.Identical(x.dynamic, y.dynamic) },
		func(x, y box) box { return box{x.dynamic, deeper(x.value, y.value)} })
	return v.sealed()
}

func zip(a, b []*value, combine func(x, y *value) *value) []*value {
	if len(a) < len(b) {
		a = append(slices.Clip(a), make([]*value, len(b)-len(a))...)
	}
	zipped := slices.Clone(a)
	for i, y := range b {
		zipped[i] = combine(a[i], y)
	}
	return zipped
}

func merge[T any](a, b []T, same func(x, y T) bool, combine func(x, y T) T) []T {
	merged := slices.Clone(a)
	for _, y := range b {
		if i := slices.IndexFunc(merged, func(x T) bool { return same(x, y) }); i >= 0 {
			merged[i] = combine(merged[i], y)
		} else {
			merged = append(merged, y)
		}
	}
	return merged
}

// field returns a part of a tuple, or of a struct all of whose values were followed.
func (v *value) field(i int) *value {
	if i < len(v.fields) && v.fields[i] != nil {
		return v.fields[i]
	}
	return unknown
}

// unboxed returns what an interface holds, or v itself.
func (v *value) unboxed() *value {
	if len(v.boxes) == 0 {
		return v
	}
	var held *value
	for _, b := range v.boxes {
		held = join(held, b.value)
	}
	if v.open {
		return join(held, stringOf(v.forms()...))
	}
	return held
}
