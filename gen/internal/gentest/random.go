package gentest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// RandomSchema returns the text of a sound schema for an object, over all the keywords of draft 2020-12, 2019-09
// or 7. It draws on few keys and constants, so that its parts often overlap and sometimes contradict each other.
func RandomSchema(rng *rand.Rand) string {
	m := &maker{rng: rng}
	m.draft = m.pick(draft2020, draft2020, draft2020, draft2020, draft2019, draft7)
	var definitions []string
	for i := range rng.IntN(3) {
		// In place, a definition refers only to those before it, so no loop stays on one value.
		m.defined = i + 1
		definitions = append(definitions, fmt.Sprintf(`"D%d":%s`, i, m.schema(scope{levels: 2, inPlace: i})))
	}
	at := scope{levels: 3, inPlace: m.defined}
	root := merge(fmt.Sprintf(`{"$schema":%q}`, m.draft), m.object(at), `{"type":"object"}`)
	if m.oneIn(3) {
		root = merge(root, m.composition(at, m.objectPart))
	}
	return merge(root, fmt.Sprintf(`{%q:{%s}}`, m.definitionsKey(), strings.Join(definitions, ",")))
}

const (
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
	draft2019 = "https://json-schema.org/draft/2019-09/schema"
	draft7    = "http://json-schema.org/draft-07/schema#"
)

var (
	keys      = []string{"a", "b", "c", "kind", "x_1", "é/~"}
	typeNames = []string{`"string"`, `"integer"`, `"number"`, `"boolean"`, `"object"`, `"array"`, `"null"`}
	words     = []string{`"a"`, `"b"`, `"ab"`, `"A"`, `""`, `"1"`, `"é😀"`, `"a\"\\"`}
	numbers   = []string{"0", "1", "2", "3", "10", "-1", "2.5", "0.1", "-0.5"}
	constants = slices.Concat(words, numbers, []string{"null", "true", "false", "[]", "[1]", `{}`, `{"a":1}`})
	patterns  = []string{`"^a"`, `"b$"`, `"^[a-c]*$"`, `"^x_\\d+$"`, `"\\d"`, `"^.{2}$"`}
	formats   = strings.Fields("date-time date time duration email hostname ipv4 ipv6 uri uri-reference uuid json-pointer")
)

type maker struct {
	rng     *rand.Rand
	draft   string
	defined int // how many definitions there are so far
}

// A scope says what a schema may hold.
type scope struct {
	levels  int  // of subschemas
	inPlace int  // it may refer to this many definitions
	below   bool // it is for a member or an item, so it may refer to the root too
}

func (m *maker) child(at scope) string { return m.schema(scope{at.levels - 1, m.defined, true}) }

func (at scope) deeper() scope { return scope{at.levels - 1, at.inPlace, at.below} }

func (m *maker) schema(at scope) string {
	switch n := m.rng.IntN(24); {
	case n == 0:
		return m.pick("true", "false", "{}")
	case n < 3 && (at.inPlace > 0 || at.below):
		return merge(m.reference(at), m.sometimes(5, m.scalar()))
	case n < 11 || at.levels <= 0:
		return m.scalar()
	case n < 15:
		return merge(m.typed("object"), m.object(at))
	case n < 18:
		return merge(m.typed("array"), m.array(at))
	case n < 19:
		return m.taggedUnion(at)
	case n < 20:
		return fmt.Sprintf(`{%s:[%s,{"type":"null"}]}`, m.pick(`"anyOf"`, `"oneOf"`), m.schema(at.deeper()))
	case n < 21:
		return merge(m.typed("object"), m.object(at), m.composition(at, m.objectPart))
	case n < 22:
		return merge(m.typed("array"), m.array(at), m.composition(at, m.array))
	}
	return merge(m.sometimes(3, m.scalar()), m.composition(at, m.schema))
}

func (m *maker) definitionsKey() string {
	if m.draft == draft7 {
		return "definitions"
	}
	return "$defs"
}

