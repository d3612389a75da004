//go:build !purego

package jsonstr

// Scan validates the string whose content starts at i.
func Scan(src string, i int) (end int, escaped bool) {
	if !HasVectors || len(src) < blockSize || uint(i) > uint(len(src)) {
		return scanPortable(src, i)
	}
	var sink vector
	n, end := unquoteBlocks(sink[:], src, i, -1)
	return end, n < end-1-i // every escape is longer than what it stands for
}

// Unquote validates the string whose content starts at i and decodes it into
// dst[:n]. It needs len(dst) >= len(src)-i, and may overwrite all of dst.
func Unquote(dst []byte, src string, i int) (n, end int) {
	return unquoteBlocks(dst, src, i, 0)
}

// unquoteWithoutBlocks is where unquoteBlocks jumps when the CPU or the buffers do not suit it.
func unquoteWithoutBlocks(dst []byte, src string, i, _ int) (n, end int) {
	return unquotePortable(dst, src, i)
}

// unquoteBlocks is Unquote. With discard set to -1, which needs AVX2 and a src and a
// dst of a block or more, it writes every block to the start of dst, and so only counts.
//
//go:noescape
func unquoteBlocks(dst []byte, src string, i, discard int) (n, end int)

// unquoteKernel is unquoteBlocks once its arguments are checked.
//
//go:noescape
func unquoteKernel(dst []byte, src string, i, discard int) (n, end int)
