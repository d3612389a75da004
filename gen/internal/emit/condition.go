package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// condition returns the expression of c about v, which has the type t.
func (p decoders) condition(c *shape.Condition, t *shape.Type) jen.Code {
	switch {
	case c.Is(true), c.Is(false):
		return jen.Lit(c.Is(true))
	case c.Op == shape.Not:
		return p.test(c.Args[0], t, false)
	case c.Op != shape.All && c.Op != shape.Any:
		return p.test(c, t, true)
	}
	return jen.Custom(jen.Options{Separator: map[shape.Op]string{shape.All: " && ", shape.Any: " || "}[c.Op]}, lists.Map(c.Args, func(arg *shape.Condition) jen.Code {
		if c.Op == shape.All && arg.Op == shape.Any {
			return jen.Parens(p.condition(arg, t))
		}
		return p.condition(arg, t)
	})...)
}

// test returns the expression that c, which joins no others by && or ||, has that outcome.
func (p decoders) test(c *shape.Condition, owner *shape.Type, holds bool) jen.Code {
	value, t := jen.Id("v"), owner
	if f := c.Field; f != nil {
		if value, t = value.Dot(f.Name), nonNull(f.Type); c.Op != shape.IsGiven && c.Op != shape.IsNull && (!f.Required || t != f.Type) {
			value = value.Dot("Value")
		}
	}
	compare := func(left jen.Code, yes, no string, right jen.Code) jen.Code {
		return jen.Add(left).Op(map[bool]string{true: yes, false: no}[holds]).Add(right)
	}
	is := func(fact jen.Code) jen.Code { return jen.Op(map[bool]string{false: "!"}[holds]).Add(fact) }
	asString := jen.Code(value)
	if c.Field != nil && !isPredeclared(t) {
		asString = jen.String().Call(value)
	}
	switch c.Op {
	case shape.ExactlyOne:
		return compare(p.rt("Count").Call(lists.Map(c.Args, func(arg *shape.Condition) jen.Code { return p.condition(arg, owner) })...), "==", "!=", jen.Lit(1))
	case shape.IsGiven:
		return is(value.Dot("Set"))
	case shape.IsNull:
		return is(value.Dot("Null"))
	case shape.AtLeast:
		return compare(value, ">=", "<", jen.Id(c.Value.Text))
	case shape.AtMost:
		return compare(value, "<=", ">", jen.Id(c.Value.Text))
	case shape.HasLength:
		return is(p.rt("HasLength").Call(append([]jen.Code{asString}, p.span(c.Range)...)...))
	case shape.HasItemCount:
		return is(p.within(jen.Len(value), c.Range))
	case shape.HasKeyCount:
		return is(p.within(p.keyCount(owner), c.Range))
	case shape.Matches:
		return is(jen.Add(p.patterns.variable(c.Node)).Dot("Match").Call(asString))
	case shape.HasFormat:
		return is(p.rt(formatNames[c.Node.Format]).Dot("Valid").Call(asString))
	}
	if t.Kind == shape.Bool {
		return is(value)
	}
	return compare(value, "==", "!=", literal(t, c.Value, nil))
}

func (p decoders) within(count jen.Code, r schema.Range) jen.Code {
	return p.rt("Within").Call(append([]jen.Code{count}, p.span(r)...)...)
}

// keyCount returns how many keys the struct v came with.
func (p decoders) keyCount(t *shape.Type) jen.Code {
	var given []jen.Code
	for _, f := range t.Fields {
		if !f.Required {
			given = append(given, jen.Id("v").Dot(f.Name).Dot("Set"))
		}
	}
	count := p.rt("Count").Call(given...)
	if required := len(t.Fields) - len(given); required > 0 {
		count = count.Op("+").Lit(required)
	}
	if t.Elem != nil {
		count = count.Op("+").Len(jen.Id("v").Dot("Extra"))
	}
	return count
}
