package outline

import (
	"cmp"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// addValues adds type, enum and otherTypes.
func (o *object) addValues(p *place) {
	admitted, types := p.Sure.Admitted(), schema.NoType
	for _, n := range p.All() {
		if n.Types != schema.AnyType {
			types |= n.Types & admitted
		}
	}
	admits := oracle.Admitter(p.Sure, oracle.Standard)
	values := slices.DeleteFunc(listedValues(p.All()), func(v *jsonval.Value) bool { return !admits(v) })
	if len(values) > 0 && types == schema.NoType && !listsAll(p.Sure) {
		types = admitted & p.branchTypes
	}
	if types&schema.Fraction != 0 { // Names has no word for fractions alone
		types |= schema.Integer
	}
	o.strings("type", types.Names())
	o.list("enum", values)
	if len(values) > 0 {
		others := schema.NoType
		for _, union := range p.Sure.Unions() {
			others |= unlistedTypes(union.Branches())
		}
		o.strings("otherTypes", (others & admitted).Names())
	}
}

// branchTypes returns the types that the branches admit at a place that only branches describe, and else all types.
func branchTypes(entry schema.Place) schema.Types {
	if len(entry.Sure) > 0 {
		return schema.AnyType
	}
	types := schema.NoType
	for _, n := range entry.Maybe {
		types |= n.Admitted()
	}
	return cmp.Or(types, schema.AnyType)
}

// listedValues returns the values of every enum and const, once each.
func listedValues(nodes schema.Set) (values []*jsonval.Value) {
	seen := map[string]bool{}
	for _, n := range nodes {
		for _, v := range n.Enum {
			if text := v.Canonical(); !seen[text] {
				seen[text], values = true, append(values, v)
			}
		}
	}
	return values
}

// listsAll reports whether each value that meets all of nodes is listed in one of them or in a branch.
func listsAll(nodes schema.Set) bool {
	_, listed := nodes.Enum()
	return listed || slices.ContainsFunc(nodes.Unions(), func(union schema.Choice) bool {
		return !slices.ContainsFunc(union.Branches(), func(branch *schema.Node) bool { return !listsAll(schema.Conjuncts(branch)) })
	})
}

// unlistedTypes returns the types that are named by the branches that list no values.
func unlistedTypes(branches []*schema.Node) (types schema.Types) {
	for _, branch := range branches {
		parts := schema.Conjuncts(branch)
		_, listed := parts.Enum()
		switch unions := parts.Unions(); {
		case listed:
		case len(unions) > 0:
			types |= unlistedTypes(unions[0].Branches()) & parts.Types()
		case parts.Types() != schema.AnyType:
			types |= parts.Types()
		}
	}
	return types
}
