package shape

import (
	"maps"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
)

// manyCopies is how many Go types of one schema show that it is being multiplied.
const manyCopies = 20

// reportWork refuses a tool that takes more than maxWork, at the schema that took most of it.
func (b *builder) reportWork() {
	copies, most := map[diag.Pos]int{}, b.reached
	for _, t := range b.named {
		copies[t.Pos]++
	}
	for _, pos := range slices.SortedFunc(maps.Keys(copies), diag.Pos.Compare) {
		if copies[pos] > copies[most] {
			most = pos
		}
	}
	switch {
	case copies[most] >= manyCopies:
		b.diags.Errorf(most, "the tool makes too many types: this schema alone needs %d or more, one for each way in which "+
			"allOf, anyOf and oneOf combine it with others; give each union a property of its own, or split the tool", copies[most])
	case len(b.named)*workPerType > maxWork/2:
		b.diags.Errorf(b.reached, "the tool makes too many types: it has %d on reaching this schema; "+
			"share repeated schemas with $ref, or split the tool", len(b.named))
	default:
		b.diags.Errorf(b.reached, "the tool has too many branches: up to this schema, their combinations take more than %d steps; "+
			"write constants as an enum, shorten allOf, anyOf and oneOf, or split the tool", maxWork)
	}
}
