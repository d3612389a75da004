package shape

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// byType returns the union of views that differ in JSON type.
func (b *builder) byType(whole *view, views []*view) *Type {
	return b.declare(b.key(whole), Union, whole, func(t *Type) {
		for _, v := range views {
			t.Variants = append(t.Variants, &Variant{JSONType: v.types, Type: b.single(v)})
		}
	})
}

// tagged returns the union that one key of v's objects decides, or nil.
func (b *builder) tagged(v *view) *Type {
	for _, u := range v.unions {
		if len(u.branches) == 0 || b.work > maxWork {
			continue
		}
		views := make([]*view, len(u.branches))
		for i, branch := range u.branches {
			views[i] = b.choose(v, u, branch)
		}
		// Keys are tried in sorted order, so that reordering properties never changes the tag.
		for _, key := range slices.Sorted(slices.Values(views[0].nodes.Keys())) {
			if tags := b.tags(views, key); tags != nil {
				return b.declare(b.key(v)+b.setKey(u.branches), Union, v, func(t *Type) {
					t.Tagged, t.Tag = true, key
					for i, variant := range views {
						t.Variants = append(t.Variants, &Variant{Doc: u.branches[i].Description, Tags: tags[i], Type: b.object(variant, false)})
					}
					b.variants = append(b.variants, t)
				})
			}
		}
	}
	return nil
}

// tags returns the strings that key may be in each view, if it is required and no two views share one.
func (b *builder) tags(views []*view, key string) [][]string {
	tags := make([][]string, len(views))
	taken := map[string]bool{}
	for i, v := range views {
		if !v.nodes.Requires(key) {
			return nil
		}
		p := schema.Place{Sure: v.nodes.Member(key)}
		if !slices.ContainsFunc(p.Sure, func(n *schema.Node) bool { return b.admitted(n) == schema.String }) {
			return nil
		}
		constants, _ := b.constants(b.narrow(p, schema.String))
		if len(constants) == 0 {
			return nil
		}
		for _, c := range constants {
			if taken[c.Value.Text] {
				return nil
			}
			taken[c.Value.Text], tags[i] = true, append(tags[i], c.Value.Text)
		}
	}
	return tags
}

// dropTags takes the tag out of each variant that has only one, since the union's Kind says it.
func dropTags(union *Type) {
	for _, v := range union.Variants {
		if f := v.Type.Field(union.Tag); f != nil && len(v.Tags) == 1 && f.Type.Kind == Enum {
			f.IsTag = true
		}
	}
}
