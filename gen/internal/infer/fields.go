package infer

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// A field is one that encoding/json reads and writes.
type field struct {
	*types.Var
	tag     reflect.StructTag
	key     string
	isNamed bool // its tag gives the key
	options []string
	route   []int // the indexes of the embedded structs that lead to it, and its own
}

// validKey matches the names that encoding/json takes from a tag.
var validKey = regexp.MustCompile(`^[\pL\p{Nd}!#$%&()*+\-./:;<=>?@\[\]^_{|}~ ]+$`)

// jsonFields returns the fields of a struct and of those that it embeds, in order. Of several with one key the
// shallowest counts, or among those the only one that a tag names. Otherwise none does.
func jsonFields(s *types.Struct) (fields []field) {
	type embedded struct {
		*types.Struct
		route []int
	}
	taken, visited := map[string]bool{}, map[*types.Struct]bool{}
	for level := []embedded{{s, nil}}; len(level) > 0; {
		var next []embedded
		rivals, here := map[string][]field{}, map[*types.Struct]int{}
		for _, e := range level {
			// A struct that is embedded twice at one depth is read twice, so that its fields hide each other.
			if here[e.Struct]++; visited[e.Struct] || here[e.Struct] > 2 {
				continue
			}
			for i := range e.NumFields() {
				f, inner, ok := readField(e.Struct, i)
				f.route = append(slices.Clip(e.route), i)
				switch {
				case !ok:
				case inner == nil:
					rivals[f.key] = append(rivals[f.key], f)
				case here[e.Struct] == 1:
					next = append(next, embedded{inner, f.route})
				}
			}
		}
		for key, list := range rivals {
			if len(list) > 1 {
				list = slices.DeleteFunc(list, func(f field) bool { return !f.isNamed })
			}
			if len(list) == 1 && !taken[key] {
				fields = append(fields, list[0])
			}
			taken[key] = true
		}
		for s := range here {
			visited[s] = true
		}
		level = next
	}
	slices.SortFunc(fields, func(a, b field) int { return slices.Compare(a.route, b.route) })
	return fields
}

// readField also returns the struct whose fields take the place of an embedded one.
func readField(s *types.Struct, i int) (f field, inner *types.Struct, ok bool) {
	f = field{Var: s.Field(i), tag: reflect.StructTag(s.Tag(i)), key: s.Field(i).Name()}
	if f.Embedded() {
		inner, _ = pointee(f.Type()).Underlying().(*types.Struct)
	}
	tag := f.tag.Get("json")
	parts := strings.Split(tag, ",")
	if f.options = parts[1:]; validKey.MatchString(parts[0]) {
		f.key, f.isNamed = parts[0], true
	}
	// An embedded type that does not compile is kept, to be reported.
	ok = tag != "-" && (f.Exported() || inner != nil || f.Embedded() && pointee(f.Type()).Underlying() == types.Typ[types.Invalid])
	if f.isNamed {
		inner = nil
	}
	return f, inner, ok
}

func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func (f field) has(option string) bool { return slices.Contains(f.options, option) }

// object converts a struct.
func (c *converter) object(s *types.Struct, at site) *node {
	n := newNode("object", at)
	n.isStruct = true
	var untagged *site // the first field that only its lack of omitempty makes required
	var marksRequired bool
	for _, f := range jsonFields(s) {
		at := site{f.Name(), c.position(f.Pos())}
		tags := c.readTags(f, at)
		if tags.has("-") {
			continue
		}
		p := property{name: f.key, node: c.value(f, tags, at), required: tags.has("required")}
		marksRequired = marksRequired || p.required
		if !p.required && !c.opts.RequiredTags && !f.has("omitempty") && !f.has("omitzero") && !tags.has("optional") {
			if p.required = true; untagged == nil {
				untagged = &at
			}
		}
		p.description = c.comment(f.Var)
		c.apply(tags, p, n, at)
		n.properties = append(n.properties, p)
	}
	if marksRequired && untagged != nil {
		c.warnf(*untagged, `required, as it lacks omitempty; if only the fields whose tag says "required" are, pass -required-tags`)
	}
	return n
}

// value converts the type of a field, unless its tags give another.
func (c *converter) value(f field, tags tags, at site) *node {
	t := pointee(f.Type())
	var n *node
	switch {
	case tags.has("oneof_type"), tags.has("anyof_type"):
		n = newNode("", at)
	case tags.has("type") && !isWrittenAs(t, tags.value("type")):
		n = newNode(tags.value("type"), at)
	case !f.has("string") || !is(t, types.IsBoolean|types.IsInteger|types.IsFloat|types.IsString) || isMarshaler(t):
		return c.convert(f.Type(), at)
	case is(t, types.IsString):
		return c.refuse(t, at, `the option "string" has it quoted twice`)
	default:
		n = quoted(t, at)
	}
	n.nullable = t != f.Type()
	return n
}

// isWrittenAs reports whether the declaration of t alone gives it that JSON type.
func isWrittenAs(t types.Type, kind string) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Map, *types.Slice, *types.Array:
		return kind == kindOf(t) && !isMarshaler(t) && !isBytes(t)
	}
	kinds := map[string]types.BasicInfo{"string": types.IsString, "integer": types.IsInteger}
	return is(t, kinds[kind]) && !isMarshaler(t)
}
