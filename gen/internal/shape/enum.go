package shape

import (
	"cmp"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// listed returns a list that holds every value of v, if an enum or a union of enums gives one.
func (b *builder) listed(v *view) (constants []*Constant, finite bool) {
	if values, listed := v.nodes.Enum(); listed {
		for _, value := range values {
			constants = append(constants, &Constant{Value: value, Target: targetOf(v.nodes, value)})
		}
		return constants, true
	}
	for _, u := range v.unions {
		constants, finite = nil, true
		for _, branch := range u.branches {
			own, ok := b.listed(b.narrow(schema.PlaceOf(branch), v.types))
			if len(own) == 1 {
				own[0].Doc = cmp.Or(own[0].Doc, branch.Description)
				own[0].Deprecated = own[0].Deprecated || schema.Conjuncts(branch).IsDeprecated()
			}
			constants, finite = append(constants, own...), finite && ok
			b.work += len(own)
		}
		if finite {
			return constants, true
		}
	}
	return nil, false
}

func targetOf(nodes []*schema.Node, value *jsonval.Value) *string {
	for _, n := range nodes {
		if target, ok := n.Targets[value.Text]; ok {
			return &target
		}
	}
	return nil
}

// constants returns the values of v, if they are listed. Each value already meets every other keyword, so the
// decoder checks only membership.
func (b *builder) constants(v *view) (constants []*Constant, finite bool) {
	constants, finite = b.listed(v)
	for _, u := range v.unions {
		b.work += len(constants) * len(u.branches) / comparisonsPerUnit
	}
	if b.work > maxWork {
		return nil, false
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(constants, func(c *Constant) bool {
		if n, ok := asInt(c.Value); ok {
			c.Value = jsonval.NewInt(n)
		}
		text := c.Value.Canonical()
		repeated := seen[text]
		seen[text] = true
		return repeated || schema.TypeOf(c.Value)&v.types == 0 || !oracle.Admits(v.Sure, c.Value, oracle.Standard)
	}), finite
}

// isEmpty reports that v plainly admits no value.
func (b *builder) isEmpty(v *view) bool {
	constants, finite := b.constants(v)
	return finite && len(constants) == 0
}

// enum returns the named type of v's strings or numbers, or nil when they are not listed or Go cannot hold them.
func (b *builder) enum(v *view) *Type {
	constants, finite := b.constants(v)
	if !finite || v.types == schema.Boolean {
		return nil
	}
	declared := v.nodes.Types()
	base := &Type{Kind: String}
	if v.types != schema.String {
		if base = b.numberBase(v, constants, declared); base == nil {
			return nil
		}
	}
	return b.declare(b.key(v), Enum, v, func(t *Type) {
		t.Elem, t.Constants, t.Declared = base, constants, declared
		t.IsConst = len(constants) == 1 && v.nodes.Any(func(n *schema.Node) bool { return n.IsConst })
	})
}

func (b *builder) numberBase(v *view, constants []*Constant, declared schema.Types) *Type {
	ints, floats, anySpelling := 0, 0, 0
	for _, c := range constants {
		_, isInt := asInt(c.Value)
		if isInt {
			ints++
		}
		if _, exact := asFloat(c.Value); exact {
			floats++
		}
		if !isInt && !c.Value.IsWhole() || oracle.Admits(v.Sure, withFraction(c.Value), b.rules) {
			anySpelling++
		}
	}
	all, wantsFloat := len(constants), declared != schema.AnyType && declared&schema.Fraction != 0
	switch {
	case floats == all && anySpelling == all && (wantsFloat || ints < all):
		return &Type{Kind: Float}
	case ints == all && (anySpelling == 0 || anySpelling == all):
		return &Type{Kind: Int, Rules: Rules{AnySpelling: anySpelling == all}}
	}
	return nil
}

// withFraction respells a number so that it is no integer literal.
func withFraction(v *jsonval.Value) *jsonval.Value {
	if v.IsIntegerLiteral() {
		return jsonval.NewNumber(v.Text + ".0")
	}
	return v
}
