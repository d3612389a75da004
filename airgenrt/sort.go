package airgenrt

import (
	"slices"
	"sort"
)

// The sorts of package slices are compiled anew for each type of item, in each package that calls them. These two
// spare a build that.

// sortBy orders items by a key, and keeps the order of equal ones. It is for the slow path.
func sortBy[T any](items []T, key func(*T) int32) {
	sort.SliceStable(items, func(i, j int) bool { return key(&items[i]) < key(&items[j]) })
}

//go:noinline
func sortStrings(items []string) { slices.Sort(items) }
