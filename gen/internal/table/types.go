package table

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// declare gives a type a member of the table, and returns its name. place is for a type without a name of its own.
func (t *Table) declare(of *shape.Type, place string) string {
	if t.typeNames[of] == "" {
		name := t.newName(cmp.Or(of.Name, place))
		t.typeNames[of] = name
		t.pending = append(t.pending, func() jsonval.Member {
			o := t.keywordsOfType(of, name)
			o.flag("writeOnly", of.IsSecret)
			return jsonval.Member{Key: name, Value: o.value()}
		})
	}
	return t.typeNames[of]
}

// use returns the schema of a value of some type, at a place that may be secret.
func (t *Table) use(of *shape.Type, place string, isSecret bool) *jsonval.Value {
	var o object
	switch {
	case of.Kind == shape.Pointer:
		return t.use(of.Elem, place, isSecret)
	case of.Check == nil && (!of.Named() || of.Kind == shape.Enum && len(of.Constants) <= maxInlineValues):
		o = t.keywordsOfType(of, place)
	case !isSecret:
		return jsonval.NewString(t.declare(of, place))
	default:
		o.list("allOf", jsonval.NewString(t.declare(of, place)))
	}
	o.flag("writeOnly", isSecret)
	return o.subschema()
}

// maxInlineValues is the longest enum that is repeated wherever it is used.
const maxInlineValues = 8

func (t *Table) keywordsOfType(of *shape.Type, place string) (o object) {
	switch of.Kind {
	case shape.Bool:
		o.types(schema.Boolean)
	case shape.Int, shape.Float:
		o.number(of)
		t.HasMultiples = t.HasMultiples || len(of.MultipleOf) > 0
	case shape.String:
		o.types(schema.String)
		t.stringRules(&o, of.Rules)
	case shape.Enum:
		o.enum(of, of.IsConst)
	case shape.Nullable, shape.Wrapper:
		o.flag("nullable", of.Kind == shape.Nullable)
		o.flag("listsNull", of.ListsNull)
		o.list("allOf", t.use(of.Elem, place, of.ElemIsSecret))
	case shape.List:
		o.types(schema.Array)
		o.span("itemCount", of.Count)
		o.flag("uniqueItems", of.Unique)
		o.add("items", t.use(of.Elem, place+"[]", of.ElemIsSecret))
	case shape.Map, shape.Struct:
		t.members(&o, of, place)
	case shape.Union:
		t.variants(&o, of, place)
	}
	if of.User != nil && (of.IsParsed() || of.Kind == shape.Int) {
		t.userType(&o, of)
	}
	if of.Check != nil {
		o.add("rules", t.rules(of.Check))
		o.flag("partial", of.Check.SkipsToolRules)
	}
	return o
}

func (o *object) number(of *shape.Type) {
	if of.Kind == shape.Int {
		o.types(schema.Integer)
	} else {
		o.types(schema.Numeric)
	}
	o.goNumber(of)
	o.numbers("minimum", of.Least)
	o.numbers("maximum", of.Most)
	o.numbers("exclusiveMinimum", of.Above)
	o.numbers("exclusiveMaximum", of.Below)
	o.numbers("multipleOf", of.MultipleOf...)
}

func (o *object) goNumber(of *shape.Type) {
	switch {
	case of.Kind == shape.Float:
		o.texts("go", "float64")
	case of.Kind == shape.Int && of.AnySpelling:
		o.texts("go", "whole")
	case of.Kind == shape.Int:
		o.texts("go", "int64")
	}
}

func (o *object) enum(of *shape.Type, isConst bool) {
	if of.Declared != schema.AnyType {
		o.types(schema.TypesOf(of.Constants[0].Value.Kind) & of.Declared)
	}
	o.goNumber(of.Elem)
	o.listed(isConst, lists.Map(of.Constants, func(c *shape.Constant) *jsonval.Value { return c.Value }))
}

func (t *Table) members(o *object, of *shape.Type, place string) {
	o.types(schema.Object)
	var properties, defaults, implied object
	var required []string
	for _, f := range of.Fields {
		if f.IsTag {
			var tag object
			tag.enum(f.Type, true)
			tag.flag("writeOnly", f.IsSecret)
			properties.add(f.Key, tag.value())
		} else {
			properties.add(f.Key, t.use(f.Type, place+"."+f.Key, f.IsSecret))
		}
		if f.Required {
			required = append(required, f.Key)
		}
		switch {
		case f.Barred != nil:
			defaults.add(f.Key, f.Barred)
		case f.Default != nil:
			defaults.add(f.Key, f.Absent())
		case f.IsImplied && (!f.Required || f.Type.Kind == shape.Nullable):
			implied.add(f.Key, f.Absent())
		}
	}
	o.object("properties", properties)
	o.texts("required", required...)
	o.texts("fieldless", of.Fieldless...)
	o.object("default", defaults)
	o.object("implied", implied)
	if of.Kind == shape.Map {
		o.span("propertyCount", of.Count)
	}
	if of.Key != nil {
		var name object
		t.stringRules(&name, *of.Key)
		o.add("propertyNames", name.value())
	}
	o.flag("closed", of.Elem == nil)
	if of.Elem != nil && !of.IsFreeForm {
		o.add("additionalProperties", t.use(of.Elem, place+".*", of.ElemIsSecret))
	}
}

func (t *Table) variants(o *object, of *shape.Type, place string) {
	var variants object
	types := schema.NoType
	for _, v := range of.Variants {
		types |= v.JSONType
		for _, label := range v.Labels() {
			variants.add(label, t.use(v.Type, place+"."+v.Label(), v.IsSecret))
		}
	}
	if of.Tagged {
		types = schema.Object
		o.texts(map[bool]string{false: "tag", true: "literalTag"}[of.HasLiteralTags], of.Tag)
	}
	o.types(types)
	o.object("variants", variants)
	if of.Listing != nil {
		o.add("listing", t.rules(&shape.Check{Nodes: of.Listing}))
	}
}

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

func (t *Table) userType(o *object, of *shape.Type) {
	o.texts("user", UserName(of))
	if of.IsParsed() { // OrderID is "order id"
		o.texts("userWords", strings.ToLower(wordStart.ReplaceAllString(of.User.Name, "$1 $2")))
	}
	for _, known := range t.UserTypes {
		if UserName(known) == UserName(of) {
			return
		}
	}
	t.UserTypes = append(t.UserTypes, of)
}
