//go:build !purego

package jsonstr

// blockSize is the number of bytes in a vector.
const blockSize = 32

// Scan validates the string whose content starts at i.
func Scan(src string, i int) (end int, escaped bool) {
	if !HasVectors || len(src) < blockSize || uint(i) > uint(len(src)) {
		return scanStringPortable(src, i)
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

// unquoteBlocks is unquote. With discard set to -1, which needs AVX2 and a src and a
// dst of a block or more, it writes every block to the start of dst, and so only counts.
//
//go:noescape
func unquoteBlocks(dst []byte, src string, i, discard int) (n, end int)

// unquoteKernel is unquoteBlocks once its arguments are checked.
//
//go:noescape
func unquoteKernel(dst []byte, src string, i, discard int) (n, end int)

// MarkStops fills stops for src, which has minMirror to maxMirror bytes. It needs AVX2.
//
//go:noescape
func MarkStops(stops *Stops, src string)

type vector [blockSize]byte

// vectorTables holds the constants of unquoteBlocks. A lookup table has 16
// entries, indexed by a nibble and repeated in both halves of its vector.
type vectorTables struct {
	x02, x0f, x21, x23, x5c, x60, x70, x80 vector // one byte, repeated

	letters, meanings vector // lookups: a short escape's letter and its byte

	firstHigh, firstLow, secondHigh vector // lookups: the utf8Faults that a nibble allows

	squeeze [256][8]byte // the positions of each byte's set bits; read 16 at a time, so never last
	hex     [256]int8
}

var vectors = func() (t vectorTables) {
	for i := range blockSize {
		t.x02[i], t.x0f[i], t.x21[i], t.x23[i] = 0x02, 0x0f, 0x21, 0x23
		t.x5c[i], t.x60[i], t.x70[i], t.x80[i] = 0x5c, 0x60, 0x70, 0x80
		for bit, fault := range utf8Faults {
			t.firstHigh[i] |= byte(fault.firstHigh>>(i%16)&1) << bit
			t.firstLow[i] |= byte(fault.firstLow>>(i%16)&1) << bit
			t.secondHigh[i] |= byte(fault.secondHigh>>(i%16)&1) << bit
		}
	}
	// The quote, b and r share a low nibble. So the quote is raised to 0x23, and
	// the rare b is left to scalar code.
	for _, letter := range []byte(`"\/fnrt`) {
		for i := max(letter, 0x23) % 16; i < blockSize; i += 16 {
			t.letters[i], t.meanings[i] = letter, shortEscapes[letter]
		}
	}
	for keep := range t.squeeze {
		positions := t.squeeze[keep][:0]
		for bit := range byte(8) {
			if keep>>bit&1 != 0 {
				positions = append(positions, bit)
			}
		}
	}
	t.hex = hexValues
	return t
}()

// utf8Faults lists the pairs of adjacent bytes that RFC 3629 forbids, after
// Keiser and Lemire, "Validating UTF-8 in less than one instruction per byte".
// Each field is a set of nibbles: bit k stands for the value k.
var utf8Faults = [8]struct{ firstHigh, firstLow, secondHigh uint16 }{
	{0xf000, 0xffff, 0xf0ff}, // a lead byte without a continuation
	{0x00ff, 0xffff, 0x0f00}, // a continuation after ASCII
	{0x1000, 0x0003, 0x0f00}, // C0 or C1: overlong
	{0x4000, 0x0001, 0x0300}, // E0 80..9F: overlong
	{0x4000, 0x2000, 0x0c00}, // ED A0..BF: a surrogate
	{0x8000, 0xfff0, 0x0e00}, // F4..FF 90..BF: past U+10FFFF
	{0x8000, 0xffe1, 0x0100}, // F0 or F5..FF, then 80..8F: overlong or past U+10FFFF
	{0x0f00, 0xffff, 0x0f00}, // two continuations, unless a long character needs both
}
