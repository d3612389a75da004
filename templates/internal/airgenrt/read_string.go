package airgenrt

import "math/bits"

// Text reads a string.
func (d *Decoder) Text() string { return d.TextIn(0, Unbounded) }

// TextIn reads a string of least to most code points.
func (d *Decoder) TextIn(least, most int) (s string) {
	if d.peek() != '"' {
		d.wrongType(String)
		return ""
	}
	shared := false
	if d.arena == nil {
		s, shared = d.shareText()
	}
	if !shared {
		n, end := unquote(d.arena[d.used:], d.src, d.pos+1)
		if end < 0 {
			d.fail()
			return ""
		}
		s = asString(d.arena[d.used:][:n])
		d.used, d.pos = d.used+n, end
	}
	// A code point takes one to four bytes, so most strings need no counting.
	if len(s) > most || (len(s)+3)>>2 < least {
		d.count(stringLength, runeCount(s), least, most)
	}
	return s
}

// shareText reads the next string as a part of the text itself. If that cannot be, it makes the arena instead.
func (d *Decoder) shareText() (s string, ok bool) {
	i := d.pos + 1
	if !d.borrowed {
		if end, escaped := scanString(d.src, i); end >= 0 && !escaped {
			d.pos = end
			return d.src[i : end-1], true
		}
	}
	d.arena = uncleared(len(d.src) - i + arenaSpare)
	return "", false
}

// count checks the size of the value that was just read.
func (d *Decoder) count(m *measure, n, least, most int) {
	if n < least || n > most {
		d.refuse(m.fault(n, least, most))
	}
}

// Match checks the string that was just read against a pattern.
func (d *Decoder) Match(p *Pattern, s string) string {
	if !p.match(s) {
		d.refuse(patternFault(p))
	}
	return s
}

// Format checks the string that was just read against a format.
func (d *Decoder) Format(f *Format, s string) string {
	if !f.valid(s) {
		d.refuse(formatFault(f))
	}
	return s
}

// Const reads the string want.
func (d *Decoder) Const(want string) string {
	if got, end := wordAt(d.src, d.pos); end >= 0 && got == want {
		d.pos = end
	} else {
		d.refuseNext(fault{code: "const", values: []string{quote(want)}})
	}
	return want
}

// wordAt returns the string that starts at src[i], for comparing rather than keeping, and its end or -1.
func wordAt(src string, i int) (word string, end int) {
	if byteAt(src, i) != '"' {
		return "", -1
	}
	i++
	for j := i; j+8 <= len(src); j += 8 {
		if found := special(load64(src, j)); found != 0 {
			if j += bits.TrailingZeros64(found) / 8; src[j] == '"' {
				return src[i:j], j + 1
			}
			break
		}
	}
	end, escaped := scanString(src, i)
	switch {
	case end < 0:
		return "", -1
	case escaped:
		return unescaped(src[i:end]), end
	}
	return src[i : end-1], end
}

// unescaped decodes a valid string literal that lacks its opening quote.
func unescaped(body string) string {
	buf := uncleared(len(body))
	n, _ := unquote(buf, body, 0)
	return asString(buf[:n])
}
