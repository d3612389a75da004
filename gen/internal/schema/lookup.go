package schema

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
)

// shortList is the length up to which a search costs less than an index.
const shortList = 16

// An index has the position of each entry of a long list, by a name.
type index[T any] struct {
	list      []T
	positions map[string]int
}

// indexOf returns nil for a short list.
func indexOf[T any](list []T, name func(T) string) *index[T] {
	if len(list) <= shortList {
		return nil
	}
	x := &index[T]{list, make(map[string]int, len(list))}
	for i, entry := range list {
		x.positions[name(entry)] = i
	}
	return x
}

// covers reports whether x was made for list. A copy of a node may have been given another.
func (x *index[T]) covers(list []T) bool {
	return x != nil && len(list) == len(x.list) && &list[0] == &x.list[0]
}

// position returns -1 when no entry has the name.
func (x *index[T]) position(name string) int {
	if i, found := x.positions[name]; found {
		return i
	}
	return -1
}

// indexes spare a large schema a search for each key and each value.
type indexes struct {
	properties *index[Property]
	enum       *index[*jsonval.Value]
	enumTypes  Types
}

func (n *Node) buildIndexes() {
	n.indexes = indexes{
		properties: indexOf(n.Properties, func(p Property) string { return p.Name }),
		enum:       indexOf(n.Enum, (*jsonval.Value).Canonical),
		enumTypes:  unionOf(n.Enum, TypeOf),
	}
}

// Property returns the schema that n's properties keyword gives name, or nil.
func (n *Node) Property(name string) *Node {
	var i int
	if x := n.indexes.properties; x.covers(n.Properties) {
		i = x.position(name)
	} else {
		i = slices.IndexFunc(n.Properties, func(p Property) bool { return p.Name == name })
	}
	if i < 0 {
		return nil
	}
	return n.Properties[i].Schema
}

// Lists reports whether the enum of n has v.
func (n *Node) Lists(v *jsonval.Value) bool { return n.enumPosition(v) >= 0 }

func (n *Node) enumPosition(v *jsonval.Value) int {
	if x := n.indexes.enum; x.covers(n.Enum) {
		return x.position(v.Canonical())
	}
	return slices.IndexFunc(n.Enum, func(listed *jsonval.Value) bool { return jsonval.Equal(v, listed) })
}

func (n *Node) enumTypes() Types {
	if n.indexes.enum.covers(n.Enum) {
		return n.indexes.enumTypes
	}
	return unionOf(n.Enum, TypeOf)
}

// ByKey returns a function that narrows s, for a question about one key, to fewer schemas that give the same answer.
// With it, a question about each key of an object with many rules takes linear time.
func (s Set) ByKey() func(key string) Set {
	if len(s) <= shortList {
		return func(string) Set { return s }
	}
	var ofAnyKey []int
	ofKey := map[string][]int{}
	for i, n := range s {
		if len(n.OtherMemberSchemas()) > 0 {
			ofAnyKey = append(ofAnyKey, i)
			continue
		}
		for _, key := range (Set{n}).MentionedKeys() {
			ofKey[key] = append(ofKey[key], i)
		}
	}
	return func(key string) Set {
		positions := slices.Concat(ofAnyKey, ofKey[key])
		slices.Sort(positions)
		return lists.Map(positions, func(i int) *Node { return s[i] })
	}
}

// ByKey is [Set.ByKey] for both sets of an expanded place.
func (p Place) ByKey() func(key string) Place {
	sure, maybe := p.Sure.ByKey(), p.Maybe.ByKey()
	return func(key string) Place { return Place{sure(key), maybe(key)} }
}
