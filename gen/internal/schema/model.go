// Package schema turns definitions into one normalised model, which every later stage reads.
//
// The model has the meaning of draft 2020-12. Older drafts and other spellings are translated, and every
// reference, dynamic ones included, is a plain pointer. The graph has no cycle that stays on one value.
package schema

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/source"
)

// A Tool is a checked definition.
type Tool struct {
	Name        string
	Title       string
	Description string
	Pos         diag.Pos
	Definition  *source.Definition

	Input  *Node
	Output *Node // nil when there is none

	Answer   bool              // it is no tool: Input describes what the model answers
	Spec     bool              // plain JSON Schema verdicts instead of the tool rules
	GoName   string            // x-airgen-name
	MaxBytes int               // x-airgen-max-bytes, or else the cap of the run
	Approval *Approval         // x-airgen-approval; nil when no call needs it
	Allow    map[string]string // x-airgen-allow: the reason for each lint rule silenced

	written *Tool // nil when normalized has changed nothing
}

// AsWritten returns the tool with the branches that admit nothing, which t lacks, and with the numbers in its defaults
// as they were spelled. Stored change ids and ticket digests are made of that.
func (t *Tool) AsWritten() *Tool { return cmp.Or(t.written, t) }

// Noun returns "tool" or "answer", for messages.
func (t *Tool) Noun() string {
	if t.Answer {
		return "answer"
	}
	return "tool"
}

// IsDeprecated reports whether the tool's envelope, or the root of its schema, says so.
func (t *Tool) IsDeprecated() bool {
	return isSet(jsonval.NewObject(t.Definition.Others...).Get("deprecated")) || Conjuncts(t.Input).IsDeprecated()
}

func isSet(flag *jsonval.Value) bool { return flag != nil && flag.Bool }

// Approval says which calls wait for a person.
type Approval struct {
	Pos    diag.Pos
	Unless []jsonval.Member // a call that carries all of these is exempt; when empty, none is
}

// A Node is one schema. A value is valid when it meets every field; a nil subschema asks nothing.
type Node struct {
	Pos     diag.Pos
	Pointer string         // from the root of its tool's schema, or of its file when Foreign
	Foreign bool           // it lies in another file
	Source  *jsonval.Value // as written, annotations and unknown keywords included
	DefName string         // the key under $defs or definitions, or the stem of the file it is the root of

	Description string
	Default     *jsonval.Value    // as written: it may break the schema
	Secret      bool              // writeOnly, or the format password: its value stays out of hints and logs
	GoName      string            // x-airgen-name
	Shared      string            // x-airgen-shared
	GoType      string            // x-airgen-type
	Targets     map[string]string // x-airgen-targets
	Allow       map[string]string // x-airgen-allow

	Types   Types            // AnyType without the keyword; NoType for the schema false
	Enum    []*jsonval.Value // distinct values; nil without the keyword, while an empty one admits nothing
	IsConst bool             // Enum was written as const

	Minimum, ExclusiveMinimum *Number
	Maximum, ExclusiveMaximum *Number
	MultipleOf                *Number

	Length  Range
	Pattern *pattern.Pattern
	Format  string // set only when it is asserted

	PrefixItems      []*Node
	Items            *Node // of the items after PrefixItems
	ItemCount        Range
	UniqueItems      bool
	Contains         *Node
	ContainsCount    Range // means something only beside Contains
	ContainsIsSilent bool  // before 2020-12, matching Contains does not make an item evaluated
	UnevaluatedItems *Node

	Properties            []Property
	PatternProperties     []PatternProperty
	AdditionalProperties  *Node // set whenever it is written, even as true
	UnevaluatedProperties *Node // likewise
	PropertyNames         *Node
	PropertyCount         Range
	Required              []string
	DependentRequired     []Dependency
	DependentSchemas      []Property

	Refs           []*Node // the targets of $ref, $dynamicRef and $recursiveRef
	AllOf          []*Node
	AnyOf, OneOf   []*Node
	Not            *Node
	If, Then, Else *Node // Then and Else are nil without If

	indexes indexes
}

// New returns a node that admits every value.
func New() *Node {
	all := Range{Max: Unbounded}
	return &Node{Types: AnyType, Length: all, ItemCount: all, PropertyCount: all, ContainsCount: Range{Min: 1, Max: Unbounded}}
}

// Having returns a schema that is in no file, with the keywords that set gives it.
func Having(set func(*Node)) *Node {
	n := New()
	set(n)
	return n
}

// Negation returns the schema of the values that other refuses.
func Negation(other *Node) *Node { return Having(func(n *Node) { n.Not = other }) }

// A Property is a key and its schema.
type Property struct {
	Name   string
	Pos    diag.Pos // of the key
	Schema *Node
}

// A PatternProperty is the schema of the keys that match a pattern.
type PatternProperty struct {
	Pattern *pattern.Pattern
	Schema  *Node
}

// A Dependency lists the keys that must come with Name.
type Dependency struct {
	Name     string
	Required []string
}

// A Number is exact. Its exponent is small enough for arithmetic to be cheap.
type Number struct {
	Text string
	Rat  *big.Rat
	// FromFormat marks a bound that nobody wrote: a sized format, such as uint8, implies it.
	FromFormat bool
}

// Unbounded is the Max of a Range without one. No call can reach it, so larger counts are lowered to it.
const Unbounded = math.MaxInt32

// A Range bounds a count, both ends included.
type Range struct{ Min, Max int }

// Open reports whether r admits every count.
func (r Range) Open() bool { return r.Min == 0 && r.Max == Unbounded }

// Has reports whether r admits n.
func (r Range) Has(n int) bool { return r.Min <= n && n <= r.Max }

// Intersect returns the counts that both ranges admit.
func (r Range) Intersect(s Range) Range { return Range{max(r.Min, s.Min), min(r.Max, s.Max)} }

// IsTrue reports whether n is as good as the schema true: it asserts nothing, and neither names nor evaluates
// a key or an item. A nil node is.
func (n *Node) IsTrue() bool {
	return !slices.ContainsFunc(Conjuncts(n), (*Node).hasKeywords)
}

// isOnlyRef reports whether n asks nothing but what its one reference does.
func (n *Node) isOnlyRef() bool { return len(n.Refs) == 1 && len(n.AllOf) == 0 && !n.hasKeywords() }

// hasKeywords reports whether n does anything besides its Refs and AllOf.
func (n *Node) hasKeywords() bool {
	return n.Types != AnyType || n.Enum != nil ||
		n.Minimum != nil || n.ExclusiveMinimum != nil || n.Maximum != nil || n.ExclusiveMaximum != nil || n.MultipleOf != nil ||
		!n.Length.Open() || n.Pattern != nil || n.Format != "" ||
		!n.ItemCount.Open() || n.UniqueItems ||
		!n.PropertyCount.Open() || len(n.Required) > 0 || len(n.DependentRequired) > 0 ||
		len(n.below()) > 0 || len(n.sameValue()) > len(n.Refs)+len(n.AllOf)
}
