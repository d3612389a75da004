package shape

import (
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// byType returns the union of the values of whole, which differ in JSON type.
func (b *builder) byType(whole *view) *Type {
	return b.declare(b.key(whole), Union, whole, func(t *Type) {
		if _, isListed := b.listed(whole); isListed {
			t.Listing = outermost(whole.nodes)
		}
		for _, v := range b.viewsByType(whole.Place, whole.types) {
			variant := b.sharedOr(v, (*builder).single)
			t.Variants = append(t.Variants, &Variant{JSONType: v.types, Type: variant, IsSecret: v.nodes.Any(isSecret)})
		}
	})
}

// tagged returns the union that one key of v's objects decides, or nil. literal asks for a key whose values are
// booleans or integers, rather than strings.
func (b *builder) tagged(v *view, literal bool) *Type {
	if literal && b.host.OnlyStringTags {
		return nil
	}
	work := b.work
	for _, u := range v.unions {
		views := b.branchViews(v, u)
		key, tags := b.findTag(views, literal)
		// A flag or a number that the object itself declares is an ordinary field, and the branches only rules about it.
		if tags == nil || literal && v.nodes.Any(func(n *schema.Node) bool { return n.Property(key) != nil }) {
			continue
		}
		return b.declare(b.key(v)+b.setKey(u.branches), Union, v, func(t *Type) {
			t.Tagged, t.Tag, t.HasLiteralTags = true, key, literal
			for i, variant := range views {
				own := &Variant{Doc: u.branches[i].Description, TagValues: tags[i], Type: b.sharedOr(variant, (*builder).single)}
				own.IsSecret = b.isSecret(variant.Place)
				for _, tag := range tags[i] {
					own.Tags = append(own.Tags, tagText(tag))
				}
				t.Variants = append(t.Variants, own)
			}
			b.variants = append(b.variants, t)
		})
	}
	if literal { // the search for a string tag has paid for these views
		b.refund(work)
	}
	return nil
}

// branchViews returns v narrowed to each branch of u, or nothing past the limit on work.
func (b *builder) branchViews(v *view, u union) (views []*view) {
	if b.work > maxWork {
		return nil
	}
	for _, branch := range u.branches {
		views = append(views, b.choose(v, u, branch))
	}
	return views
}

// findTag returns a key that every view requires and that tells them apart, with its values in each, or nil.
func (b *builder) findTag(views []*view, literal bool) (key string, tags [][]*jsonval.Value) {
	if len(views) == 0 {
		return "", nil
	}
	// Keys are tried in sorted order, so that reordering properties never changes the tag.
	for _, key := range slices.Sorted(slices.Values(views[0].nodes.Required())) {
		if slices.ContainsFunc(views, func(v *view) bool { return !v.nodes.Requires(key) }) {
			continue
		}
		if tags := b.tags(views, key); tags != nil && isLiteral(tags[0]) == literal {
			return key, tags
		}
	}
	return "", nil
}

// tags returns the values that key may have in each view, if each lists them and no two share one.
func (b *builder) tags(views []*view, key string) [][]*jsonval.Value {
	tags := make([][]*jsonval.Value, len(views))
	taken := map[string]bool{}
	for i, v := range views {
		tags[i] = b.listedTags(v, key)
		if tags[i] == nil || isLiteral(tags[i]) != isLiteral(tags[0]) {
			return nil
		}
		for _, tag := range tags[i] {
			if taken[tag.Canonical()] {
				return nil
			}
			taken[tag.Canonical()] = true
		}
	}
	return tags
}

// listedTags returns the values of key in v, if they are listed and are all strings, all booleans or all integers.
func (b *builder) listedTags(v *view, key string) (values []*jsonval.Value) {
	p := schema.Place{Sure: v.nodes.Member(key)}
	types := b.admitted(p.Sure...)
	isString := p.Sure.Any(func(n *schema.Node) bool { return b.admitted(n) == schema.String })
	if !isString && types != schema.Boolean && types != schema.Integer {
		return nil
	}
	constants, _ := b.constants(b.narrow(p, types))
	for _, c := range constants {
		if _, fits := asInt(c.Value); types == schema.Integer && !fits {
			return nil
		}
		values = append(values, c.Value)
	}
	return values
}

func isLiteral(tags []*jsonval.Value) bool { return tags[0].Kind != jsonval.String }

// tagText returns the value of the kind constant for a tag.
func tagText(tag *jsonval.Value) string {
	if n, isInt := asInt(tag); isInt {
		return strconv.FormatInt(n, 10)
	} else if tag.Kind == jsonval.Bool {
		return tag.String()
	}
	return tag.Text
}

// dropTags takes the tag out of each variant that has only one, since the union's Kind says it. A shared struct
// keeps its tag, or it would change with the tools that use it.
func dropTags(union *Type) {
	for _, v := range union.Variants {
		f := v.Type.Field(union.Tag)
		if f == nil || len(v.Tags) != 1 || v.Type.Shared != "" {
			continue
		}
		if f.Type.Kind == Bool {
			f.Type = &Type{Kind: Enum, Elem: &Type{Kind: Bool}, Constants: []*Constant{{Value: v.TagValues[0]}}, Declared: schema.Boolean}
		}
		f.IsTag = f.Type.Kind == Enum
	}
}

// KindOf returns the name of the kind constant of the valid value v.
func (t *Type) KindOf(v *jsonval.Value) string {
	variant := t.Variant(v)
	if !t.Tagged {
		return variant.Constants[0]
	}
	return variant.Constants[slices.Index(variant.Tags, tagText(v.Get(t.Tag)))]
}

// TagFields returns the paths, as Go names from the union t, of the fields that hold its tag within a variant.
// A variant that is a union itself has one in each of its own.
func (t *Type) TagFields(v *Variant) (paths [][]string) {
	if f := v.Type.Field(t.Tag); t.Tagged && f != nil && !f.IsTag && !f.Type.IsParsed() && (f.Type.User == nil || !t.HasLiteralTags) {
		return [][]string{{v.Name, f.Name}}
	}
	for _, inner := range v.Type.Variants {
		for _, path := range t.TagFields(inner) {
			paths = append(paths, append([]string{v.Name}, path...))
		}
	}
	return paths
}
