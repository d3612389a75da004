package airgenrt

import (
	"slices"
	"strings"
	"sync"
)

// Const is the keyword const, for a scalar. Its value is a JSON text.
func (v Value) Const(value string) { v.among("const", []string{value}) }

// Enum is the keyword enum, for a few scalars. Its values are JSON texts.
func (v Value) Enum(values ...string) { v.among("enum", values) }

func (v Value) among(code string, values []string) {
	literal := v.literal()
	types := typesStarting(literal[0])
	found := slices.ContainsFunc(values, func(text string) bool { return typesStarting(text[0]) == types && equalScalars(literal, text) })
	found = found || v.isUnfinished() && v.c.tree.mayBecome(v.node, values) || v.toleratesValue(values)
	if v.mode == probing || !found && v.fails() {
		v.listed(code, slices.Clone(values), found) // the copy keeps the caller's slice off the heap
	}
}

// listed records what a keyword lists, and refuses a value that was not found there.
func (v Value) listed(code string, values []string, found bool) {
	v.noteListed(values)
	if !found {
		v.refuse(fault{code: code, values: values})
	}
}

// Values are those of an enum or a const that would be slow to compare one by one.
type Values struct {
	keyword string
	texts   []string

	indexed sync.Once
	tree    *tree
	set     valueSet
}

// NewValues returns the values that a keyword lists, as JSON texts.
func NewValues(keyword string, texts ...string) *Values {
	return &Values{keyword: keyword, texts: texts}
}

func (s *Values) index() {
	s.tree, _ = parseToDepth("["+strings.Join(s.texts, ",")+"]", Unbounded)
	s.set = make(valueSet, len(s.texts))
	for item := s.tree.firstChild(0); item >= 0; item = s.tree.nextSibling(item) {
		_, slot := s.set.find(s.tree, s.tree, item)
		s.set[slot] = item
	}
}

// In is the keywords enum and const, for any values.
func (v Value) In(s *Values) {
	if v.canSkip() {
		return
	}
	s.indexed.Do(s.index)
	held, _ := s.set.find(s.tree, v.c.tree, v.node)
	v.listed(s.keyword, s.texts, held >= 0 || v.mayLoseMembers() || v.c.tree.mayChange(v.node) && v.c.tree.mayBecome(v.node, s.texts))
}
