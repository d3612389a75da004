package schema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/schema/schematest"
)

func TestWalksNoticeEveryField(t *testing.T) {
	for _, c := range schematest.Changes(t) {
		if asserts := c.Effect == schematest.OnVerdict; c.After.IsTrue() == asserts {
			t.Errorf("with %s set, IsTrue is %t", c.Field, asserts)
		}
		if c.Subschema == nil {
			continue
		}
		if !slices.Contains(slices.Collect(c.After.Children()), c.Subschema) {
			t.Errorf("Children misses %s", c.Field)
		}
		c.After.ReplaceChildren(func(*schema.Node) *schema.Node { return schema.New() })
		if slices.Contains(slices.Collect(c.After.Children()), c.Subschema) {
			t.Errorf("replaceChildren misses %s", c.Field)
		}
	}
}

func input(t *testing.T, text string) *schema.Node {
	t.Helper()
	return loadtest.Tool(t, `{"name":"t","inputSchema":`+strings.ReplaceAll(text, "'", `"`)+`}`).Input
}

func pointers(nodes schema.Set) string {
	var all []string
	for _, n := range nodes {
		all = append(all, n.Pointer)
	}
	return strings.Join(all, " ")
}

func TestPlaces(t *testing.T) {
	root := schema.PlaceOf(input(t, `{
		'properties': {'a': {'prefixItems': [{}], 'items': {}, 'contains': {}}}, 'required': ['r'],
		'allOf': [{'patternProperties': {'^a': {}}}],
		'if': {'anyOf': [{'required': ['tested']}]}, 'then': {'properties': {'a': {}, 'b': {}}},
		'not': {'required': ['never']},
		'unevaluatedProperties': {}
	}`)).Expand()
	list := root.Member("a").Expand()
	for _, c := range [][2]string{
		{fmt.Sprint(root.Sure.Keys(), root.All().Keys()), "[a r] [a b r tested]"},
		{pointers(root.Maybe), "/if /then /if/anyOf/0"},
		{pointers(schema.MayDescribe(root.Sure[0])), " /allOf/0 /then"},
		{pointers(list.Sure), "/properties/a /allOf/0/patternProperties/^a"},
		{pointers(list.Maybe), "/then/properties/a"},
		{pointers(root.Member("b").All()), "/then/properties/b /unevaluatedProperties"},
		{pointers(root.OtherMember().Maybe), "/unevaluatedProperties /allOf/0/patternProperties/^a"},
		{pointers(list.Item(0).All()), "/properties/a/prefixItems/0 /properties/a/contains"},
		{pointers(list.Item(1).Sure), "/properties/a/items"},
		{pointers(list.AnyItem().Sure), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestBoundsAndEnumAreMerged(t *testing.T) {
	set := schema.Conjuncts(input(t, `{'properties': {'n': {
		'minimum': 1, 'maximum': 90, 'multipleOf': 0.4, 'minLength': 2, 'enum': [6, 12, 18],
		'allOf': [{'minimum': 3, 'maximum': 100, 'multipleOf': 0.6, 'maxLength': 5, 'enum': [18.0, 6]}]
	}}}`).Property("n"))
	b := set.Bounds()
	values, _ := set.Enum()
	got := fmt.Sprintln(b.Minimum.Text, b.Maximum.Text, b.Length, b.Step(schema.Numeric), b.Step(schema.Integer), values)
	if want := "3 90 {2 5} 6/5 6/1 [6 18]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
