package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// A closing knows the schemas in which additionalProperties:false says exactly what the tool rules do, wherever
// they are used. The zero value closes none.
type closing struct {
	exact    map[*schema.Node]bool
	alone    map[*schema.Node]bool // it can be closed as it stands, with no key added to its properties
	addition map[*schema.Node]bool // it is part of an allOf, or of a schema that names keys, which is the better one to close
}

// maxAddedKeys bounds the keys that are listed again in order to close one object.
const maxAddedKeys = 100

func (c closing) closes(n *schema.Node) bool {
	if !c.exact[n] || n.Types&schema.Object == 0 {
		return false
	}
	if schema.Conjuncts(n).Any(func(part *schema.Node) bool { return c.alone[part] }) {
		return c.alone[n]
	}
	added := len(undeclaredKeys(n))
	return !c.addition[n] && n.Admitted()&schema.Object != 0 && 0 < added && added <= maxAddedKeys
}

// closesRoot is closes for the arguments, which are closed even when they name no property.
func (c closing) closesRoot(n *schema.Node) bool {
	return c.closes(n) || c.exact[n] && len(undeclaredKeys(n)) == 0
}

// undeclaredKeys returns the keys that are known wherever n applies, and that additionalProperties there would not
// see: those of required, $ref and allOf.
func undeclaredKeys(n *schema.Node) []string {
	own := map[string]bool{}
	for _, p := range n.Properties {
		own[p.Name] = true
	}
	return slices.DeleteFunc(schema.Conjuncts(n).Keys(), func(key string) bool { return own[key] || n.Declares(key) })
}

// withKnownKeys returns a copy of n that lists those keys under properties, each with the empty schema.
func withKnownKeys(n *schema.Node) *schema.Node {
	listing := *n
	for _, key := range undeclaredKeys(n) {
		listing.Properties = append(slices.Clip(listing.Properties), schema.Property{Name: key, Schema: schema.New()})
	}
	return &listing
}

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
	addition := map[*schema.Node]bool{}
	for _, n := range nodes {
		for _, sub := range n.InPlace() {
			addition[sub] = addition[sub] || !slices.Contains(n.Refs, sub) && (n.NamesKeys() || slices.Contains(n.AllOf, sub))
		}
		p.touch(n, n)
		p.freeze(schema.Present(n.Not, n.If, n.Contains)...)
		p.meetSiblings(n)
	}
	if p.work > maxPairs {
		return closing{}
	}
	alone := map[*schema.Node]bool{}
	for _, n := range nodes {
		alone[n] = p.exact[n] && len(n.Properties)+len(n.PatternProperties) > 0 && len(undeclaredKeys(n)) == 0
	}
	return closing{p.exact, alone, addition}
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
	p.exact[a] = p.exact[a] && p.knowsAll(a, b)
	p.exact[b] = p.exact[b] && p.knowsAll(b, a)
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

// knowsAll reports whether n, with its references and allOf, knows each key that other lets into an object.
func (p *pairing) knowsAll(n, other *schema.Node) bool {
	otherPattern := func(q schema.PatternProperty) bool {
		return !slices.ContainsFunc(n.PatternProperties, func(own schema.PatternProperty) bool { return own.Pattern.Source == q.Pattern.Source })
	}
	if other.DecidesOtherKeys() || slices.ContainsFunc(other.PatternProperties, otherPattern) {
		return false
	}
	if n == other || !other.NamesKeys() {
		return true
	}
	parts := schema.Conjuncts(n)
	p.work += len(parts)
	unknown := func(key string) bool { return !parts.Any(func(part *schema.Node) bool { return part.Knows(key) }) }
	return slices.Contains(parts, other) || !slices.ContainsFunc(schema.Set{other}.Keys(), unknown)
}
