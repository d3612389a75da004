package flow

import (
	"go/types"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// A sourceBuilder makes the value of a tool's arguments, with a hole of its own for each string.
type sourceBuilder struct {
	*tracer
	containers map[*shape.Type]*cell // those being built, which a recursive type returns to
	built      map[*shape.Type]*value
	sources    int
	stale      bool
}

// maxSources bounds definitions that are used in ever more places. Past it, a type keeps the place where it was met first.
const maxSources = 20_000

func (b *sourceBuilder) build(s *shape.Type, typ types.Type, at Source) *value {
	b.sources++
	if b.sources <= maxSources {
		return b.buildAnew(s, typ, at)
	}
	if b.built == nil {
		b.built = map[*shape.Type]*value{}
	}
	if b.built[s] == nil {
		b.built[s] = b.buildAnew(s, typ, at)
	}
	return b.built[s]
}

func (b *sourceBuilder) buildAnew(s *shape.Type, typ types.Type, at Source) *value {
	switch s.Kind {
	case shape.Raw:
		at.Raw = true
		return b.source(at)
	case shape.String:
		return b.text(typ, at)
	case shape.Enum:
		return enumValue(s)
	case shape.List, shape.Map, shape.Pointer:
		return b.container(s, s.Kind, typ, at)
	case shape.Nullable:
		return b.optional(s.Elem, typ, at)
	case shape.Wrapper, shape.Struct, shape.Union:
		return b.structure(s, typ, at)
	}
	return unknown
}

func (b *sourceBuilder) source(at Source) *value {
	b.found.Sources = append(b.found.Sources, &at)
	return stringOf(text{holeOf(&at)})
}

// text is a string, or a type of the user's that was made from one.
func (b *sourceBuilder) text(typ types.Type, at Source) *value {
	v := b.source(at)
	if parsed := b.parsed(typ, v); parsed != nil {
		return parsed
	}
	if pattern, ok := printedForms[typeName(typ)]; ok {
		v = v.mapPieces(func(p piece) piece { return p.meeting(matching(pattern)) })
	}
	fields, ok := typ.Underlying().(*types.Struct)
	if !ok {
		return v
	}
	parts := *v
	parts.truth = undecided
	for field := range fields.Fields() {
		part := unknown
		if isText(field.Type()) {
			part = v.mapPieces(func(p piece) piece { return p.changed(cut("UnmarshalText "+field.Name(), "", ""), unchecked) })
		}
		parts.fields = append(parts.fields, part)
	}
	return parts.sealed()
}

// parsed returns what a type's UnmarshalText makes of a string when it accepts it, or nil if that is not followed.
func (b *sourceBuilder) parsed(typ types.Type, input *value) *value {
	methods := b.MethodSets.MethodSet(types.NewPointer(typ))
	parse := methods.Lookup(nil, "UnmarshalText")
	if parse == nil || methods.Lookup(nil, "MarshalText") == nil {
		return nil
	}
	fn := b.MethodValue(parse)
	if !b.follows(fn) || len(fn.Params) != 2 {
		return nil
	}
	f := b.newFrame(fn, &callChain{}, &state{heap: map[*cell]*value{}})
	f.instr = fn.Blocks[0].Instrs[0]
	target := f.allocate(typ, b.zero(typ))
	err := f.callFunction(closure{fn: fn}, []*value{target, input})
	b.found.Flows = append(b.found.Flows, f.flows[f.instr]...)
	if f.state == nil {
		return nil
	}
	f.facts = f.facts.and(orUnknown(err).truth.zero.facts)
	return f.detach(f.load(target)).withTruth(undecided)
}

func enumValue(s *shape.Type) *value {
	const few = 8
	if len(s.Constants) > few || slices.ContainsFunc(s.Constants, func(c *shape.Constant) bool { return c.Value.Kind != jsonval.String }) {
		return unknown
	}
	// An optional enum may also be empty, so its values decide no branch.
	return stringOf(lists.Map(s.Constants, func(c *shape.Constant) text { return textOf(c.Value.Text) })...).asInitial()
}

func (b *sourceBuilder) container(s *shape.Type, kind shape.Kind, typ types.Type, at Source) *value {
	holder, ok := typ.Underlying().(interface{ Elem() types.Type })
	if !ok {
		b.stale = true
		return unknown
	}
	c := b.containers[s]
	if c == nil {
		c = &cell{}
		b.containers[s] = c
		defer delete(b.containers, s)
		switch kind {
		case shape.List:
			c.initial = listOf(repeating(b.build(s.Elem, holder.Elem(), at.below(Step{Kind: Item}))))
		case shape.Map:
			key, held := b.source(at.below(Step{Kind: OtherKey})), b.build(s.Elem, holder.Elem(), at.below(Step{Kind: OtherMember}))
			c.initial = value{entries: []entry{{key, held}}, truth: undecided}.sealed()
		default:
			c.initial = b.build(s.Elem, holder.Elem(), at)
		}
	}
	return pointerTo(c).withTruth(undecided)
}

// optional is an Opt. Where Set is false, Value is a default, which the model did not write.
func (b *sourceBuilder) optional(s *shape.Type, typ types.Type, at Source) *value {
	var held *value
	return b.fields(typ, []namedPart{
		{"Value", func(typ types.Type) *value {
			held = b.build(s, typ, at)
			return held
		}},
		{"Set", func(types.Type) *value { return boolean(deciding(nil, new(state).reach(held).areOwnStrings())) }},
	})
}

func (b *sourceBuilder) structure(s *shape.Type, typ types.Type, at Source) *value {
	var parts []namedPart
	add := func(name string, s *shape.Type, at Source) {
		parts = append(parts, namedPart{name, func(typ types.Type) *value { return b.build(s, typ, at) }})
	}
	for _, field := range s.Fields {
		member := at.below(Step{Key: field.Key})
		switch {
		case field.IsTag:
		case field.Required || field.Type.Kind == shape.Nullable:
			add(field.Name, field.Type, member)
		default:
			add(field.Name, &shape.Type{Kind: shape.Nullable, Elem: field.Type}, member)
		}
	}
	for _, variant := range s.Variants {
		if s.Tagged {
			add(variant.Name, variant.Type, at.below(Step{Variant, s.Tag, variant.TagValues}))
		} else {
			add(variant.Name, variant.Type, at)
		}
	}
	switch {
	case s.Kind == shape.Wrapper:
		add("Value", s.Elem, at)
	case s.Kind == shape.Struct && s.Elem != nil:
		parts = append(parts, namedPart{"Extra", func(typ types.Type) *value { return b.container(s, shape.Map, typ, at) }})
	}
	return b.fields(typ, parts)
}

type namedPart struct {
	name  string
	build func(types.Type) *value
}

// fields returns a struct that has these parts, and nothing of the model's in its other fields.
func (b *sourceBuilder) fields(typ types.Type, parts []namedPart) *value {
	declared, ok := typ.Underlying().(*types.Struct)
	if !ok {
		b.stale = true
		return unknown
	}
	indexes := map[string]int{}
	for i := range declared.NumFields() {
		indexes[declared.Field(i).Name()] = i
	}
	fields := slices.Repeat([]*value{unknown}, declared.NumFields())
	for _, part := range parts {
		if i, ok := indexes[part.name]; ok {
			fields[i] = part.build(declared.Field(i).Type())
		} else {
			b.stale = true
		}
	}
	return tuple(fields...)
}
