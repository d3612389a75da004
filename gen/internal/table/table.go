// Package table writes the schemas of a tool as the runtime's interpreter reads them.
//
// A table is a JSON object. Each Go type that has a name or rules has a member, and so has each schema of those rules
// that is used twice, under a name that starts with #. Where a schema belongs, a string is such a name, or
// else the name of a JSON type, which no Go type has, for the schema that asks only for that type.
//
// Schemas have the keywords of JSON Schema 2020-12, with these differences:
//
//	const, minimum, multipleOf...  have a list of values, as format and pattern may
//	length, itemCount, ...Count    are [least] or [least, most]
//	closed                         the object is closed, even if it names no key
//	silent                         contains makes no item evaluated
//	notText                        the keyword not, as the model is shown it
//
// The schema of a Go type says what its decoder enforces. It may also have:
//
//	rules            the definition's own schemas, where they ask more
//	partial          a condition above may add keys to those that the rules know
//	nullable, allOf  it wraps the one type in allOf; listsNull says that an enum has the null
//	tag, variants    a union, by the values of that key or else by JSON type
//	literalTag       in place of tag, where its values are booleans or integers
//	listing          of a union of constants, the definition's own schemas, for hints
//	go               int64, float64, or whole for an int64 that may be written as 1.0
//	user, userWords  the type that x-airgen-type names
//	fieldless        keys that are declared, but can have no value
//	default          by key, what a field holds when the key is absent
//	implied          the same for a struct that has no default, but has fields with one
package table

import (
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// A Table is the schemas of one tool, and what they refer to.
type Table struct {
	Schemas   *jsonval.Value
	Patterns  []*schema.Node // one for each source
	Formats   []string
	UserTypes []*shape.Type // one for each UserName

	HasRules     bool // it has some of the definition's own schemas
	HasMultiples bool // it has the keyword multipleOf

	tool      *shape.Tool
	typeNames map[*shape.Type]string
	nodeNames map[*schema.Node]string
	uses      map[*schema.Node]int // in rules
	taken     map[string]bool
	pending   []func() jsonval.Member
}

// Of returns the table of a tool, or of a shared schema.
func Of(tool *shape.Tool) *Table {
	t := &Table{
		tool: tool, typeNames: map[*shape.Type]string{}, nodeNames: map[*schema.Node]string{},
		uses: map[*schema.Node]int{}, taken: map[string]bool{},
	}
	var roots []*shape.Type
	for _, root := range append([]*shape.Type{tool.Args, tool.Result, tool.Value}, tool.Types...) {
		if root != nil && root.Kind != shape.Enum {
			roots = append(roots, root)
		}
	}
	for _, part := range shape.Reach(roots...) {
		t.countUses(part.Listing)
		if part.Check != nil {
			t.countUses(part.Check.Nodes)
		}
	}
	for _, root := range roots {
		t.declare(root, tool.Def.Name)
	}
	var members []jsonval.Member
	for i := 0; i < len(t.pending); i++ { //nolint:intrange // one schema can ask for another
		members = append(members, t.pending[i]())
	}
	t.Schemas = jsonval.NewObject(members...)
	return t
}

// Name returns the name in t of a type that has one of its own, or has rules.
func (t *Table) Name(of *shape.Type) string { return t.typeNames[of] }

// UserName is the key of a user's type in the runtime's table.
func UserName(of *shape.Type) string {
	if of.KeepsDigits() {
		return "digits of " + of.User.Path + "." + of.User.Name
	}
	if of.IsParsed() {
		return of.User.Path + "." + of.User.Name
	}
	return "range of " + of.User.Path + "." + of.User.Name
}

func (t *Table) countUses(nodes []*schema.Node) {
	for _, n := range nodes {
		if t.uses[n]++; t.uses[n] == 1 {
			t.countUses(slices.Collect(n.Children()))
		}
	}
}

// newName settles a tie with a number. No user sees these names.
func (t *Table) newName(base string) string {
	name := base
	for i := 2; t.taken[name]; i++ {
		name = base + " " + strconv.Itoa(i)
	}
	t.taken[name] = true
	return name
}

// An object is the keywords of a schema being written. Its methods leave out what is nil, false or empty.
type object []jsonval.Member

func (o object) value() *jsonval.Value { return jsonval.NewObject(o...) }

// subschema returns o, or the name of its type if that is all.
func (o object) subschema() *jsonval.Value {
	if len(o) == 1 && o[0].Key == "type" && o[0].Value.Kind == jsonval.String {
		return o[0].Value
	}
	return o.value()
}

func (o *object) add(key string, v *jsonval.Value) {
	if v != nil {
		*o = append(*o, jsonval.Member{Key: key, Value: v})
	}
}

func (o *object) flag(key string, set bool) {
	if set {
		o.add(key, jsonval.NewBool(true))
	}
}

func (o *object) list(key string, items ...*jsonval.Value) {
	if len(items) > 0 {
		o.add(key, jsonval.NewArray(items...))
	}
}

func (o *object) object(key string, members object) {
	if len(members) > 0 {
		o.add(key, members.value())
	}
}

func (o *object) texts(key string, texts ...string) {
	if len(texts) == 1 {
		o.add(key, jsonval.NewString(texts[0]))
	} else {
		o.list(key, lists.Map(texts, jsonval.NewString)...)
	}
}

func (o *object) numbers(key string, texts ...string) {
	o.list(key, lists.Map(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), jsonval.NewNumber)...)
}

func (o *object) types(types schema.Types) {
	if types != schema.AnyType {
		o.texts("type", types.Names()...)
	}
}

func (o *object) span(key string, r schema.Range) {
	switch {
	case r.Max < schema.Unbounded:
		o.numbers(key, strconv.Itoa(r.Min), strconv.Itoa(r.Max))
	case r.Min > 0 || key == "containsCount":
		o.numbers(key, strconv.Itoa(r.Min))
	}
}

// listed writes an enum or a const, which may have no values.
func (o *object) listed(isConst bool, values []*jsonval.Value) {
	keyword := "enum"
	if isConst && len(values) == 1 {
		keyword = "const"
	}
	o.add(keyword, jsonval.NewArray(values...))
}

// stringRules writes the keywords about strings, and notes what they refer to.
func (t *Table) stringRules(o *object, rules shape.Rules) {
	o.span("length", rules.Count)
	o.texts("format", rules.Formats...)
	for _, format := range rules.Formats {
		if !slices.Contains(t.Formats, format) {
			t.Formats = append(t.Formats, format)
		}
	}
	o.texts("pattern", lists.Map(rules.Patterns, t.pattern)...)
}

// pattern returns the source of the pattern that n has.
func (t *Table) pattern(n *schema.Node) string {
	if !slices.ContainsFunc(t.Patterns, func(known *schema.Node) bool { return known.Pattern.Source == n.Pattern.Source }) {
		t.Patterns = append(t.Patterns, n)
	}
	return n.Pattern.Source
}
