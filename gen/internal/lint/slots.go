package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// inside returns the argument for an item or a map's value, which takes the name and description of its container.
func (a *argument) inside(suffix string, step sample.Step) argument {
	return argument{
		tool: a.tool, pruner: a.pruner, types: schema.AnyType, steps: append(slices.Clip(a.steps), step), variants: a.variants,
		label: a.label + suffix, name: a.name, about: a.description(),
		allowed: a.allowed, allowances: a.allowances, pointer: a.pointer, pos: a.pos,
	}
}

// members returns the slots of an object that some schema speaks of.
func (a *argument) members() (slots []slot) {
	if !a.isFree(schema.Object) {
		return nil
	}
	place, required := a.place(), map[string]bool{}
	for _, name := range a.nodes.Required() {
		required[name] = true
	}
	for _, name := range place.All().Keys() {
		member := a.member(place, name)
		member.optional = !required[name]
		slots = append(slots, member)
	}
	slots = append(slots, a.patternMembers()...)
	if !allTrue(a.otherMembers()) {
		slots = append(slots, a.otherMember(a.otherMembers()))
	}
	if keys := a.keys(); keys.schemas != nil {
		slots = append(slots, keys)
	}
	return slots
}

func (a *argument) member(place schema.Place, name string) slot {
	member := a.inside("."+name, sample.Step{Key: name})
	if len(a.steps) == 0 {
		member.label = name
	}
	member.name, member.about = name, ""
	member.keysOnly = place.Maybe.Member(name)
	return slot{member, a.nodes.Member(name)}
}

// patternMembers includes the patterns under an if, which make keys known and ask nothing of their values.
func (a *argument) patternMembers() (slots []slot) {
	for _, p := range a.nodes.PatternProperties() {
		slots = append(slots, a.otherMember([]*schema.Node{p.Schema}, p.Pattern))
	}
	for _, p := range a.place().Maybe.PatternProperties() {
		slots = append(slots, a.otherMember(a.otherMembers(), p.Pattern))
	}
	return slots
}

// otherMember returns the slot of a key that is not named, and that matches the patterns.
func (a *argument) otherMember(schemas []*schema.Node, patterns ...*pattern.Pattern) slot {
	place, keys := a.place(), a.keys()
	keys.nodes = schema.Conjuncts(keys.schemas...)
	member := a.inside(".*", sample.Step{Key: keys.someString(place.All().Keys(), patterns)})
	member.keysOnly = place.Maybe.Collect((*schema.Node).OtherMemberSchemas)
	return slot{member, schemas}
}

func (a *argument) keys() slot {
	keys := a.inside(" keys", sample.Step{})
	keys.label = strings.TrimSpace(keys.label)
	keys.isKey, keys.types, keys.name, keys.about = true, schema.String, "", ""
	keys.values = a.otherMembers()
	return slot{keys, a.nodes.PropertyNames()}
}

// someString returns a string that the argument is likely to admit, that is not taken, and that matches these patterns too.
func (a *argument) someString(taken []string, also []*pattern.Pattern) string {
	if values, _ := a.nodes.Enum(); len(values) > 0 {
		return values[0].Text
	}
	q := a.strings().Matching(also...)
	q.MinLen = max(q.MinLen, 1)
	for {
		s, answer := q.Find()
		if answer != pattern.Found || !slices.Contains(taken, s) {
			return s
		}
		q = q.Avoiding(pattern.MustCompile(`^` + regexp.QuoteMeta(s) + `$`))
	}
}

// items returns the slots of an array, when it says that it is one or some schema speaks of its items.
func (a *argument) items() []slot {
	return slices.DeleteFunc(a.allItems(), func(item slot) bool {
		return len(item.schemas)+len(item.keysOnly) == 0 && !a.isTyped(schema.Array)
	})
}

func (a *argument) allItems() (slots []slot) {
	if !a.isFree(schema.Array) {
		return nil
	}
	place, most := a.place(), a.nodes.Bounds().ItemCount.Max
	prefix := place.All().TupleLength()
	for i := 0; i <= prefix && i < most; i++ {
		suffix := "[]"
		if i < prefix {
			suffix = fmt.Sprintf("[%d]", i)
		}
		item := a.inside(suffix, sample.Step{IsItem: true, Index: i})
		item.keysOnly = schema.Place{Maybe: place.Maybe}.Item(i).Maybe
		// An item that matches contains is evaluated, so it escapes unevaluatedItems.
		if i >= a.nodes.TupleLength() {
			for _, some := range a.nodes.Keyword(func(n *schema.Node) *schema.Node { return n.Contains }) {
				slots = append(slots, slot{item, append(a.nodes.Item(i), some)})
			}
		}
		slots = append(slots, slot{item, a.nodes.ItemOrUnevaluated(i)})
	}
	return slots
}
