package jsonval

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// String returns v as compact JSON, with keys in their order and numbers as they were written.
func (v *Value) String() string { return (&printer{}).text(v) }

// Indent is like [Value.String], with a line for each item and member and two spaces a level.
func (v *Value) Indent() string { return (&printer{indent: true}).text(v) }

// Canonical returns JSON that is the same for two values exactly when they are [Equal].
func (v *Value) Canonical() string { return (&printer{canonical: true}).text(v) }

// Equal reports whether JSON Schema holds a and b equal: key order and the spelling of numbers do not count.
// Nil equals only nil.
func Equal(a, b *Value) bool {
	switch {
	case a == nil || b == nil || a == b:
		return a == b
	case a.Kind != b.Kind || len(a.Items) != len(b.Items) || len(a.Members) != len(b.Members):
		return false
	case a.Kind == String:
		return a.Text == b.Text
	}
	return a.Canonical() == b.Canonical()
}

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// EscapePointer spells a key as one token of a JSON Pointer.
func EscapePointer(token string) string { return pointerEscaper.Replace(token) }

type printer struct {
	strings.Builder
	indent, canonical bool
	depth             int
}

func (p *printer) text(v *Value) string {
	p.value(v)
	return p.String()
}

func (p *printer) value(v *Value) {
	switch v.Kind {
	case Null:
		p.WriteString("null")
	case Bool:
		p.WriteString(strconv.FormatBool(v.Bool))
	case Number:
		if p.canonical {
			p.WriteString(parseDecimal(v.Text).String())
		} else {
			p.WriteString(v.Text)
		}
	case String:
		p.quote(v.Text)
	case Array:
		p.list('[', ']', len(v.Items), func(i int) { p.value(v.Items[i]) })
	case Object:
		p.object(v.Members)
	}
}

func (p *printer) object(members []Member) {
	if p.canonical {
		members = slices.SortedFunc(slices.Values(members), func(a, b Member) int { return strings.Compare(a.Key, b.Key) })
	}
	p.list('{', '}', len(members), func(i int) {
		p.quote(members[i].Key)
		p.WriteByte(':')
		if p.indent {
			p.WriteByte(' ')
		}
		p.value(members[i].Value)
	})
}

func (p *printer) list(open, end byte, n int, element func(i int)) {
	p.WriteByte(open)
	p.depth++
	for i := range n {
		if i > 0 {
			p.WriteByte(',')
		}
		p.newline()
		element(i)
	}
	p.depth--
	if n > 0 {
		p.newline()
	}
	p.WriteByte(end)
}

func (p *printer) newline() {
	if p.indent {
		p.WriteString("\n" + strings.Repeat("  ", p.depth))
	}
}

// quote escapes what JSON must, and also what a terminal or a Go source file would not take as text.
func (p *printer) quote(s string) {
	p.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			p.WriteByte('\\')
			p.WriteRune(r)
		case r == '\n':
			p.WriteString(`\n`)
		case r == '\r':
			p.WriteString(`\r`)
		case r == '\t':
			p.WriteString(`\t`)
		case r < ' ' || 0x7f <= r && r <= 0x9f || r == '\u2028' || r == '\u2029' || r == '\ufeff':
			fmt.Fprintf(p, `\u%04x`, r)
		default:
			p.WriteRune(r)
		}
	}
	p.WriteByte('"')
}
