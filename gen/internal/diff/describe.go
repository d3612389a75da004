package diff

import (
	"fmt"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// What a message shows of a long list or value. Ids depend on the whole.
const (
	maxShownItems = 12
	maxShownRunes = 200
)

func quote(s string) string { return jsonval.NewString(s).String() }

// spelling writes equal values alike, as Canonical does, but with numbers as people write them.
func spelling(v *jsonval.Value) string {
	switch exact, ok := v.Rat(); {
	case ok:
		return fractions.spell(exact).Text
	case v.Kind == jsonval.Array:
		return "[" + strings.Join(lists.Map(v.Items, spelling), ",") + "]"
	case v.Kind == jsonval.Object:
		return "{" + strings.Join(sortedSet(lists.Map(v.Members, func(m jsonval.Member) string { return quote(m.Key) + ":" + spelling(m.Value) })), ",") + "}"
	}
	return v.Canonical()
}

// spellings returns that of v, or none when v is nil.
func spellings(v *jsonval.Value) []string {
	if v == nil {
		return nil
	}
	return []string{spelling(v)}
}

func clipped(text string) string {
	if runes := []rune(text); len(runes) > maxShownRunes {
		return string(runes[:maxShownRunes]) + "..."
	}
	return text
}

func joined(items []string) string {
	if len(items) == 0 {
		return "none"
	}
	text := strings.Join(lists.Map(items[:min(len(items), maxShownItems)], clipped), ", ")
	if len(items) > maxShownItems {
		text += fmt.Sprintf(" and %d more", len(items)-maxShownItems)
	}
	return text
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

// gainsAndLosses words the difference between two sets.
func gainsAndLosses(gains, loses string, was, is []string) []string {
	var parts []string
	if gained := lists.Filter(is, func(item string) bool { return !has(was, item) }); len(gained) > 0 {
		parts = append(parts, gains+joined(gained))
	}
	if lost := lists.Filter(was, func(item string) bool { return !has(is, item) }); len(lost) > 0 {
		parts = append(parts, loses+joined(lost))
	}
	return parts
}

func (c constraint) describe(was, is []string) string {
	parts := gainsAndLosses(c.name+" gains ", c.name+" loses ", was, is)
	switch {
	case c.isOpaque || parts == nil:
		return c.name + " changed"
	case c.isSingle:
		return fmt.Sprintf("%s was %s, is now %s", c.name, joined(was), joined(is))
	}
	return strings.Join(parts, "; ")
}

func (p *prover) describeValues(at valueSet) string {
	if lists.All(at.nodes(), (*schema.Node).IsTrue) {
		return "any value"
	}
	var parts []string
	for _, types := range scalarTypes {
		if sum := p.summarise(at, types); sum.noun != "" {
			parts = append(parts, sum.String())
		}
	}
	for _, of := range []valueType{arrays, objects} {
		if !p.coversType(noValues, at, of) {
			parts = append(parts, withArticle(of.types().Names()[0]))
		}
	}
	return strings.Join(parts, " or ")
}

func describeVariant(v *variant) string {
	if v.valueType == arrays {
		return "an array" + v.qualifier()
	}
	for _, key := range v.required() {
		if values, ok := v.tag(key); ok && len(values) == 1 {
			return fmt.Sprintf("an object whose %s is %s", clipped(quote(key)), joined(values))
		}
	}
	if names := sortedSet(v.allNodes().Keys()); len(names) > 0 {
		return "an object with " + joined(lists.Map(names, quote))
	}
	return "an object" + v.qualifier()
}

// qualifier tells a branch of a union from the only schema of its type.
func (v *variant) qualifier() string {
	if branch := v.branch(); branch != nil && len(v.taken) > 0 {
		return " as at " + clipped(quote(branch.Pointer))
	}
	return ""
}
