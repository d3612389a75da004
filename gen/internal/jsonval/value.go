// Package jsonval is a JSON tree that keeps key order, number spelling and positions.
package jsonval

import (
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/diag"
)

// Kind is one of JSON's six types.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "boolean", "number", "string", "array", "object"}[k]
}

// A Value is a JSON value. Trees share values, so none is changed once it is built.
type Value struct {
	Kind    Kind
	Pos     diag.Pos
	Bool    bool
	Text    string // a string's content, or a number as it was written
	Items   []*Value
	Members []Member
}

// A Member is one key of an object and its value.
type Member struct {
	Key   string
	Pos   diag.Pos // of the key
	Value *Value
}

// NewNull returns null.
func NewNull() *Value { return &Value{} }

// NewBool returns true or false.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Bool: b} }

// NewNumber returns the number that text spells in JSON.
func NewNumber(text string) *Value { return &Value{Kind: Number, Text: text} }

// NewInt returns the number n.
func NewInt(n int64) *Value { return NewNumber(strconv.FormatInt(n, 10)) }

// NewString returns the string s.
func NewString(s string) *Value { return &Value{Kind: String, Text: s} }

// NewArray returns an array of items.
func NewArray(items ...*Value) *Value { return &Value{Kind: Array, Items: items} }

// NewObject returns an object of members.
func NewObject(members ...Member) *Value { return &Value{Kind: Object, Members: members} }

// Get returns the value of key, or nil when v is nil, is no object or lacks the key.
func (v *Value) Get(key string) *Value {
	if i := v.index(key); i >= 0 {
		return v.Members[i].Value
	}
	return nil
}

// With returns a copy of the object v in which key has value, in its old place or else last.
func (v *Value) With(key string, value *Value) *Value {
	out := *v
	out.Members = slices.Clone(v.Members)
	if i := v.index(key); i >= 0 {
		out.Members[i].Value = value
	} else {
		out.Members = append(out.Members, Member{Key: key, Value: value})
	}
	return &out
}

// Without returns a copy of the object v that lacks keys.
func (v *Value) Without(keys ...string) *Value {
	out := *v
	out.Members = slices.DeleteFunc(slices.Clone(v.Members), func(m Member) bool { return slices.Contains(keys, m.Key) })
	return &out
}

func (v *Value) index(key string) int {
	if v == nil {
		return -1
	}
	return slices.IndexFunc(v.Members, func(m Member) bool { return m.Key == key })
}
