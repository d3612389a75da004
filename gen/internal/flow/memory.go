package flow

import (
	"go/types"
	"maps"
	"slices"
)

// A cell is a variable, or the storage of a slice, a map or a channel.
type cell struct {
	typ     types.Type // of a variable
	initial *value     // what it holds where the state does not say

	// owner is the field or the global that a cell outliving the call belongs to. Such a cell is in no state:
	// it gathers all that is ever stored in it, and the functions that read the owner are then run too.
	owner types.Object
}

// A ref is the address of a cell, or of a part of one.
type ref struct {
	cell *cell
	path []selector
}

// A selector leads to a field of a struct or, without one, to an item.
type selector struct {
	field *types.Var
	index number // of the field or the item
	pick  uint64
}

func (r ref) id() uint64 { return mix(digest(r.cell), digestAll(r.path, digest)) }

func pointerTo(c *cell) *value { return value{refs: []ref{{cell: c}}, truth: neverZero}.sealed() }

// A state is what holds at one point of a function. The nil state is that of a point that is never reached.
type state struct {
	heap  map[*cell]*value
	facts facts
}

func (s *state) clone() *state { return &state{maps.Clone(s.heap), s.facts} }

func (s *state) content(c *cell) *value {
	if v, ok := s.heap[c]; ok {
		return v
	}
	return c.initial
}

func (s *state) id() uint64 {
	sum := s.facts.id()
	for c, v := range s.heap {
		sum += mix(digest(c), v.id)
	}
	return sum
}

func joinStates(a, b *state) *state {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	joined := &state{make(map[*cell]*value, len(a.heap)), a.facts.or(b.facts)}
	for _, side := range []*state{a, b} {
		for c := range side.heap {
			if _, done := joined.heap[c]; done {
				continue
			}
			x, y := a.content(c), b.content(c)
			if x.digest() != y.digest() {
				x = join(x.leaving(a.facts), y.leaving(b.facts))
			}
			joined.heap[c] = x
		}
	}
	return joined
}

// load returns what a pointer, a slice or a map refers to.
func (f *frame) load(pointer *value) *value {
	var all *value
	for _, r := range pointer.refs {
		v := f.content(r.cell)
		f.read[r.cell.owner] = true
		for _, step := range r.path {
			if v != nil && step.field != nil {
				v = f.fieldOf(v, step.field, int(step.index.n))
			} else if v != nil {
				v = v.item(step.index, step.pick)
			}
		}
		all = join(all, v)
	}
	if len(pointer.lists) > 0 { // a nil slice
		all = join(all, listOf(pointer.lists...))
	}
	if pointer.open {
		all = join(all, pointer.asItem())
	}
	if all == nil {
		return value{truth: undecided}.sealed()
	}
	f.work += all.size / sizePerStep
	return all.given(f.facts)
}

// fieldOf takes a field from a struct. In a struct that was not followed, it holds what that field holds anywhere.
func (t *tracer) fieldOf(v *value, field *types.Var, index int) *value {
	var held *value
	if index < len(v.fields) {
		held = v.fields[index]
	}
	if v.open || held == nil {
		t.read[field] = true
		held = join(held, t.cellOf(field).initial)
	}
	if v.open && len(v.texts) > 0 && !isScalar(field.Type()) {
		return join(held, v.asItem().picked(digest[types.Object](field)))
	}
	return held
}

func (f *frame) store(pointer, v *value) {
	f.update(pointer, func(old *value, surely bool) *value {
		if surely {
			return v
		}
		return join(old, v)
	})
}

// update changes what a pointer refers to. The change is told whether it surely meets that variable.
func (f *frame) update(pointer *value, change func(old *value, surely bool) *value) {
	if pointer.open && len(pointer.refs) == 0 {
		f.leave(Lost, "a variable that was made elsewhere", change(unknown, false))
	}
	for _, r := range pointer.refs {
		surely := len(pointer.refs) == 1 && !pointer.open && r.cell.owner == nil
		changed := f.updated(f.content(r.cell), r.path, surely, change)
		f.work += changed.size / sizePerStep
		if r.cell.owner == nil {
			f.heap[r.cell] = changed
		} else if home, name := f.homeOf(r.cell.owner), "the variable "+r.cell.owner.Name(); home != inNamed && home != inAirgen {
			f.leave(useOnLeaving[home], name+" of "+r.cell.owner.Pkg().Path(), changed) // a library's type has too many other uses
		} else if f.share(r.cell, changed); r.cell.owner.Pkg() != nil { // its readers are followed, but not a library that gets the whole struct
			f.leave(Data, name, changed)
		}
	}
}

