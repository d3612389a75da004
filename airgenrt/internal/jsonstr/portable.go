// Package jsonstr reads and writes JSON strings, with vector instructions where the CPU has them.
package jsonstr

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// This file reads JSON strings (RFC 8259, section 7) on any CPU, a word at a
// time. Throughout, i is the index after the opening quote, and end is the index
// after the closing one, or -1 for a control byte, a bad escape, a lone
// surrogate, invalid UTF-8 or text that is cut off.

// scanPortable is Scan without vector instructions.
func scanPortable(src string, i int) (end int, escaped bool) {
	if end, escaped, closed := scanUntil(src, i, len(src)); closed {
		return end, escaped
	}
	return -1, false
}

// scanUntil scans to the end of the string, or else to a character that starts at limit or later.
func scanUntil(src string, i, limit int) (next int, escaped, closed bool) {
	for uint(i) < uint(limit) {
		if i+8 <= len(src) {
			marks := mem.Special(mem.Load64(src, i))
			if marks == 0 {
				i += 8
				continue
			}
			i += mem.FirstMarked(marks)
		}
		switch c := src[i]; {
		case c == '"':
			return i + 1, escaped, true
		case c == '\\':
			_, i = readEscape(src, i)
			escaped = true
		case c >= utf8.RuneSelf:
			i = skipMultibyte(src, i)
		case c >= ' ':
			i++
		default:
			i = -1
		}
	}
	return i, escaped, false
}

// unquotePortable is Unquote without vector instructions.
func unquotePortable(dst []byte, src string, i int) (n, end int) {
	if n, end, closed := unquoteUntil(dst, src, i, len(src)); closed {
		return n, end
	}
	return 0, -1
}

// unquoteUntil decodes to the end of the string, or else to a character that starts at limit or later.
func unquoteUntil(dst []byte, src string, i, limit int) (n, next int, closed bool) {
	for i < limit {
		if i+8 <= len(src) {
			word := mem.Load64(src, i)
			mem.Store64(dst, n, word)
			marks := mem.Special(word)
			if marks == 0 {
				i, n = i+8, n+8
				continue
			}
			plain := mem.FirstMarked(marks)
			i, n = i+plain, n+plain
		}
		switch c := src[i]; {
		case c == '"':
			return n, i + 1, true
		case c == '\\':
			var r rune
			r, i = readEscape(src, i)
			if i < 0 {
				return 0, -1, false
			}
			n += utf8.EncodeRune(dst[n:], r)
		case c >= utf8.RuneSelf:
			start := i
			i = skipMultibyte(src, i)
			if i < 0 {
				return 0, -1, false
			}
			n += copy(dst[n:], src[start:i])
		case c >= ' ':
			dst[n] = c
			i, n = i+1, n+1
		default:
			return 0, -1, false
		}
	}
	return n, i, false
}

// skipMultibyte returns the end of the run of non-ASCII characters at i, or -1
// if one of them is not UTF-8.
func skipMultibyte(src string, i int) (end int) {
	for i < len(src) && src[i] >= utf8.RuneSelf {
		if i+8 <= len(src) && startsWithTwoTriples(mem.Load64(src, i)) {
			i += 6
			continue
		}
		_, size := utf8.DecodeRuneInString(src[i:])
		if size == 1 {
			return -1
		}
		i += size
	}
	return i
}

// startsWithTwoTriples reports whether word begins with two three-byte
// characters, as most CJK text does. It leaves out the lead bytes E0 and ED,
// after which the second byte is restricted.
func startsWithTwoTriples(word uint64) bool {
	const unrestricted = 0xffff &^ (1<<0x0 | 1<<0xd)
	return word&0xc0c0f0_c0c0f0 == 0x8080e0_8080e0 &&
		uint32(unrestricted)>>(word&15)&(uint32(unrestricted)>>(word>>24&15))&1 != 0
}

// shortEscapes maps the letter after a backslash to the byte that it stands for.
var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// readEscape decodes the escape whose backslash is at i; a surrogate pair is one escape.
func readEscape(src string, i int) (r rune, end int) {
	if i+1 < len(src) && shortEscapes[src[i+1]] != 0 {
		return rune(shortEscapes[src[i+1]]), i + 2
	}
	r = readCodeUnit(src[i:])
	if r < 0 {
		return 0, -1
	}
	if !utf16.IsSurrogate(r) {
		return r, i + 6
	}
	r = utf16.DecodeRune(r, readCodeUnit(src[i+6:]))
	if r == utf8.RuneError {
		return 0, -1
	}
	return r, i + 12
}

// readCodeUnit returns the value of the \uXXXX that s starts with, or a negative number.
func readCodeUnit(s string) rune {
	if len(s) < 6 || s[:2] != `\u` {
		return -1
	}
	return rune(hexValues[s[2]])<<12 | rune(hexValues[s[3]])<<8 | rune(hexValues[s[4]])<<4 | rune(hexValues[s[5]])
}

// hexValues maps a hexadecimal digit to its value, and any other byte to -1.
var hexValues = func() (values [256]int8) {
	for c := range values {
		values[c] = -1
	}
	for v := range int8(16) {
		values["0123456789abcdef"[v]], values["0123456789ABCDEF"[v]] = v, v
	}
	return values
}()
