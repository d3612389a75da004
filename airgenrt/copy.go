package airgenrt

// A Guard's hooks get a copy of the call, so that they cannot change what runs. These make a field of that copy share
// no memory with the original. unshare does so for each element, and is nil where there is nothing to do.

// UnshareList gives a list, or raw JSON, memory of its own.
//
//go:noinline
func UnshareList[L ~[]T, T any](list *L, unshare func(*T)) {
	if *list == nil {
		return
	}
	own := make(L, len(*list))
	copy(own, *list)
	for i := 0; unshare != nil && i < len(own); i++ {
		unshare(&own[i])
	}
	*list = own
}

// UnshareMap gives a map memory of its own.
func UnshareMap[T any](m *map[string]T, unshare func(*T)) {
	if *m == nil {
		return
	}
	own, value := make(map[string]T, len(*m)), new(T)
	for key := range *m {
		if *value = (*m)[key]; unshare != nil {
			unshare(value)
		}
		own[key] = *value
	}
	*m = own
}

// UnsharePtr points p at a value of its own.
func UnsharePtr[T any](p **T, unshare func(*T)) {
	if *p != nil {
		own := **p
		unshare(&own)
		*p = &own
	}
}