func (m *maker) reference(at scope) string {
	if at.inPlace == 0 || at.below && m.oneIn(4) {
		return `{"$ref":"#"}`
	}
	return fmt.Sprintf(`{"$ref":"#/%s/D%d"}`, m.definitionsKey(), m.rng.IntN(at.inPlace))
}

// typed returns the type keyword: mostly name alone, at times with another type, at times nothing.
func (m *maker) typed(name string) string {
	other := m.pick(append(typeNames, `"null"`, `"null"`, `"null"`)...)
	switch n := m.rng.IntN(8); {
	case n == 0:
		return "{}"
	case n == 1 && other != `"`+name+`"`:
		return fmt.Sprintf(`{"type":[%q,%s]}`, name, other)
	}
	return fmt.Sprintf(`{"type":%q}`, name)
}

func (m *maker) scalar() string {
	withDefault := m.keyword(8, "default", m.pick(constants...))
	switch m.rng.IntN(10) {
	case 0:
		return merge(m.typed(m.pick("boolean", "boolean", "null")), withDefault)
	case 1:
		return merge(m.keyword(1, "enum", m.some(constants, 4)), m.keyword(4, "type", m.some(typeNames, 3)))
	case 2:
		return merge(m.typed("string"), m.keyword(1, "enum", m.some(words, 4)), m.keyword(6, "minLength", "1"), withDefault)
	case 3:
		return m.pick(m.keyword(1, "const", m.pick(constants...)),
			merge(m.typed(m.pick("integer", "number")), m.keyword(1, "enum", m.some(numbers, 4))))
	case 4, 5, 6:
		return merge(m.typed("string"), m.counts("Length"), withDefault,
			m.keyword(4, "pattern", m.pick(append(patterns, `"^(?!a)(?=.*b)\\w+$"`, `"(?<=a)b\\b"`)...)),
			m.keyword(5, "format", `"`+m.pick(formats...)+`"`))
	}
	return merge(m.typed(m.pick("integer", "number")), withDefault,
		m.keyword(3, m.pick("minimum", "exclusiveMinimum"), m.pick("0", "1", "-1", "0.1", "-2.5", "-1e30")),
		m.keyword(3, m.pick("maximum", "exclusiveMaximum"), m.pick("1", "3", "10", "2.5", "0.3", "9007199254740993")),
		m.keyword(5, "multipleOf", m.pick("2", "3", "0.5", "0.01", "1.5")))
}

func (m *maker) counts(noun string) string {
	return merge(m.keyword(5, "min"+noun, m.pick("0", "1", "1", "2")), m.keyword(5, "max"+noun, m.pick("0", "1", "2", "3", "3", "12")))
}

func (m *maker) object(at scope) string {
	rest := func() string { return m.pick("false", "true", m.child(at)) }
	dependentRequired, dependentSchemas := "dependentRequired", "dependentSchemas"
	if m.draft == draft7 {
		dependentRequired, dependentSchemas = "dependencies", "dependencies"
	}
	parts := []string{
		m.objectPart(at),
		m.keyword(4, "additionalProperties", rest()),
		m.keyword(10, "patternProperties", "{"+m.pick(patterns...)+":"+m.child(at)+"}"),
		m.keyword(12, "propertyNames", m.pick(`{"maxLength":3}`, `{"pattern":"^[a-k]"}`, `{"enum":["a","b","c"]}`, `{"not":{"const":"b"}}`)),
		m.keyword(12, dependentRequired, fmt.Sprintf(`{%q:[%q]}`, m.pick(keys...), m.pick(keys...))),
		m.keyword(12, dependentSchemas, fmt.Sprintf(`{%q:%s}`, m.pick(keys...), m.objectPart(at.deeper()))),
		m.sometimes(3, m.counts("Properties")),
	}
	if m.draft != draft7 {
		parts = append(parts, m.keyword(10, "unevaluatedProperties", rest()))
	}
	return merge(parts...)
}

