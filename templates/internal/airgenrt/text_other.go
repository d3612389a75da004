//go:build !amd64 || purego

package airgenrt

// scanString validates the string whose content starts at i.
func scanString(src string, i int) (end int, escaped bool) {
	return scanStringPortable(src, i)
}

// unquote validates the string whose content starts at i and decodes it into
// dst[:n]. It needs len(dst) >= len(src)-i, and may overwrite all of dst.
func unquote(dst []byte, src string, i int) (n, end int) {
	return unquotePortable(dst, src, i)
}

// hasAVX2 is false, so there is no mirror: marking does not pay without vector instructions.
const hasAVX2 = false

func markStops(*stopBits, string) {}
