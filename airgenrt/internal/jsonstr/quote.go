package jsonstr

import "strings"

// AppendQuoted appends s as a JSON string, escaping only what must be, so that it is never longer than it came.
func AppendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	done := 0
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, done = append(dst, s[done:i]...), i+1
		if short := strings.IndexByte("\"\\\b\f\n\r\t", c); short >= 0 {
			dst = append(dst, '\\', `"\bfnrt`[short])
		} else {
			dst = AppendEscape(dst, uint16(c))
		}
	}
	return append(append(dst, s[done:]...), '"')
}

// AppendEscape appends a UTF-16 code unit as \uXXXX.
func AppendEscape(dst []byte, unit uint16) []byte {
	const hex = "0123456789abcdef"
	return append(dst, '\\', 'u', hex[unit>>12], hex[unit>>8&15], hex[unit>>4&15], hex[unit&15])
}

// Quote returns s as a JSON string.
func Quote(s string) string { return string(AppendQuoted(make([]byte, 0, len(s)+2), s)) }
