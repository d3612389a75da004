package provider

import (
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// keywords are the members of an object being built.
type keywords []jsonval.Member

// add does nothing when value is nil.
func (k *keywords) add(key string, value *jsonval.Value) {
	if value != nil {
		*k = append(*k, jsonval.Member{Key: key, Value: value})
	}
}

func (k keywords) get(key string) *jsonval.Value { return jsonval.NewObject(k...).Get(key) }

// object returns nil when there are no members.
func (k keywords) object() *jsonval.Value {
	if len(k) == 0 {
		return nil
	}
	return jsonval.NewObject(k...)
}

// single returns an object with one member.
func single(key string, value *jsonval.Value) *jsonval.Value {
	return jsonval.NewObject(jsonval.Member{Key: key, Value: value})
}

func stringArray(texts []string) *jsonval.Value {
	array := jsonval.NewArray()
	for _, text := range texts {
		array.Items = append(array.Items, jsonval.NewString(text))
	}
	return array
}

// text returns nil for an empty string, which some providers refuse.
func text(s string) *jsonval.Value {
	if s == "" {
		return nil
	}
	return jsonval.NewString(s)
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
