package diff

import (
	"fmt"
	"maps"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// Hand-written code knows tools, properties and values by their Go names. When a name comes to stand for something
// else, that code still compiles, and the same call runs another handler or sets another field.

// goNames are the top-level names of the package that one side generates.
type goNames struct {
	tools    map[string]*shape.Tool // by JSON name
	toolOf   map[string]string      // the tool of each handler method, decoding function and Args type
	valueOf  map[string]string      // the value of each constant
	declared map[string]bool        // the names of types
	shared   map[string]string      // the fingerprint of the schema of each shared type, and of those within it
}

// goNamesOf names all the tools together, since a name depends on those that it would collide with.
func goNamesOf(tools []*schema.Tool) *goNames {
	names := &goNames{toolOf: map[string]string{}, valueOf: map[string]string{}, declared: map[string]bool{}, shared: map[string]string{}}
	pkg := shape.Build(tools, new(diag.List)) // clashing names are for generate to report
	names.tools = indexBy(pkg.Definitions(), func(t *shape.Tool) string { return t.Def.Name })
	for _, tool := range pkg.Definitions() {
		for _, name := range namesOfTool(tool) {
			names.toolOf[name] = tool.Def.Name
		}
	}
	for _, owner := range pkg.Owners() {
		for _, t := range owner.Types {
			names.declared[t.Name] = true
			maps.Copy(names.valueOf, constantsOf(t))
		}
	}
	for _, owner := range pkg.Shared {
		fingerprint := newFingerprinter(ofMeaning).node(owner.Def.Input)
		for _, t := range owner.Types {
			names.shared[t.Name] = fingerprint
		}
	}
	return names
}

func namesOfTool(t *shape.Tool) []string { return []string{t.Name, t.DecodeFunc, t.Args.Name} }

// constantsOf returns the value of each constant of an enum, or of each kind constant of a union.
func constantsOf(t *shape.Type) map[string]string {
	values := map[string]string{}
	for _, c := range t.Constants {
		values[c.Name] = spelling(c.Value)
	}
	for _, v := range t.Variants {
		for i, label := range v.Labels() {
			values[v.Constants[i]] = quote(label)
		}
	}
	return values
}

// compareGoNames lists the Go names that have moved to a tool, or to one of its properties or values.
func compareGoNames(was, is *goNames, name string) (found []*finding) {
	before, after := was.tools[name], is.tools[name]
	if after == nil {
		return nil
	}
	root := position{pos: after.Def.Pos}
	reported := map[string]bool{name: true}
	for _, goName := range namesOfTool(after) {
		if owner, known := was.toolOf[goName]; known && !reported[owner] && is.toolOf[goName] == name {
			reported[owner] = true
			found = append(found, root.moved(goName, "the tool "+quote(owner), "this one"))
		}
	}
	if before == nil {
		return found
	}
	root.new = valuesOf(standardOnly, after.Def.Input)
	found = append(found, compareInnerNames(was, is, root, before.Args, after.Args)...)
	root.new, root.label, root.pair = valuesOf(standardOnly, after.Def.Output), resultLabel, resultLabel
	return append(found, compareInnerNames(was, is, root, before.Result, after.Result)...)
}

func compareInnerNames(was, is *goNames, root position, before, after *shape.Type) []*finding {
	kept := map[string]bool{} // the types that some place has on both sides
	pairs := &typeComparer{descend: descendNew, visit: func(_ position, before, after *shape.Type) []*finding {
		kept[after.Name] = kept[after.Name] || before.Name == after.Name
		return nil
	}}
	pairs.run(root, before, after)

	c := &typeComparer{descend: descendNew, visit: func(at position, before, after *shape.Type) []*finding {
		found := slices.Concat(movedFields(at, before, after), movedVariants(at, before, after))
		// A root's name is compared with the tools', and a shared type may gain any number of uses.
		isRoot, isStillShared := at.label == root.label, was.shared[after.Name] != "" && was.shared[after.Name] == is.shared[after.Name]
		if !isRoot && !isStillShared && before.Kind == after.Kind && was.declared[after.Name] && !kept[after.Name] {
			found = append(found, at.moved(after.Name, "the type of another value", "the type of this one"))
		}
		if after.Kind == shape.Enum {
			found = append(found, movedConstants(at, was, after)...)
		}
		return found
	}}
	return c.run(root, before, after)
}

func movedFields(at position, before, after *shape.Type) (found []*finding) {
	olds := indexBy(before.Fields, func(f *shape.Field) string { return f.Name })
	for _, f := range after.Fields {
		if old := olds[f.Name]; old != nil && !f.IsTag && old.Key != f.Key {
			found = append(found, descendNew(at, keyChild(f.Key)).moved(f.Name, "the property "+quote(old.Key), "this one"))
		}
	}
	return found
}

// movedVariants finds the fields of a union that now hold a tag which another held, or none of their own.
func movedVariants(at position, before, after *shape.Type) (found []*finding) {
	olds := indexBy(before.Variants, func(v *shape.Variant) string { return v.Name })
	wasTag := map[string]bool{}
	for _, v := range before.Variants {
		for _, tag := range v.Tags {
			wasTag[tag] = true
		}
	}
	for _, v := range after.Variants {
		old := olds[v.Name]
		if old == nil {
			continue
		}
		gained := lists.Filter(v.Tags, func(tag string) bool { return !slices.Contains(old.Tags, tag) })
		if old.Label() != v.Label() && len(gained) == len(v.Tags) || slices.ContainsFunc(gained, func(tag string) bool { return wasTag[tag] }) {
			found = append(found, at.moved(v.Name, describeTags(old), describeTags(v)))
		}
	}
	return found
}

func describeTags(v *shape.Variant) string {
	if v.Tags == nil {
		return withArticle(v.Label())
	}
	return fmt.Sprintf("the variant of %s", joined(lists.Map(sortedSet(v.Tags), quote)))
}

func movedConstants(at position, was *goNames, enum *shape.Type) (found []*finding) {
	for _, c := range enum.Constants {
		if old, known := was.valueOf[c.Name]; known && old != spelling(c.Value) {
			found = append(found, at.moved(c.Name, old, spelling(c.Value)))
		}
	}
	return found
}

func (here position) moved(goName, from, to string) *finding {
	message := fmt.Sprintf("the Go name %s stood for %s, and now stands for %s", goName, clipped(from), clipped(to))
	f := here.finding(Unproven, message, "Go name", goName, from, to)
	f.isMove = true
	return f
}

// descendNew returns the position of a child, with its place in the new schema.
func descendNew(at position, to child) position {
	nodes := schema.MayDescribe(at.new.nodes()...)
	switch {
	case to.IsItem:
		nodes = nodes.ItemOrUnevaluated(nodes.TupleLength())
	case to.isClass:
		nodes = nodes.Collect((*schema.Node).OtherMemberSchemas)
	default:
		nodes = nodes.Member(to.Key)
	}
	return at.descend(nil, to, valueSet{}, valuesOf(standardOnly, nodes...))
}
