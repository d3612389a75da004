package pattern

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

var posixClass = regexp.MustCompile(`^\[:\^?[a-z]{1,10}:\]`)

// class reads what follows an opening bracket.
func (p *parser) class() charSet {
	start := p.offset()
	negated := p.eat("^")
	if strings.HasPrefix(p.rest, "]") {
		p.oddClass = true
		p.respell(start, map[bool]string{true: `\s\S`, false: `^\s\S`}[negated])
	}
	p.classStart = p.offset()
	var set charSet
	for !p.eat("]") {
		if p.rest == "" {
			p.fail(`[ is never closed; add ], or write \[ for the character`)
			return nil
		}
		set = set.union(p.classRange())
		p.setSize += len(set) / 256
		if p.setSize > maxSetSize {
			p.fail("it has a class with too many members; use ranges")
		}
	}
	if negated {
		return set.negate()
	}
	return set
}

func (p *parser) classRange() charSet {
	low, lowIsChar := p.classAtom()
	if strings.HasPrefix(p.rest, "-]") || p.rest == "-" || !p.eat("-") {
		return low
	}
	hyphen := p.offset() - 1
	high, highIsChar := p.classAtom()
	if !lowIsChar || !highIsChar { // [\w-.] has no range
		p.edits = append(p.edits, edit{hyphen, hyphen + 1, `\-`})
		return low.union(chars("-")).union(high)
	}
	if low[0] > high[0] {
		p.fail(`the range from %q to %q is out of order; swap its ends, or write \- for the character`, low[0], high[0])
		return nil
	}
	return span(low[0], high[0])
}

func (p *parser) classAtom() (set charSet, isChar bool) {
	start := p.offset()
	switch {
	case p.eat(`\b`):
		return one('\b')
	case p.eat(`\`):
		return p.escape(insideClass)
	case strings.HasPrefix(p.rest, "["):
		p.oddClass = true
		if name := p.take(posixClass); name != nil {
			p.fail("the POSIX class %s is not ECMA-262; write its ranges, as in [A-Za-z0-9]", name[0])
		}
		p.next()
		p.respell(start, `\[`)
		return one('[')
	case p.eat("-"):
		// Anywhere but at either end of its class, a neighbour's new spelling could make it join a range.
		if start > p.classStart && !strings.HasPrefix(p.rest, "]") {
			p.respell(start, `\-`)
		}
		return one('-')
	}
	return one(p.next())
}

func one(r rune) (set charSet, isChar bool) { return span(r, r), true }

var (
	classEscapes = map[rune]charSet{
		'd': digits, 'D': digits.negate(), 's': spaces, 'S': spaces.negate(), 'w': wordChars, 'W': wordChars.negate(),
	}
	controlEscapes = map[rune]rune{'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}

	// foreignEscapes gives the fix for escapes of other dialects, which annex B would read as a letter.
	foreignEscapes = map[rune]string{
		'A': "write ^", 'G': "write ^", 'Z': "write $", 'z': "write $",
		'a': `write \x07`, 'e': `write \x1b`, 'h': `write [ \t]`, 'H': `write [^ \t]`,
		'R': `write (?:\r\n|\n|\r)`, 'N': `write [^\n]`, 'U': `write \u{1F600}`,
		'Q': "escape each character instead", 'E': "escape each character instead",
	}

	octalEscape   = regexp.MustCompile(`^\d`)
	controlLetter = regexp.MustCompile(`^[A-Za-z]`)
	byteEscape    = regexp.MustCompile(`^([[:xdigit:]]{2})`)
	runeEscape    = regexp.MustCompile(`^(?:([[:xdigit:]]{4})|\{0*([[:xdigit:]]{1,5}|10[[:xdigit:]]{4})\})`)
	pairEscape    = regexp.MustCompile(`^([dD][89abAB][[:xdigit:]]{2})\\u([dD][c-fC-F][[:xdigit:]]{2})`)
	propertyName  = regexp.MustCompile(`^\{([\w=^&: -]{1,60})\}`)
)

// escape reads what follows a backslash. Only an escape for one character can end a range.
func (p *parser) escape(special string) (set charSet, isChar bool) {
	start := p.offset() - 1
	if p.rest == "" {
		p.fail(`it ends in a backslash; write \\ for the character`)
	}
	r := p.next()
	switch {
	case classEscapes[r] != nil:
		return classEscapes[r], false
	case controlEscapes[r] != 0:
		return one(controlEscapes[r])
	case r == 'p' || r == 'P':
		set = p.property()
		if r == 'P' {
			set = set.negate()
		}
		p.properties = append(p.properties, propertyUse{edit{start: start, end: p.offset()}, set, special == insideClass})
		return set, false
	case r == 'c' || r == 'x' || r == 'u' || r == '0':
		code := p.codeEscape(r)
		if r == 'c' || r == '0' || strings.HasSuffix(p.source[:p.offset()], "}") {
			p.respellCode(start, code)
		}
		return one(code)
	case digits.has(r) || r == 'k' || r == 'g':
		p.fail(`\%c is a backreference, %s`, r, notLinear)
	case foreignEscapes[r] != "":
		p.fail(`\%c belongs to another dialect and is not ECMA-262; %s`, r, foreignEscapes[r])
	case r <= unicode.MaxASCII && unicode.IsLetter(r):
		p.fail(`\%c is not an escape of ECMA-262 here; write %[1]c for the letter, or \\%[1]c for a backslash before it`, r)
	case !strings.ContainsRune(outsideClass+special+"/", r):
		p.respell(start, string(r))
	}
	return one(r)
}

// codeEscape reads an escape that gives a character by its number.
func (p *parser) codeEscape(letter rune) rune {
	switch letter {
	case 'c':
		if m := p.take(controlLetter); m != nil {
			return rune(m[0][0] % 32)
		}
		p.fail(`\c needs a letter, as in \cJ`)
	case 'x':
		if m := p.take(byteEscape); m != nil {
			return hex(m[1])
		}
		p.fail(`\x needs two hex digits, as in \x41; write \u{1F600} for a larger code point`)
	case 'u':
		if m := p.take(pairEscape); m != nil {
			return utf16.DecodeRune(hex(m[1]), hex(m[2]))
		}
		if m := p.take(runeEscape); m != nil {
			return hex(m[1] + m[2])
		}
		p.fail(`\u needs four hex digits, as in \u00e9, or a code point in braces, as in \u{1F600}`)
	default:
		if m := p.take(octalEscape); m != nil {
			p.fail(`\0%s is an octal escape, which is not supported; write it in hex, as in \x1b`, m[0])
		}
	}
	return 0
}

// hex converts digits that the caller has checked.
func hex(digits string) rune {
	n, _ := strconv.ParseInt(digits, 16, 32)
	return rune(n)
}

func (p *parser) property() charSet {
	m := p.take(propertyName)
	if m == nil {
		p.fail(`\p and \P need a Unicode property in braces, as in \p{L} or \p{Script=Greek}`)
		return nil
	}
	set, err := propertySet(m[1])
	if err != nil {
		p.fail("%w", err)
	}
	return set
}
