package airgenrt

import "math/bits"

// A word holds eight bytes of text, the first in its lowest bits. Multiplying
// by eachByte repeats a byte in all eight places.
const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// load64 returns src[i:i+8] as a word. It compiles to one load.
func load64(src string, i int) uint64 {
	s := src[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// loadRest returns the fewer than eight bytes of src[i:] as a word, padded with zeros.
func loadRest(src string, i int) (word uint64) {
	if last := len(src) - 8; last >= 0 {
		return load64(src, last) >> (8 * uint(i-last))
	}
	for j := len(src) - 1; j >= i; j-- {
		word = word<<8 | uint64(src[j])
	}
	return word
}

// wordFrom returns the first eight bytes of src[i:] as a word, padded with zeros.
func wordFrom(src string, i int) uint64 {
	if i+8 > len(src) {
		return loadRest(src, i)
	}
	return load64(src, i)
}

// lowBytes is a mask of the first n bytes of a word.
func lowBytes(n int) uint64 { return 1<<(8*n) - 1 }

// store64 writes word to dst[i:i+8]. It compiles to one store.
func store64(dst []byte, i int, word uint64) {
	d := dst[i : i+8]
	d[0], d[1], d[2], d[3] = byte(word), byte(word>>8), byte(word>>16), byte(word>>24)
	d[4], d[5], d[6], d[7] = byte(word>>32), byte(word>>40), byte(word>>48), byte(word>>56)
}

// special marks the first quote, backslash, control or non-ASCII byte of word
// with its high bit. Marks on later bytes mean nothing.
func special(word uint64) uint64 {
	// Flipping bit 1 puts the quote just above the control bytes.
	quoteOrControl := (word ^ 0x02*eachByte) - 0x21*eachByte
	backslash := (word ^ '\\'*eachByte) - eachByte
	return (quoteOrControl | backslash | word) & highBits
}

// firstMarked returns the index of the first byte with a mark, or 8.
func firstMarked(marks uint64) int {
	return bits.TrailingZeros64(marks) >> 3
}

// within marks each byte of an ASCII word that lies between lo and hi inclusive.
func within(word, lo, hi uint64) uint64 {
	return (word + (0x80-lo)*eachByte) &^ (word + (0x7f-hi)*eachByte) & highBits
}

// runeCount returns the number of code points in s, which is valid UTF-8.
func runeCount(s string) int {
	n, i := len(s), 0
	for ; i+32 <= len(s); i += 32 {
		block := s[i : i+32]
		a, b, c, d := load64(block, 0), load64(block, 8), load64(block, 16), load64(block, 24)
		n -= bits.OnesCount64(continuations(a) | continuations(b)>>1 | continuations(c)>>2 | continuations(d)>>3)
	}
	for ; i+8 <= len(s); i += 8 {
		n -= bits.OnesCount64(continuations(load64(s, i)))
	}
	return n - bits.OnesCount64(continuations(loadRest(s, i)))
}

// continuations marks the bytes of the form 10xxxxxx.
func continuations(word uint64) uint64 {
	return word &^ (word << 1) & highBits
}
