package airgenrt

import (
	"sort"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// The sorts and filters of package slices are compiled anew for each type of item, in each package that calls them,
// and with them all that they call. These spare a build that.

type faultsByOffset faultLog

func (l *faultsByOffset) Len() int      { return len(l.faults) }
func (l *faultsByOffset) Swap(i, j int) { l.faults[i], l.faults[j] = l.faults[j], l.faults[i] }

func (l *faultsByOffset) Less(i, j int) bool {
	return (*faultLog)(l).offset(&l.faults[i]) < (*faultLog)(l).offset(&l.faults[j])
}

type editsByStart []edit

func (e editsByStart) Len() int           { return len(e) }
func (e editsByStart) Swap(i, j int)      { e[i], e[j] = e[j], e[i] }
func (e editsByStart) Less(i, j int) bool { return e[i].start < e[j].start }

// sortStrings leaves items on the stack, if they are there.
//
//go:noinline
func sortStrings(items []string) { sortHeapStrings(*mem.StaysLocal(&items)) }

// These are variables, since a call of the library's function would be inlined and bring the generic sort with it.
var (
	sortHeapStrings = sort.Strings
	sortInts        = sort.Ints
)

func sortedKeys[V any](m map[string]V) []string {
	keys := make([]string, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	sortStrings(keys)
	return keys
}

// except returns a new slice of the items for which drop is false, or nil for nil.
//
//go:noinline
func except[T any](items []T, drop func(T) bool) []T {
	if items == nil {
		return nil
	}
	kept := make([]T, 0, len(items))
	for _, item := range items {
		if !drop(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
