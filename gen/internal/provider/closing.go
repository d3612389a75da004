package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// The tool rules refuse a key that none of the schemas at a place names. To show that to a model, a schema gets
// additionalProperties:false. But that keyword sees only its own schema's properties, so it is added only where no
// other schema that can apply to the same object names a further key.

// A closing says which schemas get additionalProperties:false. The zero value closes none.
type closing struct {
	mayClose        map[*schema.Node]bool // closing it refuses no valid call
	closesAsWritten map[*schema.Node]bool // it can be closed as it stands, with no key added to its properties
	isFragment      map[*schema.Node]bool // it is part of an allOf, or of a schema that names keys, which is the better one to close
}

// maxAddedKeys bounds the keys that are listed again in order to close one object.
const maxAddedKeys = 100

func (c closing) closes(n *schema.Node) bool {
	if !c.mayClose[n] || n.Types&schema.Object == 0 {
		return false
	}
	if schema.Conjuncts(n).Any(func(part *schema.Node) bool { return c.closesAsWritten[part] }) {
		return c.closesAsWritten[n]
	}
	added := len(undeclaredKeys(n))
	return !c.isFragment[n] && n.Admitted()&schema.Object != 0 && 0 < added && added <= maxAddedKeys
}

// closesRoot is closes for the arguments, which are closed even when they name no property.
func (c closing) closesRoot(n *schema.Node) bool {
	return c.closes(n) || c.mayClose[n] && len(undeclaredKeys(n)) == 0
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

// A pairing finds the pairs of schemas that can apply to the same value, and rules out closing those that disagree.
type pairing struct {
	mayClose               map[*schema.Node]bool
	keptOpen               map[*schema.Node]bool
	paired, pairedKeywords map[[2]*schema.Node]bool
	work                   int
}

func findClosing(root *schema.Node) closing {
	p := pairing{
		mayClose: map[*schema.Node]bool{}, keptOpen: map[*schema.Node]bool{},
		paired: map[[2]*schema.Node]bool{}, pairedKeywords: map[[2]*schema.Node]bool{},
	}
	nodes := slices.Collect(schema.Walk(root))
	for _, n := range nodes {
		p.mayClose[n] = true
	}
	isFragment := map[*schema.Node]bool{}
	for _, n := range nodes {
		for _, sub := range n.InPlace() {
			isFragment[sub] = isFragment[sub] || !slices.Contains(n.Refs, sub) && (n.NamesKeys() || slices.Contains(n.AllOf, sub))
		}
		p.pairKeywords(n, n)
		p.keepOpen(schema.Present(n.Not, n.If, n.Contains)...)
		p.pairSiblings(n)
	}
	if p.work > maxPairs {
		return closing{}
	}
	closesAsWritten := map[*schema.Node]bool{}
	for _, n := range nodes {
		closesAsWritten[n] = p.mayClose[n] && len(n.Properties)+len(n.PatternProperties) > 0 && len(undeclaredKeys(n)) == 0
	}
	return closing{p.mayClose, closesAsWritten, isFragment}
}

func (p *pairing) exhausted() bool {
	p.work++
	return p.work > maxPairs
}

// keepOpen leaves nodes and all below them as they are, because closing one would change what matches.
func (p *pairing) keepOpen(nodes ...*schema.Node) {
	for _, n := range nodes {
		if !p.keptOpen[n] {
			p.keptOpen[n], p.mayClose[n] = true, false
			p.keepOpen(slices.Collect(n.Children())...)
		}
	}
}

func besideUnions(n *schema.Node) []*schema.Node {
	return slices.Concat(n.Refs, n.AllOf, n.Conditionals())
}

func (p *pairing) pairSiblings(n *schema.Node) {
	p.pairAll(besideUnions(n), n.InPlace())
	p.pairAll(n.AnyOf, n.OneOf)
	p.overlapping(n, n.AnyOf, exclusive, p.pair)
	p.overlapping(n, n.OneOf, exclusive, func(a, b *schema.Node) { p.keepOpen(a, b) })
}

// overlapping visits the pairs of branches that one object or array may match.
func (p *pairing) overlapping(parent *schema.Node, branches []*schema.Node, apart tagTest, visit func(a, b *schema.Node)) {
	summaries := make([]branchSummary, len(branches))
	for i, branch := range branches {
		summaries[i] = summaryOf(parent, branch)
		if summaries[i].types == schema.NoType {
			continue
		}
		for j, earlier := range summaries[:i] {
			if p.exhausted() {
				return
			}
			if earlier.overlaps(summaries[i], apart) {
				visit(branches[j], branch)
			}
		}
	}
}

func (p *pairing) pairAll(as, bs []*schema.Node) {
	for _, a := range as {
		for _, b := range bs {
			if p.exhausted() {
				return
			}
			p.pair(a, b)
		}
	}
}

// pair records that a and b, each with its subschemas in place, can apply together.
func (p *pairing) pair(a, b *schema.Node) {
	if pair := [2]*schema.Node{a, b}; a != b && !p.paired[pair] {
		p.paired[pair] = true
		p.pairKeywords(a, b)
		p.pairAll(a.InPlace(), []*schema.Node{b})
	}
}

// pairKeywords records that the keywords of a itself can apply together with b and its subschemas in place.
func (p *pairing) pairKeywords(a, b *schema.Node) {
	pair := [2]*schema.Node{a, b}
	if p.pairedKeywords[pair] || p.exhausted() {
		return
	}
	p.pairedKeywords[pair] = true
	p.mayClose[a] = p.mayClose[a] && p.knowsAll(a, b)
	p.mayClose[b] = p.mayClose[b] && p.knowsAll(b, a)
	p.pairChildren(a, b)
	for _, sub := range b.InPlace() {
		p.pairKeywords(a, sub)
	}
}

// pairChildren pairs the schemas that a and b give to one member or item.
func (p *pairing) pairChildren(a, b *schema.Node) {
	if a != b || len(a.PatternProperties) > 0 {
		for _, property := range slices.Concat(a.Properties, b.Properties) {
			p.pairAll(schema.Set{a}.MemberOrUnevaluated(property.Name), schema.Set{b}.MemberOrUnevaluated(property.Name))
		}
	}
	p.pairAll(a.OtherMemberSchemas(), b.OtherMemberSchemas())
	for i := range max(len(a.PrefixItems), len(b.PrefixItems)) + 1 {
		p.pairAll(itemSchemas(a, i), itemSchemas(b, i))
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
