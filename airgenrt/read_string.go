package airgenrt

import (
	"math/bits"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Text reads a string.
func (d *Decoder) Text() string { return jsonstr.Text(&d.Cursor, 0, Unbounded) }

// TextIn reads a string of least to most code points.
func (d *Decoder) TextIn(least, most int) string { return jsonstr.Text(&d.Cursor, least, most) }

// textFaults is the FaultLog of the second pass.
type textFaults struct{ d *Decoder }

func (f textFaults) NoString() { f.d.wrongType(String) }

func (f textFaults) WrongLength(length, least, most int) {
	f.d.count(stringLength, length, least, most)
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
	if got, end := wordAt(d.Src, d.Pos); end >= 0 && got == want {
		d.Pos = end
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
			j += bits.TrailingZeros64(found) / 8
			if src[j] == '"' {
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
	buf := mem.Uncleared(len(body) + jsonstr.Slack)
	n, _ := jsonstr.Unquote(buf, body, 0)
	return mem.AsString(buf[:n])
}
