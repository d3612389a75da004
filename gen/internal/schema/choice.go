package schema

import "slices"

// A Choice is a keyword that applies different subschemas to different values. Choices can be compared with ==.
type Choice struct {
	Owner *Node
	Kind  ChoiceKind
	index int // into DependentSchemas
}

// A ChoiceKind is the keyword of a Choice.
type ChoiceKind string

// The keywords that choose.
const (
	AnyOf           ChoiceKind = "anyOf"
	OneOf           ChoiceKind = "oneOf"
	If              ChoiceKind = "if"
	DependentSchema ChoiceKind = "dependentSchemas"
)

// Branches returns schemas of which a valid value meets at least one. A nil branch asks nothing. An if has then and
// else; a dependent schema has nil, for an object without its key, and itself.
func (c Choice) Branches() []*Node {
	switch c.Kind {
	case AnyOf:
		return c.Owner.AnyOf
	case OneOf:
		return c.Owner.OneOf
	case If:
		return []*Node{c.Owner.Then, c.Owner.Else}
	}
	return []*Node{nil, c.Dependent().Schema}
}

// BranchesFor returns the branches that may admit a value of these types.
func (c Choice) BranchesFor(types Types) []*Node {
	return slices.DeleteFunc(slices.Clone(c.Branches()), func(n *Node) bool { return n.Admitted()&types == 0 })
}

// Dependent returns the key and the schema of a DependentSchema.
func (c Choice) Dependent() Property { return c.Owner.DependentSchemas[c.index] }

// Choices returns the choices that the schemas leave to a value.
func (s Set) Choices() []Choice {
	var all []Choice
	for _, n := range s {
		if len(n.AnyOf) > 0 {
			all = append(all, Choice{Owner: n, Kind: AnyOf})
		}
		if len(n.OneOf) > 0 {
			all = append(all, Choice{Owner: n, Kind: OneOf})
		}
		if n.If != nil {
			all = append(all, Choice{Owner: n, Kind: If})
		}
		for i := range n.DependentSchemas {
			all = append(all, Choice{n, DependentSchema, i})
		}
	}
	return all
}

// Unions returns each anyOf and oneOf of the schemas that is not settled: whose branch the caller has not picked yet.
func (s Set) Unions(settled ...Choice) []Choice {
	return slices.DeleteFunc(s.Choices(), func(c Choice) bool {
		return c.Kind != AnyOf && c.Kind != OneOf || slices.Contains(settled, c)
	})
}

// WithoutUnions returns a copy of n without those of its anyOf and oneOf that are among the settled ones.
func (n *Node) WithoutUnions(settled []Choice) *Node {
	rest := *n
	if slices.Contains(settled, Choice{Owner: n, Kind: AnyOf}) {
		rest.AnyOf = nil
	}
	if slices.Contains(settled, Choice{Owner: n, Kind: OneOf}) {
		rest.OneOf = nil
	}
	return &rest
}

// maxCombinations bounds the product of the choices at one place.
const maxCombinations = 64

// Combinations returns sets of schemas, one for each way to pick a branch in every choice of nodes. A valid value
// meets all of at least one set. Past a limit, further choices are taken one at a time, so the sets admit more.
//
// It reports its work to spend, in schemas looked at. Once spend returns false, the result is incomplete.
func Combinations(spend func(work int) bool, nodes ...*Node) []Set {
	base := Conjuncts(nodes...)
	if !spend(1 + len(base)) {
		return nil
	}
	all := []Set{base}
	for _, choice := range base.Choices() {
		var options []Set
		for _, branch := range choice.Branches() {
			options = append(options, Combinations(spend, branch)...)
		}
		if len(all) == 1 || len(all)*len(options) <= maxCombinations {
			all = product(spend, all, options)
		} else {
			all = append(all, product(spend, []Set{base}, options)...)
		}
	}
	return all
}

func product(spend func(int) bool, left, right []Set) []Set {
	var pairs []Set
	for _, l := range left {
		for _, r := range right {
			if !spend(len(l) + len(r)) {
				return nil
			}
			pairs = append(pairs, slices.Concat(l, r))
		}
	}
	return pairs
}
