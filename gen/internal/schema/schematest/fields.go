// Package schematest helps to test code that lists the fields of schema.Node by hand, and so could miss a new one.
package schematest

import (
	"math/big"
	"reflect"
	"testing"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An Effect says what a field of schema.Node bears on. Each includes those after it.
type Effect int

// The effects. A field that is not listed in effects is taken to decide verdicts.
const (
	OnVerdict Effect = iota
	OnHandler        // what a handler gets, or what lint lets pass
	OnWording        // what people and models read
	OnNothing        // where the schema was written, and how
)

var effects = map[string]Effect{
	"Default": OnHandler, "Targets": OnHandler, "Allow": OnHandler, "GoType": OnHandler,
	"Description": OnWording, "Secret": OnWording,
	"Pos": OnNothing, "Pointer": OnNothing, "Foreign": OnNothing, "Source": OnNothing, "DefName": OnNothing,
	"GoName": OnNothing, "Shared": OnNothing, "IsConst": OnNothing,
}

// A Change is two schemas that differ in one field.
type Change struct {
	Field         string
	Effect        Effect
	Before, After *schema.Node
	Subschema     *schema.Node // the one that the field holds, if any
}

// Changes returns a change for each exported field of schema.Node.
func Changes(t *testing.T) []Change {
	t.Helper()
	var changes []Change
	for _, field := range reflect.VisibleFields(reflect.TypeFor[schema.Node]()) {
		if !field.IsExported() {
			continue
		}
		c := Change{Field: field.Name, Effect: effects[field.Name], Before: schema.New()}
		if field.Name == "ContainsCount" || field.Name == "ContainsIsSilent" {
			c.Before.Contains = schema.New() // without it they mean nothing
		}
		after := *c.Before
		c.After = &after
		c.fill(t, reflect.ValueOf(c.After).Elem().FieldByIndex(field.Index))
		changes = append(changes, c)
	}
	return changes
}

// fill gives v a value other than the one that schema.New gives it.
func (c *Change) fill(t *testing.T, v reflect.Value) {
	t.Helper()
	switch target := v.Addr().Interface().(type) {
	case **schema.Node:
		c.Subschema = schema.Having(func(n *schema.Node) { n.Types = schema.String })
		*target = c.Subschema
	case **schema.Number:
		*target = &schema.Number{Text: "2", Rat: big.NewRat(2, 1)}
	case **pattern.Pattern:
		*target = pattern.MustCompile("a")
	case **jsonval.Value:
		*target = jsonval.NewString("a")
	case *schema.Types:
		*target = schema.String
	case *map[string]string:
		*target = map[string]string{"a": "b"}
	case *string:
		*target = "a"
	case *bool:
		*target = true
	case *int:
		*target = 2
	default:
		c.fillParts(t, v)
	}
}

func (c *Change) fillParts(t *testing.T, v reflect.Value) {
	t.Helper()
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		c.fill(t, v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		c.fill(t, v.Index(0))
	case reflect.Struct:
		for _, field := range v.Fields() {
			c.fill(t, field)
		}
	default:
		t.Fatalf("Node.%s holds a %s, which schematest cannot fill yet", c.Field, v.Type())
	}
}
