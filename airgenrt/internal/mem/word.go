// Package mem reads text a word at a time. It holds all use of package unsafe, and a twin of each such function
// for the build tag purego.
package mem

import "math/bits"

// A word holds eight bytes of text, the first in its lowest bits. Multiplying
// by EachByte repeats a byte in all eight places.
const (
	EachByte = 0x0101010101010101
	HighBits = 0x80 * EachByte
)

// Load64 returns src[i:i+8] as a word. It compiles to one load.
func Load64(src string, i int) uint64 {
	s := src[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// LoadRest returns the fewer than eight bytes of src[i:] as a word, padded with zeros.
func LoadRest(src string, i int) (word uint64) {
	if last := len(src) - 8; last >= 0 {
		return Peek64(src, last) >> (8 * uint(i-last))
	}
	for j := len(src) - 1; j >= i; j-- {
		word = word<<8 | uint64(src[j])
	}
	return word
}

// WordFrom returns the first eight bytes of src[i:] as a word, padded with zeros.
func WordFrom(src string, i int) uint64 {
	if i+8 > len(src) {
		return LoadRest(src, i)
	}
	return Peek64(src, i)
}

// LowBytes is a mask of the first n bytes of a word.
func LowBytes(n int) uint64 { return 1<<(8*n) - 1 }

// Store64 writes word to dst[i:i+8]. It compiles to one store.
func Store64(dst []byte, i int, word uint64) {
	d := dst[i : i+8]
	d[0], d[1], d[2], d[3] = byte(word), byte(word>>8), byte(word>>16), byte(word>>24)
	d[4], d[5], d[6], d[7] = byte(word>>32), byte(word>>40), byte(word>>48), byte(word>>56)
}

// Special marks the first quote, backslash, control or non-ASCII byte of word
// with its high bit. Marks on later bytes mean nothing.
func Special(word uint64) uint64 {
	// Flipping bit 1 puts the quote just above the control bytes.
	quoteOrControl := (word ^ 0x02*EachByte) - 0x21*EachByte
	backslash := (word ^ '\\'*EachByte) - EachByte
	return (quoteOrControl | backslash | word) & HighBits
}

// FirstMarked returns the index of the first byte with a mark, or 8.
func FirstMarked(marks uint64) int {
	return bits.TrailingZeros64(marks) >> 3
}

// Between sets the high bit of each byte of an ASCII word that lies from lo to hi. The other bits mean nothing.
func Between(word, lo, hi uint64) uint64 {
	return (word + (0x80-lo)*EachByte) ^ (word + (0x7f-hi)*EachByte)
}

// RuneCount returns the number of code points in s, which is valid UTF-8.
func RuneCount(s string) int {
	n, i := len(s), 0
	for ; i+32 <= len(s); i += 32 {
		block := s[i : i+32]
		a, b, c, d := Load64(block, 0), Load64(block, 8), Load64(block, 16), Load64(block, 24)
		n -= bits.OnesCount64(continuations(a) | continuations(b)>>1 | continuations(c)>>2 | continuations(d)>>3)
	}
	for ; i+8 <= len(s); i += 8 {
		n -= bits.OnesCount64(continuations(Load64(s, i)))
	}
	return n - bits.OnesCount64(continuations(LoadRest(s, i)))
}

// continuations marks the bytes of the form 10xxxxxx.
func continuations(word uint64) uint64 {
	return word &^ (word << 1) & HighBits
}

// ByteAt returns src[i], or 0 outside src.
func ByteAt(src string, i int) byte {
	if uint(i) < uint(len(src)) {
		return src[i]
	}
	return 0
}

// OneIf turns a condition into a number, which compiles without a branch.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// ThirdOf returns about a third of n, from 0 to 12, without dividing. The offsets 0, ThirdOf(n), n-ThirdOf(n) and n are
// never more than four apart, so pieces of four bytes at them cover n+4 bytes.
func ThirdOf(n int) int { return n * 3 >> 3 }

// Golden is 2^64 divided by the golden ratio: multiplying by it spreads a word's bits.
const Golden = 0x9e3779b97f4a7c15
