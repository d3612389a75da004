package lint

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

const maxCombinations = 64 // of the unions at one place

// combinations lists the sets of schemas that can apply together: one for each way to choose branches.
// Past a limit, further unions are taken one at a time, which can only add findings.
func (w *walker) combinations(schemas ...*schema.Node) [][]*schema.Node {
	base := schema.Conjuncts(schemas...)
	if !w.spend(1 + len(base)) {
		return nil
	}
	all := [][]*schema.Node{base}
	for _, union := range unions(base) {
		var options [][]*schema.Node
		for _, branch := range union {
			options = append(options, w.combinations(branch)...)
		}
		if len(all) == 1 || len(all)*len(options) <= maxCombinations {
			all = w.product(all, options)
		} else {
			all = append(all, w.product([][]*schema.Node{base}, options)...)
		}
	}
	return all
}

// unions lists the choices among nodes' subschemas. A nil branch asks nothing.
func unions(nodes []*schema.Node) [][]*schema.Node {
	var found [][]*schema.Node
	for _, n := range nodes {
		found = append(found, n.AnyOf, n.OneOf)
		if n.If != nil {
			found = append(found, []*schema.Node{n.Then, n.Else})
		}
		for _, dependent := range n.DependentSchemas {
			found = append(found, []*schema.Node{nil, dependent.Schema})
		}
	}
	return slices.DeleteFunc(found, func(union []*schema.Node) bool { return len(union) == 0 })
}

func (w *walker) product(left, right [][]*schema.Node) [][]*schema.Node {
	var pairs [][]*schema.Node
	for _, l := range left {
		for _, r := range right {
			if !w.spend(len(l) + len(r)) {
				return nil
			}
			pairs = append(pairs, slices.Concat(l, r))
		}
	}
	return pairs
}
