package tree

import (
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// IsSpace reports whether c is white space to JSON.
func IsSpace(c byte) bool { return spaces[c] }

var spaces = [256]bool{' ': true, '\t': true, '\n': true, '\r': true}

// SkipSpace returns the first offset from i on that has no white space.
func SkipSpace(src string, i int) int {
	for uint(i) < uint(len(src)) && IsSpace(src[i]) {
		i++
	}
	return i
}

// SkipGap is SkipSpace after a comma or a colon. A text has one space in all its gaps or in none, so these branches are
// foreseen, and the next value need not wait for a load.
func SkipGap(src string, i int) int {
	if isAt(src, i, ' ') {
		i++
	}
	if uint(i) < uint(len(src)) && src[i] <= ' ' {
		return SkipSpace(src, i)
	}
	return i
}

func isAt(src string, i int, c byte) bool { return uint(i) < uint(len(src)) && src[i] == c }

// SkipColon returns the offset after the colon that follows a key's end, or -1.
func SkipColon(src string, end int) int {
	end = SkipSpace(src, end)
	if mem.ByteAt(src, end) != ':' {
		return -1
	}
	return end + 1
}

// maxShort is about the length from which a string is quicker to scan by vectors than by words.
const maxShort = 32

// plainEnd returns the end of the string whose content starts at i, if that is short and needs no decoding, or else -1.
func plainEnd(src string, i int) int {
	for stop := i + maxShort; i <= stop; i += 8 {
		if marks := mem.Special(mem.WordFrom(src, i)); marks != 0 {
			if i += mem.FirstMarked(marks); isAt(src, i, '"') {
				return i + 1
			}
			break
		}
	}
	return -1
}

// WordAt returns the string that starts at src[i], for comparing rather than keeping, and its end or -1.
func WordAt(src string, i int) (word string, end int) {
	if mem.ByteAt(src, i) != '"' {
		return "", -1
	}
	i++
	if end = plainEnd(src, i); end >= 0 {
		return src[i : end-1], end
	}
	end, escaped := jsonstr.Scan(src, i)
	switch {
	case end < 0:
		return "", -1
	case escaped:
		return jsonstr.Unescaped(src[i:end]), end
	}
	return src[i : end-1], end
}

// TextOf returns the content of a valid string literal.
func TextOf(literal string) string {
	if strings.IndexByte(literal, '\\') >= 0 {
		return jsonstr.Unescaped(literal[1:])
	}
	return literal[1 : len(literal)-1]
}

// ScalarEnd returns the end of the string, number, boolean or null at i, or -1.
func ScalarEnd(src string, i int) (end int) {
	c := mem.ByteAt(src, i)
	switch {
	case c == '"':
		if end = plainEnd(src, i+1); end < 0 {
			end, _ = jsonstr.Scan(src, i+1)
		}
		return end
	case c > '9':
		if i += mem.OneIf(c == 'f'); i+4 <= len(src) && mem.Peek32(src, i) == literalEnds[c&15] && c == literalStarts[c&15] {
			return i + 4
		}
		return -1
	case c > '0': // a few digits take one load
		if _, count := jsonnum.LeadingDigits(mem.WordFrom(src, i) ^ jsonnum.ZeroDigits | 0xff<<56); jsonnum.EndsInteger[mem.ByteAt(src, i+count)] {
			return i + count
		}
	}
	return jsonnum.Scan(src, i)
}

// These have true, false and null, by the low bits of the first letter, so that telling them apart costs no branch.
var (
	literalStarts = [16]byte{'t' & 15: 't', 'f' & 15: 'f', 'n' & 15: 'n'}
	literalEnds   = [16]uint32{'t' & 15: 0x65757274, 'f' & 15: 0x65736c61, 'n' & 15: 0x6c6c756e} // the last four letters
)

// LiteralStarting returns true, false or null, by its first letter.
func LiteralStarting(c byte) string {
	switch c {
	case 't':
		return "true"
	case 'f':
		return "false"
	}
	return "null"
}

// NextAfterValue moves from a value within an array or an object to the next item or key, or else to the closing
// bracket. It checks nothing, and in a text that is not JSON it stops anywhere.
func NextAfterValue(src string, i int) int {
	for depth := 0; uint(i) < uint(len(src)); i++ {
		switch src[i] {
		case '"':
			i = ScalarEnd(src, i) - 1
			if i < 0 {
				return -1
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return i
			}
		case ',':
			if depth == 0 {
				return SkipSpace(src, i+1)
			}
		}
	}
	return -1
}
