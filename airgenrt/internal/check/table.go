package check

import (
	"slices"
	"strconv"
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/formats"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/regex"
	"github.com/airgen/airgen/airgenrt/spell"
)

// A Table is the schemas of one tool. It is plain data until its first use, so a tool that gets only valid calls
// may never pay for it.
type Table struct {
	// Schemas is a JSON object with a schema for each name. The generator's package table describes it.
	Schemas string
	Spec    bool // plain JSON Schema verdicts instead of the tool rules

	// What Schemas needs, or refers to by source or by name. Only these are linked.
	Rules      *Rules                             // nil when no type has any
	IsMultiple func(literal, divisor string) bool // nil when no schema has multipleOf
	Patterns   []*regex.Pattern
	Formats    []*formats.Format
	Types      map[string]UserType

	loaded      sync.Once
	named       map[string]*Schema
	secretKeys  spell.Names // under which only secrets stand
	hasSecrets  bool
	hasDefaults bool

	placing sync.Mutex
	places  map[string]*Place // by their schemas
}

// A UserType reports whether a user's type takes a value that its schema admits. An integer type says what range it has.
type UserType func(literal string) (want string, ok bool)

// Schema returns the schema of that name.
func (t *Table) Schema(name string) *Schema {
	t.loaded.Do(t.load)
	return t.named[name]
}

// HasSecrets reports whether any schema in the table of s is secret.
func (s *Schema) HasSecrets() bool { return s.table.hasSecrets }

// IsSpec reports whether the table of s is without the tool rules.
func (s *Schema) IsSpec() bool { return s.table.Spec }

// A loader reads the text of a table. airgen wrote that, so it expects no fault.
type loader struct {
	table   *Table
	text    *tree.Tree
	all     []*Schema
	parents map[*Schema][]*Schema // that describe a value by it
}

func (t *Table) load() {
	text, _ := tree.ParseToDepth(t.Schemas, tree.MaxSchemaDepth)
	l := loader{table: t, text: text, parents: map[*Schema][]*Schema{}}
	t.named, t.places = map[string]*Schema{}, map[string]*Place{}
	for n := text.FirstChild(0); n >= 0; n = text.NextSibling(n) {
		t.named[text.Key(n)] = l.newSchema()
	}
	for n := text.FirstChild(0); n >= 0; n = text.NextSibling(n) {
		s := t.named[text.Key(n)]
		s.isShared = true
		l.fill(s, n)
	}
	for _, s := range l.all {
		if s.isSecret {
			t.hasSecrets = true
			l.markHolders(s)
		}
	}
	var secretKeys []string
	for _, s := range l.all {
		for _, p := range s.properties {
			if p.schema.hasOnlySecrets(map[*Schema]bool{}) {
				secretKeys = append(secretKeys, p.key)
			}
		}
	}
	t.secretKeys = spell.NewNames(distinct(secretKeys))
}

func (l *loader) newSchema() *Schema {
	all := span{0, Unbounded}
	s := &Schema{table: l.table, id: len(l.all), types: tree.AnyType, length: all, itemCount: all, propertyCount: all, containsCount: span{1, Unbounded}}
	l.all = append(l.all, s)
	return s
}

// schema returns the subschema n of parent. A string is the name of one, or of a type.
func (l *loader) schema(parent *Schema, n int32) (s *Schema) {
	if !l.text.Is(n, tree.String) {
		s = l.newSchema()
		l.fill(s, n)
	} else if s = l.table.named[l.text.Text(n)]; s == nil {
		s = l.newSchema()
		s.types = tree.TypeNamed(l.text.Text(n))
	}
	l.parents[s] = append(l.parents[s], parent)
	return s
}

func (l *loader) schemas(parent *Schema, n int32) (all []*Schema) {
	for item := l.text.FirstChild(n); item >= 0; item = l.text.NextSibling(item) {
		all = append(all, l.schema(parent, item))
	}
	return all
}

func (l *loader) fill(s *Schema, n int32) {
	if l.text.Literal(n) == "false" {
		s.types = 0
	}
	for keyword := l.text.FirstChild(n); keyword >= 0; keyword = l.text.NextSibling(keyword) {
		l.keyword(s, keyword)
	}
	if s.rules != nil {
		s.stub = l.newSchema()
		s.stub.types, s.stub.isSecret, s.stub.user = s.types, s.isSecret, s.user
	}
}

func (l *loader) keyword(s *Schema, n int32) {
	t := l.text
	keyword := t.Key(n)
	if subschema := s.subschemaField(keyword); subschema != nil {
		*subschema = l.schema(s, n)
		return
	}
	switch keyword {
	case "type":
		s.types = 0
		for _, name := range l.texts(n) {
			s.types |= tree.TypeNamed(name)
		}
	case "enum", "const":
		s.listed = newListed(keyword, t.Each(n, (*tree.Tree).Literal))
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		for _, number := range t.Each(n, (*tree.Tree).Literal) {
			s.bounds = append(s.bounds, bound{keyword, number, l.table.IsMultiple})
		}
	case "length":
		s.length = l.span(n)
	case "itemCount":
		s.itemCount = l.span(n)
	case "containsCount":
		s.containsCount = l.span(n)
	case "propertyCount":
		s.propertyCount = l.span(n)
	case "format":
		for _, name := range l.texts(n) {
			s.formats = append(s.formats, l.table.Formats[slices.IndexFunc(l.table.Formats, func(f *formats.Format) bool { return f.Name == name })])
		}
	case "pattern":
		for _, source := range l.texts(n) {
			s.patterns = append(s.patterns, l.pattern(source))
		}
	case "required":
		for _, key := range l.texts(n) {
			s.property(key).isRequired = true
			s.required = append(s.required, s.indexOf(key))
		}
	case "properties", "patternProperties", "dependentRequired", "dependentSchemas", "default", "implied", "variants":
		for entry := t.FirstChild(n); entry >= 0; entry = t.NextSibling(entry) {
			l.entry(s, keyword, entry)
		}
	case "prefixItems":
		s.prefixItems = l.schemas(s, n)
	case "allOf":
		s.allOf = l.schemas(s, n)
	case "anyOf":
		s.anyOf = l.schemas(s, n)
	case "oneOf":
		s.oneOf = l.schemas(s, n)
	case "not":
		s.not = l.schema(nil, n) // it describes no value
	case "notText":
		s.notText = t.Literal(n)
	case "fieldless":
		s.fieldless = l.texts(n)
	case "go":
		s.number = t.Text(n)
	case "user":
		s.user = l.table.Types[t.Text(n)]
	case "userWords":
		s.userWords = t.Text(n)
	case "tag", "literalTag":
		s.tag, s.tags, s.literalTag = t.Text(n), []string{}, keyword == "literalTag"
	default:
		*s.flag(keyword) = true
	}
}

