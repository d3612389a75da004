package lint

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// formats over-approximates the asserted formats that leave no room for some language.
var formats = map[string]*pattern.Pattern{
	"date":          pattern.MustCompile(`^\d{4}-\d\d-\d\d$`),
	"date-time":     pattern.MustCompile(`^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$`),
	"time":          pattern.MustCompile(`^\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$`),
	"duration":      pattern.MustCompile(`^[Pp][0-9A-Za-z]+$`),
	"uuid":          pattern.MustCompile(`^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$`),
	"hostname":      pattern.MustCompile(`^[0-9A-Za-z][0-9A-Za-z-]*(\.[0-9A-Za-z-]+)*\.?$`),
	"uri":           pattern.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:[!#-;=?-\[\]_a-z~]*$`),
	"uri-reference": pattern.MustCompile(`^[!#-;=?-\[\]_a-z~]*$`),
	"email":         pattern.MustCompile(`^[^]+@[^.-][^]*$`),
	"json-pointer":  pattern.MustCompile(`^(/|$)`),
	"ipv4":          pattern.MustCompile(`^\d{1,3}(\.\d{1,3}){3}$`),
	"ipv6":          pattern.MustCompile(`^[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*$`),
}

// strings describes all the strings that the argument admits, and perhaps more.
func (a *argument) strings() pattern.Query {
	q := a.nodes.Bounds().Strings()
	for _, n := range a.nodes {
		if format := formats[n.Format]; format != nil {
			q = q.Matching(format)
		}
		if n.Not != nil {
			q = q.Avoiding(sufficientPatterns(n.Not, map[*schema.Node]bool{})...)
		}
	}
	return q
}

// sufficientPatterns returns patterns of which any one makes a string valid under n.
func sufficientPatterns(n *schema.Node, seen map[*schema.Node]bool) []*pattern.Pattern {
	rest := *n
	rest.Types, rest.Pattern, rest.AnyOf, rest.Refs = schema.AnyType, nil, nil, nil
	if seen[n] || n.Types&schema.String == 0 || !rest.IsTrue() {
		return nil
	}
	seen[n] = true
	switch {
	case n.Pattern != nil && len(n.AnyOf)+len(n.Refs) == 0:
		return []*pattern.Pattern{n.Pattern}
	case n.Pattern != nil || len(n.Refs) > 1 || len(n.Refs) == 1 && len(n.AnyOf) > 0:
		return nil
	}
	var patterns []*pattern.Pattern
	for _, branch := range slices.Concat(n.AnyOf, n.Refs) {
		patterns = append(patterns, sufficientPatterns(branch, seen)...)
	}
	return patterns
}

func (a *argument) hasPattern() bool {
	return len(a.strings().Avoid) > 0 || a.nodes.Any(func(n *schema.Node) bool { return n.Pattern != nil })
}
