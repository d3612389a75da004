package diff

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A detail says how much of a schema a fingerprint stands for.
type detail uint8

const (
	ofMeaning    detail = iota // what decides a verdict
	ofSafeguards               // defaults, targets and lint allowances too
	ofWording                  // descriptions too
)

// A fingerprinter hashes schemas, whatever their files, their order of keys and their plain references.
// Equal fingerprints mean equal schemas. Change ids are made of them, so a new format would void every list of
// accepted changes.
type fingerprinter struct {
	detail    detail
	known     map[*schema.Node]string
	recursive map[*schema.Node]bool
}

func newFingerprinter(d detail) *fingerprinter {
	return &fingerprinter{d, map[*schema.Node]string{}, map[*schema.Node]bool{}}
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:])
}

func (f *fingerprinter) equalTo(n *schema.Node) func(*schema.Node) bool {
	return func(other *schema.Node) bool { return f.node(n) == f.node(other) }
}

func (f *fingerprinter) valueSet(vs valueSet) string {
	schemas := lists.Map(vs.schemas, func(m appliedSchema) string { return fmt.Sprint(m.role, f.node(m.node)) })
	if f.detail == ofMeaning {
		schemas = sortedSet(schemas) // at the other levels order matters, since the first default wins
	}
	return fmt.Sprint(vs.isRoot, schemas)
}

// addressKey is made of the schemas' addresses, for caches that must keep equal schemas apart.
func addressKey(vs valueSet) string {
	return fmt.Sprint(vs.isRoot, lists.Map(vs.schemas, func(m appliedSchema) string { return fmt.Sprintf("%d%p", m.role, m.node) }))
}

// node hashes n from its children. Those that lead to a cycle have no hash to give, so they are numbered instead.
func (f *fingerprinter) node(n *schema.Node) string {
	return memo(f.known, n, func() string {
		queue := []*schema.Node{f.resolve(n)}
		numbers := map[*schema.Node]int{queue[0]: 0}
		name := func(child *schema.Node) string {
			child = f.resolve(child)
			if !f.isRecursive(child) {
				return f.node(child)
			}
			return fmt.Sprint(memo(numbers, child, func() int {
				queue = append(queue, child)
				return len(queue) - 1
			}))
		}
		var parts []string
		for len(parts) < len(queue) {
			next := queue[len(parts)]
			parts = append(parts, f.own(next)+f.subschemas(next, name))
		}
		return digest(parts...)
	})
}

// resolve passes over the schemas that are nothing but a reference.
func (f *fingerprinter) resolve(n *schema.Node) *schema.Node {
	if n == recheckedFloat && f.detail == ofSafeguards {
		return float64Range // an id already covers the keywords, such as multipleOf, that cause the recheck
	}
	for len(n.Refs) == 1 {
		rest := *n
		rest.Refs = nil
		if !rest.IsTrue() || f.notes(n) != "" {
			break
		}
		n = n.Refs[0]
	}
	return n
}

func (f *fingerprinter) isRecursive(n *schema.Node) bool {
	return memo(f.recursive, n, func() bool {
		f.recursive[n] = true // reaching n again during this call means a cycle
		return slices.ContainsFunc(slices.Collect(n.Children()), f.isRecursive)
	})
}

// own writes the keywords of n that hold no schema.
func (f *fingerprinter) own(n *schema.Node) string {
	values, isListed := enumSpellings([]*schema.Node{n})
	var source []string
	if n.Pattern != nil {
		source = append(source, n.Pattern.Source)
	}
	numbers := lists.Map([]*schema.Number{n.Minimum, n.ExclusiveMinimum, n.Maximum, n.ExclusiveMaximum, n.MultipleOf}, func(x *schema.Number) string {
		// Stored ids were made without the bounds of a sized format. compareScalars adds them where they change.
		if x == nil || x.FromFormat && f.detail == ofSafeguards {
			return ""
		}
		return x.Rat.String()
	})
	dependencies := lists.Map(n.DependentRequired, func(d schema.Dependency) string { return fmt.Sprintf("%q%q", d.Name, sortedSet(d.Required)) })
	return fmt.Sprintf("%q %t%q %q %v%q%q %v%t%v%t %v%q%q %s", n.Types.Names(), isListed, values, numbers, n.Length, source, n.Format,
		n.ItemCount, n.UniqueItems, n.ContainsCount, n.ContainsIsSilent, n.PropertyCount, sortedSet(n.Required), sortedSet(dependencies), f.notes(n))
}

func (f *fingerprinter) notes(n *schema.Node) string {
	var notes string
	if f.detail >= ofSafeguards {
		notes = safeguardsOf(n)
	}
	if f.detail >= ofWording && (n.Description != "" || n.Allow != nil) {
		notes += fmt.Sprintf("%q%q", n.Description, n.Allow)
	}
	if f.detail >= ofWording && n.Secret {
		notes += "secret"
	}
	return notes
}

// safeguardsOf writes the default, the targets, the Go type and the allowed lint rules of n, or nothing when it has none.
func safeguardsOf(n *schema.Node) string {
	if n.GoType != "" { // apart from the rest, whose format is in stored ids
		rest := *n
		rest.GoType = ""
		return fmt.Sprintf("%s type %q", safeguardsOf(&rest), n.GoType)
	}
	if n.Default == nil && len(n.Targets)+len(n.Allow) == 0 {
		return ""
	}
	var fallback string
	if n.Default != nil {
		// Not canonical: an integer takes 1 as its default, and refuses 1.0.
		fallback = n.Default.String()
	}
	return fmt.Sprintf("%q%q%q", fallback, n.Targets, sortedKeys(n.Allow))
}

// subschemas writes the keywords of n that hold schemas, with a name for each of those.
func (f *fingerprinter) subschemas(n *schema.Node, name func(*schema.Node) string) string {
	var b strings.Builder
	write := func(key string, nodes ...*schema.Node) {
		if len(nodes) > 0 && nodes[0] != nil {
			fmt.Fprintf(&b, "%q%q", key, lists.Map(nodes, name))
		}
	}
	branches := func(key string, nodes []*schema.Node) {
		names := lists.Map(nodes, name)
		if f.detail == ofMeaning { // at the other levels order matters, since the first default wins
			slices.Sort(names)
		}
		if len(names) > 0 {
			fmt.Fprintf(&b, "%q%q", key, names)
		}
	}
	keyed := func(key string, properties []schema.Property) {
		for _, p := range slices.SortedStableFunc(slices.Values(properties), func(a, b schema.Property) int { return strings.Compare(a.Name, b.Name) }) {
			write(key+"/"+jsonval.EscapePointer(p.Name), p.Schema)
		}
	}
	keyed("properties", n.Properties)
	keyed("dependentSchemas", n.DependentSchemas)
	keyed("patternProperties", lists.Map(n.PatternProperties, func(p schema.PatternProperty) schema.Property {
		return schema.Property{Name: p.Pattern.Source, Schema: p.Schema}
	}))
	write("additionalProperties", n.AdditionalProperties)
	write("unevaluatedProperties", n.UnevaluatedProperties)
	write("propertyNames", n.PropertyNames)
	write("prefixItems", n.PrefixItems...)
	write("items", n.Items)
	write("contains", n.Contains)
	write("unevaluatedItems", n.UnevaluatedItems)
	branches("allOf", slices.Concat(n.Refs, n.AllOf))
	branches("anyOf", n.AnyOf)
	branches("oneOf", n.OneOf)
	write("not", n.Not)
	write("if", n.If)
	write("then", n.Then)
	write("else", n.Else)
	return b.String()
}