// objectPart returns some properties, with some of them required.
func (m *maker) objectPart(at scope) string {
	var properties, required []string
	for _, i := range m.rng.Perm(len(keys))[:m.rng.IntN(4)] {
		key := jsonval.NewString(keys[i]).String()
		if !m.oneIn(10) {
			properties = append(properties, key+":"+m.child(at))
		}
		if m.oneIn(3) {
			required = append(required, key)
		}
	}
	return merge(
		m.keyword(1, "properties", "{"+strings.Join(properties, ",")+"}"),
		m.keyword(1, "required", "["+strings.Join(required, ",")+"]"),
		m.keyword(12, "additionalProperties", m.pick("true", "false")))
}

func (m *maker) array(at scope) string {
	parts := []string{m.counts("Items"), m.keyword(4, "uniqueItems", "true")}
	tuple, rest := "items", "additionalItems"
	if m.draft == draft2020 {
		tuple, rest = "prefixItems", "items"
	}
	switch n := m.rng.IntN(6); {
	case n == 0:
		parts = append(parts, m.keyword(1, tuple, m.list(2, func() string { return m.child(at) })), m.keyword(2, rest, m.child(at)))
	case n > 1:
		parts = append(parts, m.keyword(1, "items", m.child(at)))
	}
	if m.oneIn(6) {
		parts = append(parts, m.keyword(1, "contains", m.child(at)))
		if m.draft != draft7 {
			parts = append(parts, m.counts("Contains"))
		}
	}
	if m.draft != draft7 {
		parts = append(parts, m.keyword(8, "unevaluatedItems", m.pick("false", m.child(at))))
	}
	return merge(parts...)
}

func (m *maker) composition(at scope, part func(scope) string) string {
	next := func() string { return part(at.deeper()) }
	switch m.rng.IntN(6) {
	case 0:
		return m.keyword(1, "not", next())
	case 1:
		return merge(m.keyword(1, "if", next()), m.keyword(1, "then", next()), m.keyword(2, "else", next()))
	}
	return m.keyword(1, m.pick("allOf", "anyOf", "anyOf", "oneOf"), m.list(3, next))
}

func (m *maker) taggedUnion(at scope) string {
	tags := []string{`"a"`, `"b"`, m.pick(`"c"`, `"c"`, `"a"`)}
	if m.oneIn(4) {
		tags = []string{"1", "2", "true"}
	}
	variants := m.list(3, func() string {
		variant := jsonval.MustParse(merge(`{"type":"object"}`, m.objectPart(at)))
		tag := jsonval.MustParse(`{"const":` + tags[0] + `}`)
		tags = tags[1:]
		variant = variant.With("properties", variant.Get("properties").With("kind", tag))
		return merge(variant.String(), m.pick(`{"required":["kind"]}`, `{"required":["a","kind"]}`, `{"required":["kind"]}`, `{"required":["kind"]}`, "{}"))
	})
	return merge(m.sometimes(4, m.objectPart(at)), m.keyword(1, m.pick("oneOf", "anyOf"), variants))
}

// keyword returns, one time in n, an object with that one member, and else an empty one.
func (m *maker) keyword(n int, name, value string) string {
	return m.sometimes(n, fmt.Sprintf(`{%q:%s}`, name, value))
}

func (m *maker) sometimes(n int, object string) string {
	if m.oneIn(n) {
		return object
	}
	return "{}"
}

func (m *maker) list(most int, item func() string) string {
	items := make([]string, max(1, most-m.rng.IntN(2)*m.rng.IntN(most)))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ",") + "]"
}

// some returns an array of distinct choices.
func (m *maker) some(choices []string, most int) string {
	order := m.rng.Perm(len(choices))
	return m.list(most, func() string {
		next := choices[order[0]]
		order = order[1:]
		return next
	})
}

func (m *maker) pick(choices ...string) string { return choices[m.rng.IntN(len(choices))] }

func (m *maker) oneIn(n int) bool { return m.rng.IntN(n) == 0 }

// merge returns one object with the members of all; the last of a key wins.
func merge(objects ...string) string {
	all := jsonval.NewObject()
	for _, object := range objects {
		for _, member := range jsonval.MustParse(object).Members {
			all = all.With(member.Key, member.Value)
		}
	}
	return all.String()
}
