package diff

import (
	"maps"
	"slices"
)

// sortedSet returns the distinct words in order.
func sortedSet(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// memo returns what known holds for key, after computing it if need be.
func memo[K comparable, V any](known map[K]V, key K, compute func() V) V {
	v, ok := known[key]
	if !ok {
		v = compute()
		known[key] = v
	}
	return v
}

// has searches a sortedSet.
func has(sorted []string, word string) bool {
	_, found := slices.BinarySearch(sorted, word)
	return found
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// indexBy returns the first item of list that has each key.
func indexBy[T any](list []T, key func(T) string) map[string]T {
	index := make(map[string]T, len(list))
	for _, item := range slices.Backward(list) {
		index[key(item)] = item
	}
	return index
}
