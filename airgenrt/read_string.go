package airgenrt

import (
	"math/bits"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Text reads a string.
func (d *Decoder) Text() string { return d.TextIn(0, Unbounded) }

// TextIn reads a string of least to most code points.
func (d *Decoder) TextIn(least, most int) string {
	start := d.pos + 1
	if d.mirror != "" {
		for i := start; i < len(d.mirror); i += jsonstr.StopReach {
			if stops := d.stops.From(i); stops != 0 {
				end := i + bits.TrailingZeros64(stops)
				if n := end - start; mem.Peek8(d.src, start-1) == '"' && mem.Peek8(d.src, end) == '"' && n >= least && n <= most {
					d.pos = end + 1
					return mem.TextIn(d.mirror, start, n)
				}
				break
			}
		}
		d.leaveMirror(d.pos)
	}
	if start > len(d.src) || mem.Peek8(d.src, start-1) != '"' {
		d.wrongType(String)
		return ""
	}
	if d.arena == nil {
		return d.firstText(least, most)
	}
	n, end := jsonstr.Unquote(mem.BytesFrom(d.arena, d.used), d.src, start)
	s := mem.StringIn(d.arena, d.used, n)
	d.used, d.pos = d.used+n, end
	if end < 0 {
		d.fail()
	} else if mayBeOutside(n, least, most) {
		d.countText(s, least, most)
	}
	return s
}

// firstText reads a string while there is no arena: from a new mirror, as a part of the text itself, or from a new arena.
func (d *Decoder) firstText(least, most int) string {
	if d.mirror == "" && d.enterMirror() {
		return d.TextIn(least, most)
	}
	if i := d.pos + 1; !d.borrowed {
		if end, escaped := jsonstr.Scan(d.src, i); end >= 0 && !escaped {
			s := d.src[i : end-1]
			if d.pos = end; mayBeOutside(len(s), least, most) {
				d.countText(s, least, most)
			}
			return s
		}
	}
	d.arena = mem.Uncleared(len(d.src) - d.pos)
	return d.TextIn(least, most)
}

// mayBeOutside spares most strings the counting: a code point takes one to four bytes.
func mayBeOutside(bytes, least, most int) bool { return bytes > most || (bytes+3)>>2 < least }

func (d *Decoder) countText(s string, least, most int) {
	d.count(stringLength, mem.RuneCount(s), least, most)
}

// count checks the size of the value that was just read.
func (d *Decoder) count(m *measure, n, least, most int) {
	if n < least || n > most {
		d.refuse(m.fault(n, least, most))
	}
}

// Match checks the string that was just read against a pattern.
func (d *Decoder) Match(p *Pattern, s string) string {
	if !p.Match(s) {
		d.refusePattern(p)
	}
	return s
}

// Format checks the string that was just read against a format.
func (d *Decoder) Format(f *Format, s string) string {
	if !f.Valid(s) {
		d.refuseFormat(f)
	}
	return s
}

//go:noinline
func (d *Decoder) refusePattern(p *Pattern) { d.refuse(patternFault(p)) }

//go:noinline
func (d *Decoder) refuseFormat(f *Format) { d.refuse(formatFault(f)) }

// Const reads the string want.
func (d *Decoder) Const(want string) string {
	if got, end := wordAt(d.src, d.pos); end >= 0 && got == want {
		d.pos = end
	} else {
		d.refuseNext(fault{code: "const", values: []string{jsonstr.Quote(want)}})
	}
	return want
}

// wordAt returns the string that starts at src[i], for comparing rather than keeping, and its end or -1.
func wordAt(src string, i int) (word string, end int) {
	if mem.ByteAt(src, i) != '"' {
		return "", -1
	}
	i++
	for j := i; j+8 <= len(src); j += 8 {
		if found := mem.Special(mem.Load64(src, j)); found != 0 {
			if j += bits.TrailingZeros64(found) / 8; src[j] == '"' {
				return src[i:j], j + 1
			}
			break
		}
	}
	end, escaped := jsonstr.Scan(src, i)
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
	buf := mem.Uncleared(len(body))
	n, _ := jsonstr.Unquote(buf, body, 0)
	return mem.AsString(buf[:n])
}