func (f *frame) updated(v *value, path []selector, surely bool, change func(*value, bool) *value) *value {
	if v == nil {
		v = unknown
	}
	if len(path) == 0 {
		return change(v, surely)
	}
	step := path[0]
	if step.field == nil {
		return v.withItem(step.index, func(old *value, only bool) *value { return f.updated(old, path[1:], surely && only, change) })
	}
	i, changed := int(step.index.n), *v
	changed.fields = append(slices.Clone(v.fields), make([]*value, max(0, i+1-len(v.fields)))...)
	changed.fields[i] = f.updated(f.fieldOf(v, step.field, i), path[1:], surely, change)
	return changed.sealed()
}

// selected returns the address of a part of what pointer refers to.
func (f *frame) selected(pointer *value, step selector) *value {
	address := value{truth: neverZero}
	for _, r := range pointer.refs {
		if len(r.path) < maxNesting {
			address.refs = append(address.refs, ref{r.cell, append(slices.Clip(r.path), step)})
		}
	}
	if pointer.open && step.field != nil {
		address.refs = append(address.refs, ref{cell: f.cellOf(step.field)})
	}
	if pointer.open && (step.field == nil || pointer.tainted && !isScalar(step.field.Type())) {
		address.open, address.texts = true, pointer.picked(step.pick).texts
	}
	return address.sealed()
}

// allocate returns the address of a cell that holds v. An instruction makes one cell of each type for each chain of callers.
func (f *frame) allocate(typ types.Type, v *value) *value {
	key := allocation{f.chain, f.instr, f.allocated}
	f.allocated++
	if f.cells[key] == nil {
		f.cells[key] = &cell{typ: typ}
	}
	f.heap[f.cells[key]] = v
	return pointerTo(f.cells[key])
}

func (f *frame) slice(contents *value) *value { return f.allocate(nil, contents).withTruth(undecided) }

// detach makes v mean the same outside the current state, and returns it.
func (f *frame) detach(v *value) *value {
	for _, c := range f.reach(v).cells {
		if held, ok := f.heap[c]; ok {
			c.initial = join(c.initial, held.given(f.facts))
		}
	}
	return v.given(f.facts)
}

// A region is all that some values hold or refer to.
type region struct {
	cells []*cell
	holes []piece
	texts []text // that have the holes
}

func (r region) tainted() bool { return len(r.holes) > 0 }

func (s *state) reach(values ...*value) (r region) {
	seenValues, seenCells := map[uint64]bool{}, map[*cell]bool{}
	var enter func(*value)
	enter = func(v *value) {
		if v == nil || seenValues[v.id] {
			return
		}
		seenValues[v.id] = true
		for _, t := range v.texts {
			if t.tainted() {
				r.texts, r.holes = append(r.texts, t), append(r.holes, slices.DeleteFunc(slices.Clone(t), func(p piece) bool { return !p.isHole() })...)
			}
		}
		for _, child := range v.children() {
			enter(child)
		}
		for _, at := range v.refs {
			if !seenCells[at.cell] {
				seenCells[at.cell] = true
				r.cells = append(r.cells, at.cell)
				enter(s.content(at.cell))
			}
		}
	}
	for _, v := range values {
		enter(v)
	}
	return r
}

// areOwnStrings is the fact that the model has no say in any hole of the region.
func (r region) areOwnStrings() facts {
	known := facts{}
	for _, p := range r.holes {
		known[p.hole.subject.id] = fact{p.hole.subject, ownString}
	}
	return known
}

func (f *frame) namedField(v *value, typ *types.Struct, name string) *value {
	for i := range typ.NumFields() {
		if typ.Field(i).Name() == name {
			return f.fieldOf(v, typ.Field(i), i)
		}
	}
	return unknown
}
