package workload

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// An object holds strings, ints, float64s, bools, nil, []any and objects.
type object []member

type member struct {
	key   string
	value any
}

// A style is one of the ways in which clients spell the same value.
type style struct {
	spaced bool   // a space after each comma and colon
	indent string // one member a line
	ascii  bool   // \uXXXX for everything outside ASCII
}

// A printer writes JSON as encoding/json cannot: in a given style, and with
// the keys of some objects out of order.
type printer struct {
	style
	source source
	out    []byte
}

func (p *printer) value(v any, depth int) {
	switch v := v.(type) {
	case nil:
		p.out = append(p.out, "null"...)
	case string:
		p.text(v)
	case float64:
		p.out = strconv.AppendFloat(p.out, v, 'g', -1, 64)
	case []any:
		p.list('[', ']', len(v), depth, func(i int) { p.value(v[i], depth+1) })
	case object:
		p.object(v, depth)
	default:
		p.out = fmt.Append(p.out, v)
	}
}

func (p *printer) object(o object, depth int) {
	if p.source.chance(0.5) {
		o = slices.Clone(o)
		p.source.Shuffle(len(o), func(i, j int) { o[i], o[j] = o[j], o[i] })
		// Models write a union's tag first.
		if tag := slices.IndexFunc(o, func(m member) bool { return m.key == editTag }); tag > 0 {
			o[0], o[tag] = o[tag], o[0]
		}
	}
	p.list('{', '}', len(o), depth, func(i int) {
		p.text(o[i].key)
		p.out = append(p.out, ':')
		if p.spaced || p.indent != "" {
			p.out = append(p.out, ' ')
		}
		p.value(o[i].value, depth+1)
	})
}

func (p *printer) list(opening, closing byte, n, depth int, element func(int)) {
	p.out = append(p.out, opening)
	for i := range n {
		if i > 0 {
			p.out = append(p.out, ',')
			if p.spaced && p.indent == "" {
				p.out = append(p.out, ' ')
			}
		}
		p.newline(depth + 1)
		element(i)
	}
	p.newline(depth)
	p.out = append(p.out, closing)
}

func (p *printer) newline(depth int) {
	if p.indent != "" {
		p.out = append(p.out, "\n"+strings.Repeat(p.indent, depth)...)
	}
}

var shortEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\t': `\t`}

func (p *printer) text(s string) {
	p.out = append(p.out, '"')
	for _, r := range s {
		switch escape, short := shortEscapes[r]; {
		case short:
			p.out = append(p.out, escape...)
		case p.ascii && r >= utf8.RuneSelf:
			for _, unit := range utf16.AppendRune(nil, r) {
				p.out = fmt.Appendf(p.out, `\u%04x`, unit)
			}
		default:
			p.out = utf8.AppendRune(p.out, r)
		}
	}
	p.out = append(p.out, '"')
}
