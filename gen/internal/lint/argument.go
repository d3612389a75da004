package lint

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An argument is a place in a call, at any depth, under one choice of a branch in each union.
// Rules see each choice, so a finding is cleared only when every branch clears it.
type argument struct {
	tool  *schema.Tool
	nodes []*schema.Node // all that apply together
	types schema.Types   // that they leave

	label    string // as in steps[].path; empty for the root
	name     string // of the property; items and map values have that of their container
	about    string // the container's description, for items and map values
	optional bool
	allowed  ruleSet
	pointer  string
	pos      diag.Pos

	language *language // what its strings are written in, if anything
}

func (a *argument) subject() string {
	if a.label == "" {
		return "the call"
	}
	return fmt.Sprintf("%.120q", a.label)
}

// free reports whether the model can choose any value of one of these types.
func (a *argument) free(types schema.Types) bool {
	return a.types&types != 0 && !a.has(func(n *schema.Node) bool { return n.Enum != nil })
}

// typed is free for an argument that says what it is. One that does not gets a single warning for that.
func (a *argument) typed(types schema.Types) bool { return a.types != schema.AnyType && a.free(types) }

func (a *argument) has(test func(*schema.Node) bool) bool { return slices.ContainsFunc(a.nodes, test) }

// description returns the nearest one.
func (a *argument) description() string {
	for _, n := range a.nodes {
		if n.Description != "" {
			return n.Description
		}
	}
	return a.about
}

// formats over-approximates the asserted formats that leave no room for some language.
var formats = map[string]*pattern.Pattern{
	"date":      pattern.MustCompile(`^\d{4}-\d\d-\d\d$`),
	"date-time": pattern.MustCompile(`^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$`),
	"time":      pattern.MustCompile(`^\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$`),
	"duration":  pattern.MustCompile(`^[Pp][0-9A-Za-z]+$`),
	"uuid":      pattern.MustCompile(`^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$`),
	"hostname":  pattern.MustCompile(`^[0-9A-Za-z][0-9A-Za-z-]*(\.[0-9A-Za-z-]+)*\.?$`),
	"ipv4":      pattern.MustCompile(`^\d{1,3}(\.\d{1,3}){3}$`),
	"ipv6":      pattern.MustCompile(`^[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*$`),
}

// strings describes all the strings that the argument admits, and perhaps more.
func (a *argument) strings() pattern.Query {
	q := pattern.Query{MaxLen: pattern.Unbounded}
	for _, n := range a.nodes {
		q.MinLen, q.MaxLen = max(q.MinLen, n.Length.Min), min(q.MaxLen, n.Length.Max)
		if n.Pattern != nil {
			q.Match = append(q.Match, n.Pattern)
		}
		if format := formats[n.Format]; format != nil {
			q.Match = append(q.Match, format)
		}
		if n.Not != nil {
			q.Avoid = append(q.Avoid, sufficientPatterns(n.Not)...)
		}
	}
	return q
}

// sufficientPatterns returns patterns of which any one makes a string valid under n.
func sufficientPatterns(n *schema.Node) []*pattern.Pattern {
	rest := *n
	rest.Types, rest.Pattern, rest.AnyOf, rest.Refs = schema.AnyType, nil, nil, nil
	if n.Types&schema.String == 0 || !rest.IsTrue() {
		return nil
	}
	switch {
	case n.Pattern != nil && len(n.AnyOf)+len(n.Refs) == 0:
		return []*pattern.Pattern{n.Pattern}
	case n.Pattern != nil || len(n.Refs) > 1 || len(n.Refs) == 1 && len(n.AnyOf) > 0:
		return nil
	}
	var patterns []*pattern.Pattern
	for _, branch := range slices.Concat(n.AnyOf, n.Refs) {
		patterns = append(patterns, sufficientPatterns(branch)...)
	}
	return patterns
}
