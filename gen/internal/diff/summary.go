package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A summary describes the scalars of one JSON type at a place. Only messages use it, never a verdict.
type summary struct {
	noun   string   // "" when there are none
	values []string // all of them, when an enum lists them
	// branches has the keywords of each way for a value to pass, where the schema has a choice.
	branches []branch
}

// A branch has the values of the keywords that apply together, or else the values that an enum lists.
type branch struct {
	terms  map[string][]string
	values []string
}

var termOrder = strings.Fields("minimum exclusiveMinimum maximum exclusiveMaximum multipleOf minLength maxLength pattern format")

func (p *prover) summarise(at valueSet, types []valueType) summary {
	var sum summary
	isListed := true
	var present []valueType
	for _, of := range types {
		values, ok := enumValues(of, at.nodes()...)
		values = lists.Filter(values, at.admits)
		if of != wholeFloats {
			sum.values = sortedSet(append(sum.values, lists.Map(values, spelling)...))
		}
		switch {
		case !ok && !p.coversType(noValues, at, of):
			isListed = false
			sum.collect(p, at, of)
		case len(values) == 0:
			continue
		case of != wholeFloats:
			sum.add(branch{values: sortedSet(lists.Map(values, spelling))})
		}
		present = append(present, of)
	}
	switch {
	case len(present) == 0:
	case present[0] == booleans && len(sum.values) == 2:
		sum.noun, sum.branches = "a boolean", nil
	case isListed:
		sum.noun, sum.branches = joined(sum.values), nil
	case slices.Equal(present, []valueType{integers, wholeFloats}) && !p.ofResults:
		sum.noun, sum.values = "an integer, even as 1.0", nil
	case slices.Contains(present, fractions):
		sum.noun, sum.values = "a number", nil
	default:
		sum.noun, sum.values = withArticle(present[0].types().Names()[0]), nil
	}
	return sum
}

func (sum *summary) collect(p *prover, at valueSet, of valueType) {
	variants, _ := p.nonEmptyVariants(at, of)
	for _, v := range variants {
		if values, ok := enumValues(of, v.nodes()...); ok {
			if of != wholeFloats {
				sum.add(branch{values: sortedSet(lists.Map(lists.Filter(values, v.admits), spelling))})
			}
			continue
		}
		terms := map[string][]string{}
		for _, n := range v.nodes() {
			for key, value := range termsOf(n, of) {
				if n.Source != nil && !slices.Contains(terms[key], value) {
					terms[key] = append(terms[key], value)
				}
			}
		}
		sum.add(branch{terms: terms})
	}
}

func (sum *summary) add(b branch) {
	text := b.String()
	if len(sum.branches) <= maxShownItems && !slices.ContainsFunc(sum.branches, func(other branch) bool { return other.String() == text }) {
		sum.branches = append(sum.branches, b)
	}
}

func termsOf(n *schema.Node, of valueType) map[string]string {
	terms := map[string]string{}
	if of != stringValues {
		for i, number := range []*schema.Number{n.Minimum, n.ExclusiveMinimum, n.Maximum, n.ExclusiveMaximum, n.MultipleOf} {
			if number != nil {
				terms[termOrder[i]] = number.Text
			}
		}
		return terms
	}
	if n.Length.Min > 0 {
		terms["minLength"] = fmt.Sprint(n.Length.Min)
	}
	if n.Length.Max < schema.Unbounded {
		terms["maxLength"] = fmt.Sprint(n.Length.Max)
	}
	if n.Pattern != nil {
		terms["pattern"] = quote(n.Pattern.Source)
	}
	if n.Format != "" {
		terms["format"] = n.Format
	}
	return terms
}

func (b branch) String() string {
	if b.terms == nil {
		return joined(b.values)
	}
	var terms []string
	for _, key := range termOrder {
		if values := b.terms[key]; values != nil {
			terms = append(terms, key+" "+joined(values))
		}
	}
	return strings.Join(terms, ", ")
}

func (sum summary) String() string {
	branches := lists.Map(sum.branches, branch.String)
	if len(branches) == 0 || slices.Contains(branches, "") {
		return sum.noun
	}
	if len(branches) > maxShownItems {
		branches[maxShownItems] = "others"
	}
	return fmt.Sprintf("%s (%s)", sum.noun, strings.Join(branches, "; or "))
}

// terms returns the keywords that every value meets, or false when they depend on a choice.
func (sum summary) terms() (map[string][]string, bool) {
	if len(sum.branches) != 1 {
		return nil, len(sum.branches) == 0
	}
	return sum.branches[0].terms, sum.branches[0].terms != nil
}

func describeChange(was, is summary) string {
	var parts []string
	oldTerms, wasPlain := was.terms()
	newTerms, isPlain := is.terms()
	switch {
	case was.noun == "" && is.noun == "":
	case was.noun == "":
		return "now allows " + is.String()
	case is.noun == "":
		return "no longer allows " + was.String()
	case was.values != nil && is.values != nil:
		parts = gainsAndLosses("now allows ", "no longer allows ", was.values, is.values)
	case was.String() == is.String():
	case was.noun != is.noun || !wasPlain || !isPlain:
		return fmt.Sprintf("was %s, is now %s", was, is)
	default:
		for _, key := range termOrder {
			if !slices.Equal(oldTerms[key], newTerms[key]) {
				parts = append(parts, fmt.Sprintf("%s was %s, is now %s", key, joined(oldTerms[key]), joined(newTerms[key])))
			}
		}
	}
	if parts == nil {
		return "the conditions on " + is.String() + " changed, or how a number may be written or held"
	}
	return strings.Join(parts, "; ")
}
