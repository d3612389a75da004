package infer

import (
	"go/types"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
)

// A node is the schema of one value.
type node struct {
	def         *definition // that it refers to, if any; the other fields then add to that
	kind        string      // a JSON Schema type, or "" for any
	nullable    bool
	description string
	legend      string         // what the numbers of an enum mean
	keywords    *jsonval.Value // an object of those that hold no node

	items, keys, values *node
	isStruct            bool
	properties          []property
	pos                 diag.Pos
}

type property struct {
	name     string
	required bool
	*node
}

// A definition is a named struct or enum, or a named type that contains itself.
type definition struct {
	goType *types.Named
	body   *node
}

func newNode(kind string, at site) *node {
	return &node{kind: kind, keywords: jsonval.NewObject(), pos: at.pos}
}

func (n *node) set(keyword string, v *jsonval.Value) *node {
	n.keywords = n.keywords.With(keyword, v)
	return n
}

// add appends to the list under a keyword.
func (n *node) add(keyword string, v *jsonval.Value) {
	var items []*jsonval.Value
	if list := n.keywords.Get(keyword); list != nil {
		items = slices.Clip(list.Items)
	}
	n.set(keyword, jsonval.NewArray(append(items, v)...))
}

func (n *node) children() []*node {
	children := []*node{n.items, n.keys, n.values}
	for _, p := range n.properties {
		children = append(children, p.node)
	}
	return slices.DeleteFunc(children, func(child *node) bool { return child == nil })
}

// inlined returns n with its definition written out.
func (n *node) inlined() *node {
	if n.def == nil {
		return n
	}
	out := *n.def.body
	out.nullable, out.pos = n.nullable, n.pos
	if n.description != "" {
		out.description = n.description
	}
	for _, m := range n.keywords.Members {
		out.set(m.Key, m.Value)
	}
	return &out
}

func member(key string, v *jsonval.Value) jsonval.Member { return jsonval.Member{Key: key, Value: v} }

func ofType(name string) *jsonval.Value {
	return jsonval.NewObject(member("type", jsonval.NewString(name)))
}
