// Package shape decides the Go types and names of a package's tools, and which keywords each type's decoder
// enforces as it reads. What no type can carry is left to a Check.
package shape

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A Package is the tools of one generated package, sorted by name.
type Package struct {
	Tools   []*Tool
	Answers []*Tool // each has its type in Args
	// Shared has an entry for each name that x-airgen-shared gives, sorted by that name. Such an entry owns types as
	// a tool does, but takes no calls: it has only Def, whose input is the shared schema, Name, Types and Value.
	Shared []*Tool
}

// Owners returns all that declare types: the shared schemas, the tools and the answers.
func (p *Package) Owners() []*Tool { return slices.Concat(p.Shared, p.Tools, p.Answers) }

// Definitions returns the tools, and then the answers.
func (p *Package) Definitions() []*Tool { return slices.Concat(p.Tools, p.Answers) }

// A Host is what is known of the Go code around a package. The zero value knows nothing.
type Host struct {
	Declared  map[string]diag.Pos  // the hand-written names in the package
	UserTypes map[string]*UserType // by the value of x-airgen-type
	// OnlyStringTags makes no Union by other tags, as when the format of change ids was fixed.
	OnlyStringTags bool
}

// A Tool is the Go side of one definition.
type Tool struct {
	Def        *schema.Tool
	Name       string // RestartUnit
	DecodeFunc string // DecodeRestartUnit
	Args       *Type
	Result     *Type   // nil without an output schema
	Types      []*Type // all that have a name and are not shared, Args first
	Value      *Type   // only in Package.Shared: the type of the schema's values other than null

	// Exemptions are the fields that spare a call its approval. It is nil when not all are plain scalars.
	Exemptions []Exemption
}

// An Exemption is a value that a call must carry to need no approval.
type Exemption struct {
	Field *Field
	Value *jsonval.Value
}

// Kind is the form of a Type.
type Kind uint8

// The kinds. Those from Enum on have a name.
const (
	Raw Kind = iota // json.RawMessage
	Bool
	Int
	Float
	String
	List     // []Elem
	Map      // map[string]Elem
	Nullable // Opt[Elem]
	Pointer  // *Elem
	Enum     // an Elem with Constants
	Struct   // Fields, and a map of Elem if other keys are admitted
	Union    // Variants
	Wrapper  // struct{ Value Elem }
)

// A Type is a Go type together with the rules that its values must meet.
type Type struct {
	Kind     Kind
	Name     string
	Doc      string
	Pos      diag.Pos
	InResult bool
	Elem     *Type
	Check    *Check // what the type cannot carry

	// A secret is one by its place, since other places may have the same type. IsSecret is that of a root.
	IsSecret, ElemIsSecret bool
	// IsFreeForm marks a Map of which the schema says only that it is an object. It is kept as raw JSON.
	IsFreeForm bool
	ListsNull  bool // of a Nullable: an enum has the null

	Rules

	Constants []*Constant
	IsConst   bool         // the Enum was written as const
	Declared  schema.Types // of an Enum: what its type keyword admits

	User *UserType // of a String or an Int, from x-airgen-type
	// Shared is the name that x-airgen-shared gives the type. A type that is not Named is spelled so, and is read by
	// the shared function unless it HasOwnRules.
	Shared      string
	HasOwnRules bool

	Fields    []*Field
	Fieldless []string // of a Struct: the keys that are declared, but can have no value and so have no field
	Includes  []*Type  // of a Struct: the shared structs whose fields it has, among others

	Variants []*Variant
	Listing  []*schema.Node // of a Union of constants: its schemas, since its variants have lost their order
	KindType string
	Tagged   bool // the variants differ in the value of Tag, rather than in JSON type
	Tag      string
	// HasLiteralTags says that the values of Tag are booleans or integers, and no strings.
	HasLiteralTags bool

	definition *schema.Node // the $defs entry, or the schema with x-airgen-name, that names the type
	owner      string       // the shared schema that declares it; empty for a tool
}

// Rules are the keywords that a typed decoder enforces by itself.
type Rules struct {
	Count    schema.Range   // of a String's code points, a List's items or a Map's keys
	Patterns []*schema.Node // those that have one
	Formats  []string
	Unique   bool
	Key      *Rules // of a Map's keys, if any: a Count and at most one pattern

	AnySpelling  bool   // an Int may be written as 1.0
	Least, Most  string // Go literals; "" is no bound
	Above, Below string
	MultipleOf   []string
}