func (s *Schema) subschemaField(keyword string) **Schema {
	return map[string]**Schema{
		"items": &s.items, "contains": &s.contains, "unevaluatedItems": &s.unevaluatedItems, "propertyNames": &s.propertyNames,
		"additionalProperties": &s.additionalProperties, "unevaluatedProperties": &s.unevaluatedProperties,
		"if": &s.condition, "then": &s.then, "else": &s.otherwise, "rules": &s.rules, "listing": &s.listing,
	}[keyword]
}

func (s *Schema) flag(keyword string) *bool {
	return map[string]*bool{
		"writeOnly": &s.isSecret, "uniqueItems": &s.uniqueItems, "silent": &s.containsIsSilent, "closed": &s.isClosed,
		"nullable": &s.isNullable, "listsNull": &s.listsNull, "partial": &s.isPartial,
	}[keyword]
}

// entry reads one member of a keyword that is an object.
func (l *loader) entry(s *Schema, keyword string, n int32) {
	switch key := l.text.Key(n); keyword {
	case "properties":
		schema := l.schema(s, n)
		s.property(key).schema = schema
	case "patternProperties":
		s.patternProperties = append(s.patternProperties, patternProperty{l.pattern(key), l.schema(s, n)})
	case "dependentRequired":
		s.dependents = append(s.dependents, dependent{key: key, required: l.texts(n)})
	case "dependentSchemas":
		s.dependents = append(s.dependents, dependent{key: key, schema: l.schema(s, n)})
	case "default", "implied":
		p := s.property(key)
		p.absent, _ = tree.ParseToDepth(l.text.Literal(n), tree.MaxSchemaDepth)
		p.isImplied, s.defaults, l.table.hasDefaults = keyword == "implied", append(s.defaults, s.indexOf(key)), true
	case "variants":
		if s.variantOf == nil {
			s.variantOf = map[string]int{}
		}
		s.variantOf[key], s.anyOf = len(s.anyOf), append(s.anyOf, l.schema(s, n))
		if s.literalTag {
			s.tags = append(s.tags, key)
		} else if s.tags != nil {
			s.tags = append(s.tags, jsonstr.Quote(key))
		}
	}
}

// property returns the entry of key, which it adds if there is none.
func (s *Schema) property(key string) *property {
	const few = 8
	if s.indexOf(key) < 0 {
		s.properties = append(s.properties, property{key: key})
		if len(s.properties) == few {
			s.propertyIndex = map[string]int{}
		}
		for i := len(s.propertyIndex); s.propertyIndex != nil && i < len(s.properties); i++ {
			s.propertyIndex[s.properties[i].key] = i + 1
		}
	}
	return &s.properties[s.indexOf(key)]
}

// texts reads a string, or an array of them.
func (l *loader) texts(n int32) []string {
	if l.text.Is(n, tree.String) {
		return []string{l.text.Text(n)}
	}
	return l.text.Each(n, (*tree.Tree).Text)
}

func (l *loader) span(n int32) span {
	s := span{most: Unbounded}
	s.least, _ = strconv.Atoi(l.text.Literal(n + 1))
	if l.text.Nodes[n].Count > 1 {
		s.most, _ = strconv.Atoi(l.text.Literal(n + 2))
	}
	return s
}

func (l *loader) pattern(source string) *regex.Pattern {
	return l.table.Patterns[slices.IndexFunc(l.table.Patterns, func(p *regex.Pattern) bool { return p.Source == source })]
}

func newListed(keyword string, values []string) *listed {
	const few = 8
	l := &listed{keyword: keyword, values: append([]string{}, values...)}
	if len(values) > few || slices.ContainsFunc(values, func(value string) bool { return value[0] == '{' || value[0] == '[' }) {
		l.set = tree.NewSet(values)
	}
	return l
}

func (l *loader) markHolders(s *Schema) {
	if s != nil && !s.holdsSecret {
		s.holdsSecret = true
		for _, parent := range l.parents[s] {
			l.markHolders(parent)
		}
	}
}

// hasOnlySecrets reports whether a value of s may be a secret, or a list or a map of them.
func (s *Schema) hasOnlySecrets(seen map[*Schema]bool) bool {
	if s == nil || !s.holdsSecret || seen[s] {
		return false
	}
	seen[s] = true
	parts := s.appendOtherMemberSchemas(s.appendBranches(slices.Concat(s.allOf, s.prefixItems)))
	return s.isSecret || slices.ContainsFunc(append(parts, s.rules, s.items, s.contains, s.unevaluatedItems),
		func(part *Schema) bool { return part.hasOnlySecrets(seen) })
}
