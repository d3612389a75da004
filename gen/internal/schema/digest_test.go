package schema_test

import (
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/schema/schematest"
)

func digestOf(t *testing.T, text string) string {
	t.Helper()
	return schema.Digest(&schema.Tool{Input: input(t, text)})
}

// Stored tickets hold these digests. Never update them: a change here makes every waiting call stale.
func TestDigestsArePinned(t *testing.T) {
	small := &schema.Tool{Input: input(t, `{'properties':{'n':{'type':'integer','maximum':50,'default':10}},'required':['n']}`)}
	const form = `{"rules":"tool","schemas":[{"properties":{"n":1},"required":["n"]},{"default":10,"maximum":50,"type":["integer"]}]}`
	if got := schema.CanonicalTool(small); got != form {
		t.Errorf("got  %s\nwant %s", got, form)
	}
	for _, c := range [][2]string{
		{"b026e3ca4dbf6f3f59add3e4dfb75cbb", `{'type':'object'}`},
		{"1a761741a069d875e6204018d64b63c9", `{'properties':{
			'a':{'enum':['x','y'],'x-airgen-targets':{'x':'https://example.com/\n','y':'é'},'default':'x'},
			'b':{'type':['number','null'],'minimum':0.5,'exclusiveMaximum':1e3,'multipleOf':0.25},
			'c':{'type':'string','minLength':1,'maxLength':9,'pattern':'^\\d+$','format':'date'},
			'd':{'prefixItems':[true],'items':false,'contains':{'const':{'k':[1.0]}},'maxContains':2,'uniqueItems':true,'minItems':1}}}`},
		{"c81ccdaf69fed85d1d44127974cb8414", `{'properties':{'next':{'$ref':'#'},'old':{'$ref':'#/$defs/s','nullable':true}},'$defs':{'s':{'type':'string'}},
			'patternProperties':{'^x':{}},'propertyNames':{'maxLength':5},'unevaluatedProperties':false,'maxProperties':3,
			'dependentRequired':{'next':['old']},'dependentSchemas':{'old':{'not':{'required':['x']}}},
			'if':{'required':['old']},'then':{'anyOf':[{},{}]},'else':{'oneOf':[{}],'allOf':[{}]}}`},
	} {
		if got := digestOf(t, c[1]); got != c[0] {
			t.Errorf("%s: got %s", c[0], got)
		}
	}
}

func TestDigestIgnoresWordsAndOrder(t *testing.T) {
	const base = `{'properties':{'a':{'enum':[1,2]},'description':{'type':'string'}},'required':['a','description']}`
	for text, same := range map[string]bool{
		`{'required':['description','a'],'properties':{'description':{'type':'string'},'a':{'enum':[2.0,1]}}}`: true,
		strings.Replace(base, `'enum'`, `'title':'A','description':'Some a.','examples':[1],'enum'`, 1):        true,
		`{'$defs':{'a':{'enum':[1,2]}},` +
			`'properties':{'a':{'$ref':'#/$defs/a'},'description':{'type':'string'}},'required':['a','description']}`: true,
		strings.Replace(base, `'string'`, `'integer'`, 1):        false,
		strings.Replace(base, `'enum'`, `'default':1,'enum'`, 1): false,
	} {
		if got := digestOf(t, text) == digestOf(t, base); got != same {
			t.Errorf("%s: same digest is %t", text, got)
		}
	}
	if schema.Digest(loadtest.Tool(t, `{"type":"object"}`)) == schema.Digest(loadtest.Spec(t, `{"type":"object"}`)) {
		t.Error("-spec leaves the digest as it is")
	}
}

func TestDigestNoticesEveryField(t *testing.T) {
	for _, c := range schematest.Changes(t) {
		counts := c.Effect == schematest.OnVerdict || c.Field == "Default" || c.Field == "Targets"
		if differs := schema.Digest(&schema.Tool{Input: c.Before}) != schema.Digest(&schema.Tool{Input: c.After}); differs != counts {
			t.Errorf("a change of %s changes the digest: %t", c.Field, differs)
		}
	}
}
