package flow

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A list is one form that a slice may have. It keeps the order, which decides what an argument of a program means.
type list []item

type item struct {
	value    *value
	repeated bool // it stands for any number of items
}

const maxItems = 256 // of an array whose items are kept apart

func listOf(forms ...list) *value {
	return value{lists: fewLists(forms), truth: undecided}.sealed()
}

func repeating(v *value) list { return list{{v, true}} }

// listForms returns the lists that the contents of a slice may be.
func (v *value) listForms() []list {
	if v.open || len(v.lists) == 0 {
		// What a library has made is text and container at once.
		return append(slices.Clip(v.lists), repeating(v.asItem()))
	}
	return v.lists
}

// asItem returns a value of any type, each part of which may be v's text.
func (v *value) asItem() *value { return value{texts: v.texts, open: true, truth: undecided}.sealed() }

func concatLists(parts ...*value) *value {
	all := []list{{}}
	for _, part := range parts {
		var longer []list
		for _, left := range all {
			for _, right := range part.listForms() {
				longer = append(longer, slices.Concat(left, right))
			}
		}
		all = fewLists(longer)
	}
	return listOf(all...)
}

// fixed returns the number of items at the start whose index is known.
func (l list) fixed() int {
	if i := slices.IndexFunc(l, func(it item) bool { return it.repeated }); i >= 0 {
		return i
	}
	return len(l)
}

// anyItem returns all that the items of v may be, or nil if it has none.
func (v *value) anyItem() *value { return joinItems(slices.Concat(v.listForms()...)) }

func joinItems(items list) *value {
	seen := map[uint64]bool{}
	var distinct []*value
	for _, it := range items {
		if !seen[it.value.id] {
			seen[it.value.id], distinct = true, append(distinct, it.value)
		}
	}
	return join(distinct...)
}

// item returns the item at an index. The pick names it when that is one of many.
func (v *value) item(index number, pick uint64) *value {
	if index.kind != exactly {
		return v.anyItem().picked(pick)
	}
	var certain, possible list
	for _, l := range v.listForms() {
		if 0 <= index.n && index.n < int64(l.fixed()) {
			certain = append(certain, l[index.n])
		} else {
			possible = append(possible, l[l.fixed():]...)
		}
	}
	return join(joinItems(certain), joinItems(possible).picked(pick))
}

// withItem changes the item at an index. The change is told whether it surely meets that item.
func (v *value) withItem(index number, change func(old *value, surely bool) *value) *value {
	return listOf(lists.Map(v.listForms(), func(l list) list {
		l = slices.Clone(l)
		from := 0
		if index.kind == exactly {
			from = l.fixed()
			if 0 <= index.n && index.n < int64(from) {
				l[index.n].value = change(l[index.n].value, true)
				return l
			}
		}
		for i := from; i < len(l); i++ {
			l[i].value = change(l[i].value, false)
		}
		return l
	})...)
}

// sliced returns v[low:high], or more.
func (v *value) sliced(low, high number) *value {
	return listOf(lists.Map(v.listForms(), func(l list) list {
		if high.kind == exactly && 0 <= high.n && high.n <= int64(l.fixed()) {
			l = l[:high.n]
		}
		if low.kind == exactly {
			return l[max(0, min(low.n, int64(l.fixed()))):]
		}
		return lists.Map(l, func(it item) item { return item{it.value, true} })
	})...)
}

// lookup returns what a map may hold under a key, or nil.
func (v *value) lookup(key *value) (found *value) {
	wanted, exact := key.unboxed().constant()
	for _, e := range v.entries {
		if name, ok := e.key.unboxed().constant(); !exact || !ok || name == wanted {
			found = join(found, e.value)
		}
	}
	if v.open {
		return join(found, v.asItem())
	}
	return found
}

// withEntry sets a key of a map. The old value goes only when the key and the map are certain.
func (v *value) withEntry(key, held *value, surely bool) *value {
	_, exact := key.constant()
	changed := *v
	changed.entries = merge(v.entries, []entry{{key.withTruth(undecided), held}}, func(x, y entry) bool { return x.key.id == y.key.id },
		func(old, added entry) entry {
			if surely && exact {
				return added
			}
			return entry{old.key, join(old.value, held)}
		})
	return changed.sealed()
}

// anyEntry returns all that the keys and the values of a map may be.
func (v *value) anyEntry() (key, held *value) {
	for _, e := range v.entries {
		key, held = join(key, e.key), join(held, e.value)
	}
	if v.open {
		return join(key, v.asItem()), join(held, v.asItem())
	}
	return key, held
}
