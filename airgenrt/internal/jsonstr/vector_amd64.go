//go:build !purego

package jsonstr

// Scan validates the string whose content starts at i.
func Scan(src string, i int) (end int, escaped bool) {
	if !suitsBlocks(src, i) {
		return scanPortable(src, i)
	}
	var sink [Slack]byte
	n, end := unquoteBlocks(&sink[0], src, i, -1)
	return end, n < end-1-i // every escape is longer than what it stands for
}

// Unquote validates the string whose content starts at i and decodes it into
// dst[:n]. It needs len(dst) >= len(src)-i+Slack, and may overwrite all of dst.
func Unquote(dst []byte, src string, i int) (n, end int) {
	if !suitsBlocks(src, i) {
		return unquotePortable(dst, src, i)
	}
	return unquoteBlocks(&dst[:len(src)-i+Slack][0], src, i, 0)
}

func suitsBlocks(src string, i int) bool {
	return HasVectors && len(src) >= blockSize && uint(i) <= uint(len(src))
}

// unquoteBlocks is Unquote. With discard set to -1, it writes every block to the start of dst, and so only counts.
//
//go:noescape
func unquoteBlocks(dst *byte, src string, i, discard int) (n, end int)

// These are for other kernels to call, with the registers of vector_amd64.h. Each decodes from SRC to the closing
// quote, where it leaves SRC, or else sets N to -1.
func unquote64()
func unquote32()
