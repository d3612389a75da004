//go:build (!amd64 && !arm64) || purego

package jsonstr

// Scan validates the string whose content starts at i.
func Scan(src string, i int) (end int, escaped bool) {
	return scanPortable(src, i)
}

// Unquote validates the string whose content starts at i and decodes it into
// dst[:n]. It needs len(dst) >= len(src)-i, and may overwrite all of dst.
func Unquote(dst []byte, src string, i int) (n, end int) {
	return unquotePortable(dst, src, i)
}

// HasVectors is false, so nobody calls MarkStops or QuoteBlocks: they do not pay without vector instructions.
const HasVectors = false

// MarkStops does nothing.
func MarkStops(*Stops, string) {}

// QuoteBlocks does nothing.
func QuoteBlocks(*byte, string) (n int) { return -1 }
