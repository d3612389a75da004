package airgenrt

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// fewEnoughToPair is how many values are compared in pairs before a hash table pays.
const fewEnoughToPair = 16

// A syntaxError says where a text stops being JSON.
type syntaxError struct {
	at       int
	expected string
}

// What a parser can expect.
const (
	expectValue     = "a value"
	expectKey       = "a key in double quotes"
	expectEnd       = "the end of the text"
	expectShallower = "less nesting"
)

type parser struct {
	src      string
	tree     *tree
	pos      int
	maxDepth int
}

//go:noinline
func newParser(src string, depth int) parser {
	return parser{src: src, tree: &tree{src: src, nodes: make([]node, 0, min(len(src)/12+2, 256))}, maxDepth: depth}
}

// parse reads src in full. Duplicate keys are listed in the tree and are no error.
//
//go:noinline
func parse(src string) (*tree, *syntaxError) { return parseToDepth(src, maxDepth) }

func parseToDepth(src string, depth int) (*tree, *syntaxError) {
	p := newParser(src, depth)
	if broken := p.value(node{parent: -1}, 0); broken != nil {
		return nil, broken
	}
	p.pos = skipSpace(src, p.pos)
	if p.pos < len(src) {
		return nil, p.expected(expectEnd)
	}
	return p.tree, nil
}

func (p *parser) expected(what string) *syntaxError { return &syntaxError{p.pos, what} }

// take moves past white space, and past c if that comes next.
//
//go:noinline
func (p *parser) take(c byte) bool {
	p.pos = skipSpace(p.src, p.pos)
	if mem.ByteAt(p.src, p.pos) != c {
		return false
	}
	p.pos++
	return true
}

// value adds the next value to the tree. v already has its parent, index and key.
func (p *parser) value(v node, depth int) *syntaxError {
	p.pos = skipSpace(p.src, p.pos)
	c := mem.ByteAt(p.src, p.pos)
	v.start, v.types = int32(p.pos), typesStarting(c)
	n := int32(len(p.tree.nodes))
	if len(p.tree.nodes) == cap(p.tree.nodes) {
		rest := p.src[p.pos:] // each value after this one follows a comma or a bracket
		p.tree.nodes = slices.Grow(p.tree.nodes, 1+strings.Count(rest, ",")+strings.Count(rest, "[")+strings.Count(rest, "{"))
	}
	p.tree.nodes = append(p.tree.nodes, v)

	if c == '{' || c == '[' {
		if broken := p.container(n, c, depth+1); broken != nil {
			return broken
		}
	} else if end := scalarEnd(p.src, p.pos); end >= 0 {
		p.pos = end
	} else {
		return p.expected(expectValue)
	}
	p.tree.nodes[n].end, p.tree.nodes[n].next = int32(p.pos), int32(len(p.tree.nodes))
	if p.tree.nodes[n].count > 1 && p.tree.is(n, Object) {
		p.findDuplicates(n)
	}
	return nil
}

func (p *parser) container(n int32, bracket byte, depth int) *syntaxError {
	if depth > p.maxDepth {
		return p.expected(expectShallower)
	}
	closer := bracket + 2 // in ASCII, for both kinds
	p.pos++
	if p.take(closer) {
		return nil
	}
	for {
		child := node{parent: n, index: p.tree.nodes[n].count}
		if bracket == '{' {
			if broken := p.memberKey(&child); broken != nil {
				return broken
			}
		}
		if broken := p.value(child, depth); broken != nil {
			return broken
		}
		p.tree.nodes[n].count++
		if p.take(closer) {
			return nil
		}
		if !p.take(',') {
			return p.expected("a comma or " + string(closer))
		}
	}
}

func (p *parser) memberKey(member *node) *syntaxError {
	p.pos = skipSpace(p.src, p.pos)
	key, end := wordAt(p.src, p.pos)
	if end < 0 {
		return p.expected(expectKey)
	}
	member.keyStart, member.keyLen = int32(p.pos), int32(len(key))
	if strings.IndexByte(p.src[p.pos:end], '\\') >= 0 {
		member.keyLen = ^int32(len(p.tree.escapedKeys))
		p.tree.escapedKeys = append(p.tree.escapedKeys, key)
	}
	p.pos = end
	if !p.take(':') {
		return p.expected("a colon")
	}
	return nil
}

func (p *parser) findDuplicates(object int32) {
	if count := p.tree.nodes[object].count; count > fewEnoughToPair {
		seen := make(map[string]struct{}, count)
		for m := p.tree.firstChild(object); m >= 0; m = p.tree.nextSibling(m) {
			size := len(seen)
			seen[p.tree.key(m)] = struct{}{}
			if len(seen) == size {
				p.tree.duplicates = append(p.tree.duplicates, m)
			}
		}
		return
	}
	for m := p.tree.firstChild(object); m >= 0; m = p.tree.nextSibling(m) {
		if p.tree.member(object, p.tree.key(m)) != m {
			p.tree.duplicates = append(p.tree.duplicates, m)
		}
	}
}
