package flow

import "hash/maphash"

// Abstract values are immutable, and are compared by a 64-bit digest. Nothing is ordered by one.

var seed = maphash.MakeSeed()

func digest[T comparable](v T) uint64 { return maphash.Comparable(seed, v) }

func mix(ids ...uint64) uint64 { return digestAll(ids, func(id uint64) uint64 { return id }) }

// mixIn is one round of SplitMix64.
func mixIn(sum, id uint64) uint64 {
	x := sum*0x9e3779b97f4a7c15 + id + 1
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func digestAll[T any](items []T, id func(T) uint64) uint64 {
	sum := uint64(len(items))
	for _, item := range items {
		sum = mixIn(sum, id(item))
	}
	return sum
}