// A Check is a set of schemas to be applied to a value in full.
type Check struct {
	Nodes []*schema.Node
	Root  bool // the value is closed even if no property is named
	// SkipsToolRules leaves unknown keys to the type's own decoder, since a condition above may add to them.
	SkipsToolRules bool
	// Rest is what Nodes ask beyond what the type and its parts say, for people to read.
	Rest []*schema.Node
}

// A Field is a property of a Struct.
type Field struct {
	Name, Key  string
	Doc        string
	Type       *Type
	Required   bool
	Default    *jsonval.Value // valid, and never null
	Barred     *jsonval.Value // a default that another schema of this place does not allow, so that a call must state a value
	Deprecated bool
	IsImplied  bool // it has no default, but is a struct with fields that have one
	IsSecret   bool
	IsTag      bool // the variant implies its one value, so the struct has no field for it

	written *jsonval.Value // the default if plain JSON Schema admits it, whatever the tool rules say
	recurs  bool           // its default could hold itself
	named   *schema.Node   // the property's schema, if it has x-airgen-name
}

// A Constant is a value of an Enum.
type Constant struct {
	Name   string
	Doc    string
	Value  *jsonval.Value
	Target *string

	Deprecated bool
}

// A Variant is one alternative of a Union.
type Variant struct {
	Name      string // of its field
	Doc       string
	Constants []string // the names of its kinds: one for each tag, or else one
	Tags      []string // the text of each of TagValues
	TagValues []*jsonval.Value
	JSONType  schema.Types
	IsSecret  bool
	Type      *Type
}

// Labels are the values of the variant's kind constants.
func (v *Variant) Labels() []string {
	if v.Tags != nil {
		return v.Tags
	}
	return v.JSONType.Names()[:1]
}

// Label is the first of Labels, after which the variant is named.
func (v *Variant) Label() string { return v.Labels()[0] }

// Named reports whether t is declared in the package.
func (t *Type) Named() bool { return t.Kind >= Enum }

// Field returns the field for key, or nil.
func (t *Type) Field(key string) *Field {
	return first(t.Fields, func(f *Field) bool { return f.Key == key })
}

// Constant returns the constant that equals v, or nil.
func (t *Type) Constant(v *jsonval.Value) *Constant {
	return first(t.Constants, func(c *Constant) bool { return jsonval.Equal(c.Value, v) })
}

// Variant returns the variant that holds the valid value v.
func (t *Type) Variant(v *jsonval.Value) *Variant {
	if t.Tagged {
		tag := tagText(v.Get(t.Tag))
		return first(t.Variants, func(variant *Variant) bool { return slices.Contains(variant.Tags, tag) })
	}
	return first(t.Variants, func(variant *Variant) bool { return variant.JSONType&schema.TypeOf(v) != 0 })
}

// first returns the first of list that passes test, or nil.
func first[T any](list []*T, test func(*T) bool) *T {
	if i := slices.IndexFunc(list, test); i >= 0 {
		return list[i]
	}
	return nil
}

// Build shapes and names tools, which are sorted by name. It takes each x-airgen-type on trust.
func Build(tools []*schema.Tool, diags *diag.List) *Package { return BuildIn(Host{}, tools, diags) }

// BuildIn is Build for a package whose surroundings are known.
func BuildIn(host Host, tools []*schema.Tool, diags *diag.List) *Package {
	pkg, run := &Package{}, &run{host: host, diags: diags}
	var ok bool
	if pkg.Shared, ok = run.buildShared(tools); !ok {
		return &Package{}
	}
	for _, def := range tools {
		if tool := run.buildTool(def); tool != nil {
			pkg.Tools = append(pkg.Tools, tool)
		}
	}
	assignNames(pkg, host, diags)
	pkg.Answers = slices.DeleteFunc(slices.Clone(pkg.Tools), func(t *Tool) bool { return !t.Def.Answer })
	pkg.Tools = slices.DeleteFunc(pkg.Tools, func(t *Tool) bool { return t.Def.Answer })
	return pkg
}
