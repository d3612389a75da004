package schema

import "github.com/airgen/airgen/gen/internal/diag"

// What one schema may cost, together with the files that it refers to.
const (
	maxSubschemas    = 50_000 // in all
	maxProperties    = 10_000 // of one subschema
	maxNesting       = 128    // subschemas inside one another, and references or applicators in a row on one value
	maxPointerBytes  = 4096   // the JSON Pointer of a subschema
	maxExpansion     = 20_000 // subschemas that apply to one value, counting each way to reach them
	maxDynamicCopies = 5_000  // nodes copied to resolve dynamic references
)

// giveUp reports a limit once and stops the work.
func (c *compiler) giveUp(pos diag.Pos, format string, args ...any) {
	if !c.gaveUp {
		c.diags.Errorf(pos, format, args...)
	}
	c.gaveUp = true
}

// withinLimits counts a new subschema.
func (c *compiler) withinLimits(sub *subschema) bool {
	c.subschemas++
	switch properties := sub.value.Get("properties"); {
	case c.subschemas > maxSubschemas:
		c.giveUp(sub.value.Pos, "the schema has more than %d subschemas; share repeated ones with $ref, or split the tool", maxSubschemas)
	case properties != nil && len(properties.Members) > maxProperties:
		c.giveUp(sub.value.Pos, "the schema has more than %d properties; use additionalProperties, or split the tool", maxProperties)
	case sub.depth > maxNesting:
		c.giveUp(sub.value.Pos, "subschemas are nested more than %d levels deep; flatten the schema", maxNesting)
	case len(sub.pointer) > maxPointerBytes:
		c.giveUp(sub.value.Pos, "the path to this subschema is longer than %d bytes; shorten its keys", maxPointerBytes)
	}
	return !c.gaveUp
}

// An expansion is the size of the tree of the schemas that apply to one value.
type expansion struct{ depth, nodes int }

// checkExpansions refuses the loops, chains and products that stay on one value, so that later stages need not
// guard against them.
func (c *compiler) checkExpansions(nodes []*Node) {
	known := map[*Node]expansion{} // zero while a node is being measured
	var measure func(n *Node) expansion
	measure = func(n *Node) expansion {
		if size, seen := known[n]; seen {
			if size.nodes == 0 {
				c.diags.Errorf(n.Pos, "$ref leads back to this schema without entering a property or an item, so no check would end; break the loop")
			}
			return size
		}
		known[n] = expansion{}
		size := expansion{depth: 1, nodes: 1}
		for _, child := range n.sameValue() {
			inner := measure(child)
			size = expansion{max(size.depth, inner.depth+1), min(size.nodes+inner.nodes, maxExpansion+1)}
		}
		if size.depth > maxNesting {
			c.giveUp(n.Pos, "more than %d levels of $ref, allOf, anyOf and the like apply to one value; flatten the schema", maxNesting)
		} else if size.nodes > maxExpansion {
			c.giveUp(n.Pos, "$ref, allOf, anyOf and the like apply more than %d subschemas to one value; simplify the schema", maxExpansion)
		}
		known[n] = size
		return size
	}
	for _, n := range nodes {
		measure(n)
	}
}
