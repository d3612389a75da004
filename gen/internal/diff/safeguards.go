package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// compareSafeguards lists the changes to a tool outside its input schema.
func compareSafeguards(before, after *schema.Tool) []*finding {
	var found []*finding
	note := func(v Verdict, breaks bool, what, was, is string) {
		if was != is {
			message := fmt.Sprintf("%s was %s, is now %s", what, clipped(was), clipped(is))
			found = append(found, toolFinding(after, v, message, what, was, is).breaking(breaks))
		}
	}
	approval, size := Wider, Wider
	if gatesAsMuch(after.Approval, before.Approval) {
		approval = Narrower
	}
	if after.MaxBytes < before.MaxBytes {
		size = Narrower
	}
	note(approval, !gatesAsMuch(before.Approval, after.Approval), "approval", describeApproval(before.Approval), describeApproval(after.Approval))
	note(size, size == Narrower, "the size cap", fmt.Sprint(before.MaxBytes, " bytes"), fmt.Sprint(after.MaxBytes, " bytes"))
	if after.MaxBytes > before.MaxBytes {
		found[len(found)-1].Witness = oversizedWitness(before, after)
	}
	found = append(found, compareAllowances(position{pos: after.Pos}, before.Allow, after.Allow)...)
	return slices.Concat(found, compareAnnotations(before, after), compareWording(before, after))
}

func exemptions(a *schema.Approval) []string {
	return sortedSet(lists.Map(a.Unless, func(m jsonval.Member) string { return quote(m.Key) + " is " + spelling(m.Value) }))
}

func describeApproval(a *schema.Approval) string {
	switch {
	case a == nil:
		return "never needed"
	case len(a.Unless) == 0:
		return "always needed"
	}
	return "needed unless " + strings.Join(exemptions(a), " and ")
}

// gatesAsMuch reports whether a stops every call that b stops.
func gatesAsMuch(a, b *schema.Approval) bool {
	switch {
	case a == nil || b == nil:
		return b == nil
	case len(a.Unless) == 0 || len(b.Unless) == 0:
		return len(a.Unless) == 0
	}
	asked := exemptions(a)
	return lists.All(exemptions(b), func(condition string) bool { return has(asked, condition) })
}

func compareAllowances(here position, was, is map[string]string) []*finding {
	var found []*finding
	for _, rule := range sortedSet(append(sortedKeys(was), sortedKeys(is)...)) {
		name := "the lint rule " + clipped(quote(rule))
		switch {
		case was[rule] == "":
			found = append(found, here.finding(Unproven, name+" is now silenced: "+clipped(quote(is[rule])), "allow", rule))
		case is[rule] == "":
			found = append(found, here.finding(Same, name+" is no longer silenced", "disallow", rule))
		case was[rule] != is[rule]:
			found = append(found, here.finding(Same, "the reason to silence "+name+" changed", "reason", rule, was[rule], is[rule]))
		}
	}
	return found
}
