package narrow

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// A rawObject is a JSON object to edit, with its keys in order and its values as text. Edits return a copy.
type rawObject []rawMember

type rawMember struct{ key, value string }

// rawMembers returns nil unless text is an object with members.
func rawMembers(text string) rawObject {
	var object rawObject
	if t, broken := tree.ParseToDepth(text, tree.MaxSchemaDepth); broken == nil && t.Is(0, tree.Object) {
		for n := t.FirstChild(0); n >= 0; n = t.NextSibling(n) {
			object = append(object, rawMember{t.Key(n), t.Literal(n)})
		}
	}
	return object
}

// rawItems returns nil unless text is an array with items.
func rawItems(text string) []string {
	if t, broken := tree.ParseToDepth(text, tree.MaxSchemaDepth); broken == nil && t.Is(0, tree.Array) {
		return t.Each(0, (*tree.Tree).Literal)
	}
	return nil
}

// rawStrings returns the contents of the strings in an array.
func rawStrings(text string) []string {
	var texts []string
	for _, item := range rawItems(text) {
		if item[0] == '"' {
			texts = append(texts, tree.TextOf(item))
		}
	}
	return texts
}

//go:noinline
func rawArray(items []string) string { return "[" + strings.Join(items, ",") + "]" }

func (s rawObject) String() string {
	members := make([]string, len(s))
	for i, m := range s {
		members[i] = jsonstr.Quote(m.key) + ":" + m.value
	}
	return "{" + strings.Join(members, ",") + "}"
}

//go:noinline
func (s rawObject) index(key string) int {
	return slices.IndexFunc(s, func(m rawMember) bool { return m.key == key })
}

// get returns "" for a key that is not there.
//
//go:noinline
func (s rawObject) get(key string) string {
	if i := s.index(key); i >= 0 {
		return s[i].value
	}
	return ""
}

// with sets a key, in its place or else at the end.
func (s rawObject) with(key, value string) rawObject {
	s = slices.Clone(s)
	if i := s.index(key); i >= 0 {
		s[i].value = value
		return s
	}
	return append(s, rawMember{key, value})
}

//go:noinline
func (s rawObject) without(keys ...string) rawObject {
	return s.only(func(key string) bool { return !slices.Contains(keys, key) })
}

//go:noinline
func (s rawObject) only(keep func(key string) bool) rawObject {
	return mem.Except(s, func(m rawMember) bool { return !keep(m.key) })
}

// withItem appends to the array under key.
func (s rawObject) withItem(key, item string) rawObject {
	return s.with(key, rawArray(append(rawItems(s.get(key)), item)))
}

// mapItems replaces each item of the array under key, if there is one. An item that becomes "" is dropped.
func (s rawObject) mapItems(key string, replace func(i int, item string) string) rawObject {
	if !strings.HasPrefix(s.get(key), "[") {
		return s
	}
	var items []string
	for i, item := range rawItems(s.get(key)) {
		item = replace(i, item)
		if item != "" {
			items = append(items, item)
		}
	}
	return s.with(key, rawArray(items))
}

// dropping returns an argument for mapItems that drops one value.
func dropping(value string) func(int, string) string {
	return func(_ int, item string) string {
		if item == value {
			return ""
		}
		return item
	}
}

// mapMembers is mapItems for an object.
func (s rawObject) mapMembers(key string, replace func(key, value string) string) rawObject {
	if !strings.HasPrefix(s.get(key), "{") {
		return s
	}
	var members rawObject
	for _, m := range rawMembers(s.get(key)) {
		m.value = replace(m.key, m.value)
		if m.value != "" {
			members = append(members, m)
		}
	}
	return s.with(key, members.String())
}
