package pattern

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxSourceBytes = 64 << 10
	maxNesting     = 100
	maxSetSize     = 200_000 // of all the sets of one pattern together
)

// A parser reads ECMA-262 section 22.2.1 with the u flag, and the harmless part of annex B.
// After its first error it has no input left, so every loop ends.
type parser struct {
	spelling
	source  string
	rest    string
	depth   int
	setSize int
	// oddClass is set by a class that other dialects end elsewhere, as in []a] and [a-z&&[^b]].
	oddClass   bool
	classStart int // the offset of the first member of the class being read
	err        error
}

func parse(source string) (*node, spelling, error) {
	if len(source) > maxSourceBytes {
		return nil, spelling{}, fmt.Errorf("it is longer than %d bytes; use an enum or a shorter pattern", maxSourceBytes)
	}
	p := &parser{source: source, rest: source}
	n := p.alternatives()
	if p.rest != "" {
		p.fail(`) closes no group; write \) for the character`)
	}
	return n, p.spelling, p.err
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
	p.rest = ""
}

// offset counts the bytes that have been read.
func (p *parser) offset() int { return len(p.source) - len(p.rest) }

func (p *parser) eat(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

// take consumes what syntax matches and returns it with its groups, or nil.
func (p *parser) take(syntax *regexp.Regexp) []string {
	groups := syntax.FindStringSubmatch(p.rest)
	if groups != nil {
		p.rest = p.rest[len(groups[0]):]
	}
	return groups
}

func (p *parser) next() rune {
	r, size := utf8.DecodeRuneInString(p.rest)
	p.rest = p.rest[size:]
	return r
}

func (p *parser) alternatives() *node {
	var options []*node
	for more := true; more; more = p.eat("|") {
		var terms []*node
		for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
			terms = append(terms, p.term())
		}
		options = append(options, sequence(terms...))
	}
	return trie(options, 0)
}

func (p *parser) term() *node {
	if n := p.assertion(); n != nil {
		return n
	}
	atom := p.atom()
	count, text := p.quantifier()
	if text == "" {
		return atom
	}
	if p.eat("+") {
		p.fail("the possessive quantifier %s+ is not ECMA-262; write %[1]s", text)
	}
	p.eat("?")
	return repeat(atom, count)
}

func (p *parser) assertion() *node {
	switch {
	case p.eat("^"):
		return begin
	case p.eat("$"):
		return end
	case p.eat(`\b`):
		return wordEdge
	case p.eat(`\B`):
		return notWordEdge
	}
	for _, opening := range []string{"(?=", "(?!", "(?<=", "(?<!"} {
		if p.eat(opening) {
			return look(p.groupBody(), strings.Contains(opening, "<"), strings.Contains(opening, "!"))
		}
	}
	return nil
}

var countSyntax = regexp.MustCompile(`^\{( *)(\d*)( *)(,?)( *)(\d*)( *)\}`)

// quantifier returns a count and its text, which is empty when no quantifier comes next.
func (p *parser) quantifier() (bounds, string) {
	switch {
	case p.eat("*"):
		return anyCount, "*"
	case p.eat("+"):
		return bounds{1, Unbounded}, "+"
	case p.eat("?"):
		return bounds{0, 1}, "?"
	case !strings.HasPrefix(p.rest, "{"):
		return bounds{}, ""
	}
	m := countSyntax.FindStringSubmatch(p.rest)
	if m == nil || m[2]+m[6] == "" {
		return bounds{}, ""
	}
	p.eat(m[0])
	least, comma, most := m[2], m[4], m[6]
	count := bounds{number(least), number(least)}
	if comma != "" {
		count.max = Unbounded
	}
	if most != "" {
		count.max = number(most)
	}
	switch {
	case least == "" || strings.Contains(m[0], " "):
		p.fail(`ECMA-262 reads %.40s as text; write {%d%s%.20s} for a count, or \{ for the character`, m[0], count.min, comma, most)
	case count.min > count.max:
		p.fail("the counts of %.40s are out of order; put the smaller first", m[0])
	}
	return count, m[0]
}

// number reads a count. ParseInt gives the largest value for one that is too large, and no subject is so long.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

func (p *parser) atom() *node {
	if _, text := p.quantifier(); text != "" {
		p.fail(`%.40s has nothing to repeat; write \%.1[1]s for the character`, text)
		return empty
	}
	start := p.offset()
	switch r := p.next(); r {
	case '(':
		return p.group()
	case '.':
		return char(lineEnds.negate())
	case '[':
		return p.counted(p.class())
	case '\\':
		set, _ := p.escape(outsideClass)
		return p.counted(set)
	default:
		if r == ']' && p.oddClass {
			p.fail(`] closes no class, as ECMA-262 has no nested classes and [] is empty; write \[ and \] for the characters`)
		}
		if r == ']' || r == '{' || r == '}' {
			p.respell(start, spellRune(r, outsideClass))
		}
		return char(span(r, r))
	}
}

func (p *parser) counted(set charSet) *node {
	p.setSize += len(set)
	if p.setSize > maxSetSize {
		p.fail(`it has too many large classes; repeat one with a count, as in \p{L}{3}`)
	}
	return char(set)
}

var (
	groupName   = regexp.MustCompile(`^\?<[\pL\p{Nl}$_][\pL\p{Nl}\p{Nd}\p{Mn}\p{Mc}\p{Pc}$]*>`)
	inlineFlags = regexp.MustCompile(`^\?[a-zA-Z^-]{1,10}[:)]`)
)

// foreignGroups are the openings of other dialects' groups, less their parenthesis.
var foreignGroups = []struct{ opening, problem string }{
	{"?P<", "is Python's named group; write (?<name>...)"},
	{"?'", "is .NET's named group; write (?<name>...)"},
	{"?P=", "is a backreference, " + notLinear},
	{"?>", "is an atomic group, which ECMA-262 lacks; write (?:...)"},
	{"?#", "is a comment, which ECMA-262 lacks; move it to the description"},
	{"?(", "is a conditional, which ECMA-262 lacks; write the cases as alternatives"},
	{"?R)", "is recursion, which ECMA-262 lacks; write out the levels that you need"},
	{"?<", "needs a name and then >, as in (?<year>...)"},
}

const notLinear = "which cannot be matched in linear time; write out the alternatives, or check it in the handler"

func (p *parser) group() *node {
	if !strings.HasPrefix(p.rest, "?") || p.eat("?:") {
		return p.groupBody()
	}
	if start := p.offset(); p.take(groupName) != nil {
		p.respell(start, "") // engines disagree on how to write a name, and on whether it may repeat
		return p.groupBody()
	}
	for _, foreign := range foreignGroups {
		if p.eat(foreign.opening) {
			p.fail("(%s %s", foreign.opening, foreign.problem)
		}
	}
	if flags := p.take(inlineFlags); flags != nil {
		p.fail(`inline flags such as (%s are not supported; write [Aa] for either case and [\s\S] for any character`, flags[0])
	}
	p.fail("(? starts no group of ECMA-262; write (?:...) for a plain group")
	return empty
}

func (p *parser) groupBody() *node {
	p.depth++
	if p.depth > maxNesting {
		p.fail("its groups nest more than %d deep; flatten them", maxNesting)
	}
	n := p.alternatives()
	p.depth--
	if !p.eat(")") {
		p.fail(`( is never closed; add ), or write \( for the character`)
	}
	return n
}
