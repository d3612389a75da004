package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// A closing knows the schemas in which additionalProperties:false says exactly what the tool rules do, wherever
// they are used. The zero value closes none.
type closing struct {
	exact map[*schema.Node]bool
}

func (c closing) closes(n *schema.Node) bool {
	return c.exact[n] && n.Types&schema.Object != 0 && len(n.Properties)+len(n.PatternProperties) > 0
}

// closesRoot is closes for the arguments, which are closed even when they name no property.
func (c closing) closesRoot(n *schema.Node) bool { return c.exact[n] }

// maxPairs bounds the search, which is quadratic at worst. Past it nothing is closed, which refuses no valid call.
const maxPairs = 1 << 20

// A pairing finds the schemas that can apply at one place in a call. The tool rules close a place over all of
// them, while additionalProperties sees only its own schema.
type pairing struct {
	exact        map[*schema.Node]bool
	frozen       map[*schema.Node]bool
	met, touched map[[2]*schema.Node]bool
	work         int
}

func findClosing(root *schema.Node) closing {
	p := pairing{
		exact: map[*schema.Node]bool{}, frozen: map[*schema.Node]bool{},
		met: map[[2]*schema.Node]bool{}, touched: map[[2]*schema.Node]bool{},
	}
	nodes := slices.Collect(schema.Walk(root))
	for _, n := range nodes {
		p.exact[n] = true
	}
	for _, n := range nodes {
		p.touch(n, n)
		p.freeze(schema.Present(n.Not, n.If, n.Contains)...)
		p.meetSiblings(n)
	}
	if p.work > maxPairs {
		return closing{}
	}
	return closing{p.exact}
}

func (p *pairing) exhausted() bool {
	p.work++
	return p.work > maxPairs
}

// freeze leaves nodes and all below them as they are, because closing one would change what matches.
func (p *pairing) freeze(nodes ...*schema.Node) {
	for _, n := range nodes {
		if !p.frozen[n] {
			p.frozen[n], p.exact[n] = true, false
			p.freeze(slices.Collect(n.Children())...)
		}
	}
}

func besideUnions(n *schema.Node) []*schema.Node {
	return slices.Concat(n.Refs, n.AllOf, n.Conditionals())
}

func (p *pairing) meetSiblings(n *schema.Node) {
	p.meetAll(besideUnions(n), n.InPlace())
	p.meetAll(n.AnyOf, n.OneOf)
	p.overlapping(n, n.AnyOf, exclusive, p.meet)
	p.overlapping(n, n.OneOf, exclusive, func(a, b *schema.Node) { p.freeze(a, b) })
}

// overlapping visits the pairs of branches that one object or array may match.
func (p *pairing) overlapping(parent *schema.Node, branches []*schema.Node, apart tagTest, visit func(a, b *schema.Node)) {
	outlines := make([]outline, len(branches))
	for i, branch := range branches {
		outlines[i] = outlineOf(parent, branch)
		if outlines[i].types == schema.NoType {
			continue
		}
		for j, earlier := range outlines[:i] {
			if p.exhausted() {
				return
			}
			if earlier.overlaps(outlines[i], apart) {
				visit(branches[j], branch)
			}
		}
	}
}

func (p *pairing) meetAll(as, bs []*schema.Node) {
	for _, a := range as {
		for _, b := range bs {
			if p.exhausted() {
				return
			}
			p.meet(a, b)
		}
	}
}

// meet records that a and b, each with its subschemas in place, can apply together.
func (p *pairing) meet(a, b *schema.Node) {
	if pair := [2]*schema.Node{a, b}; a != b && !p.met[pair] {
		p.met[pair] = true
		p.touch(a, b)
		p.meetAll(a.InPlace(), []*schema.Node{b})
	}
}

// touch records that the keywords of a itself can apply together with b and its subschemas in place.
func (p *pairing) touch(a, b *schema.Node) {
	pair := [2]*schema.Node{a, b}
	if p.touched[pair] || p.exhausted() {
		return
	}
	p.touched[pair] = true
	p.exact[a] = p.exact[a] && declaresAll(a, b)
	p.exact[b] = p.exact[b] && declaresAll(b, a)
	p.meetBelow(a, b)
	for _, sub := range b.InPlace() {
		p.touch(a, sub)
	}
}

// meetBelow pairs the schemas that a and b give to one member or item.
func (p *pairing) meetBelow(a, b *schema.Node) {
	if a != b || len(a.PatternProperties) > 0 {
		for _, property := range slices.Concat(a.Properties, b.Properties) {
			p.meetAll(schema.Set{a}.MemberOrUnevaluated(property.Name), schema.Set{b}.MemberOrUnevaluated(property.Name))
		}
	}
	p.meetAll(a.OtherMemberSchemas(), b.OtherMemberSchemas())
	for i := range max(len(a.PrefixItems), len(b.PrefixItems)) + 1 {
		p.meetAll(itemSchemas(a, i), itemSchemas(b, i))
	}
}

func itemSchemas(n *schema.Node, i int) []*schema.Node { return schema.PlaceOf(n).Item(i).All() }

// declaresAll reports whether the properties and patterns of n cover each key that other lets into an object.
func declaresAll(n, other *schema.Node) bool {
	undeclared := func(key string) bool { return !n.Declares(key) }
	otherPattern := func(q schema.PatternProperty) bool {
		return !slices.ContainsFunc(n.PatternProperties, func(p schema.PatternProperty) bool { return p.Pattern.Source == q.Pattern.Source })
	}
	return !other.DecidesOtherKeys() &&
		!slices.ContainsFunc(other.Required, undeclared) &&
		(n == other || !slices.ContainsFunc(other.Properties, func(p schema.Property) bool { return undeclared(p.Name) })) &&
		!slices.ContainsFunc(other.PatternProperties, otherPattern)
}
