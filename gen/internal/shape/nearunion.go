package shape

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// warnOfUntypedUnion warns where p is raw JSON only because nothing says that its tagged branches are objects.
func (b *builder) warnOfUntypedUnion(p schema.Place) {
	if len(schema.Conjuncts(p.Sure...).Unions()) == 0 {
		return
	}
	defer b.refund(b.work)
	v := b.narrow(p, schema.Object)
	for _, u := range v.unions {
		if _, tags := b.findTag(b.branchViews(v, u)); tags != nil && len(u.branches) == len(u.Branches()) {
			b.warnOfRaw(u.Owner, u, `its branches take any value that is no object; add "type": "object" beside it`)
			return
		}
	}
}

// warnOfMissedTag warns where v is raw JSON only because the key that tells its branches apart is no proper tag.
func (b *builder) warnOfMissedTag(v *view) {
	defer b.refund(b.work)
	for _, u := range v.unions {
		views := b.branchViews(v, u)
		if len(views) < 2 {
			continue
		}
		keys := slices.Sorted(slices.Values(views[0].nodes.Keys()))
		declared := u.Owner.Source.Get("discriminator")
		if name := cmp.Or(declared.Get("propertyName"), declared); name != nil && name.Kind == jsonval.String {
			if b.warnOfUnlistedTag(u, views, name.Text) {
				return
			}
			keys = slices.Insert(keys, 0, name.Text)
		}
		for _, key := range keys {
			if b.work <= maxWork && b.tags(views, key) != nil {
				b.warnOfOptionalTag(u, views, key)
				return
			}
		}
	}
}

// refund keeps the search for a warning from counting against the limit on work.
func (b *builder) refund(work int) { b.work = work }

func (b *builder) warnOfOptionalTag(u union, views []*view, key string) {
	var lacking []*schema.Node
	for i, v := range views {
		if !v.nodes.Requires(key) {
			lacking = append(lacking, written(u.branches[i]))
		}
	}
	if len(lacking) == 1 {
		b.warnOfRaw(lacking[0], u, fmt.Sprintf("this branch does not require its tag; add %.60q to its required", key))
	} else {
		b.warnOfRaw(u.Owner, u, fmt.Sprintf(`its tag is optional; add "required": [%.60q] beside it`, key))
	}
}

// warnOfUnlistedTag warns of each branch that lists no value for the discriminator, and reports whether any does not.
func (b *builder) warnOfUnlistedTag(u union, views []*view, key string) (warned bool) {
	for i, v := range views {
		if b.listedStrings(v, key) != nil {
			continue
		}
		branch := written(u.branches[i])
		fix := fmt.Sprintf(`add %.60q: {"const": %.60q} to its properties`, key, mappedTag(u, u.branches[i]))
		if !v.nodes.Requires(key) {
			fix += fmt.Sprintf(", and %.60q to its required", key)
		}
		b.warnOfRaw(branch, u, "a discriminator is not enforced, and this branch lists no value for it; "+fix)
		warned = true
	}
	return warned
}

// mappedTag returns the value by which OpenAPI's discriminator means a branch: its key in mapping, or else its name.
func mappedTag(u union, branch *schema.Node) string {
	name, ref := written(branch).DefName, branch.Source.Get("$ref")
	mapping := map[string]string{}
	if written := u.Owner.Source.Get("discriminator").Get("mapping"); written != nil {
		for _, m := range written.Members {
			mapping[m.Key] = m.Value.Text
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(mapping)) {
		if target := mapping[tag]; ref != nil && target == ref.Text || name != "" && target[strings.LastIndex(target, "/")+1:] == name {
			return tag
		}
	}
	return cmp.Or(name, "...")
}

// written returns the schema that a branch refers to, where the branch says no more itself.
func written(branch *schema.Node) *schema.Node {
	if len(branch.Refs) == 1 && !branch.NamesKeys() {
		return written(branch.Refs[0])
	}
	return branch
}

func (b *builder) warnOfRaw(at *schema.Node, u union, why string) {
	b.diags.Warnf(at.Pos, "the %s becomes json.RawMessage rather than a Go union, because %s", u.Kind, why)
}
