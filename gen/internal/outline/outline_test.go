package outline_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/gentest"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/outline"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// outlineOf lets a test write ' for ".
func outlineOf(t *testing.T, input string) string {
	t.Helper()
	doc, _ := outline.Of(loadtest.Tool(t, `{"name":"t","inputSchema":`+strings.ReplaceAll(input, "'", `"`)+`}`))
	if doc == nil {
		return ""
	}
	return strings.ReplaceAll(doc.String(), `"`, "'")
}

func TestOutlines(t *testing.T) {
	for _, c := range [][2]string{
		{`{'properties':{'a':{'items':{'$ref':'#','description':'More.'}}},'required':['a']}`, ``},
		{`{'required':['a']}`, `{'properties':{'a':{}},'required':['a']}`},
		{
			`{'oneOf':[{'properties':{'op':{'const':'get'}},'required':['op']},{'properties':{'op':{'const':'put'}},'required':['op','v']}]}`,
			`{'properties':{'op':{'type':['string'],'enum':['get','put']},'v':{}},'requiredByBranch':['op','v'],'oneOf':[['op'],['op','v']]}`,
		},
		{
			`{'properties':{'a':{'anyOf':[{'const':1},{'enum':['x']}]},'b':{'anyOf':[{'const':'auto'},{'type':'integer'}]}}}`,
			`{'properties':{'a':{'enum':[1,'x']},'b':{'type':['integer'],'enum':['auto'],'otherTypes':['integer']}}}`,
		},
		{
			`{'patternProperties':{'^x':{'type':'string'}},'additionalProperties':false,'not':{'required':['xa'],'x-airgen-name':'N'}}`,
			`{'patternProperties':{'^x':true},'additionalProperties':{'type':['string']},'not':{'required':['xa']}}`,
		},
		{
			`{'properties':{'l':{'prefixItems':[{'format':'password'}],'items':false},'n':{'not':{'writeOnly':true,'type':'null'}}}}`,
			`{'properties':{'l':{'prefixItems':[{'writeOnly':true}],'items':false,'holdsSecret':true},` +
				`'n':{'not':{'writeOnly':true,'type':'null'}}},'holdsSecret':true}`,
		},
		{
			`{'properties':{'up':{'$ref':'#'},'a':{'$ref':'#/$defs/n'},'s':{'$ref':'#/$defs/s','writeOnly':true},'t':{'$ref':'#/$defs/s'}},
			'$defs':{'n':{'properties':{'next':{'$ref':'#/$defs/n'}}},'s':{'type':'string'}}}`,
			`{'properties':{'up':{'$ref':'#'},'a':{'$ref':'#/$defs/n'},'s':{'type':['string'],'writeOnly':true},'t':{'type':['string']}},` +
				`'holdsSecret':true,'$defs':{'n':{'properties':{'next':{'$ref':'#/$defs/n'}}}}}`,
		},
	} {
		if got := outlineOf(t, c[0]); got != c[1] {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

// The schemas that apply below a path of a and b depend on its last 40 keys, which makes 2^40 places.
func TestWorkIsBounded(t *testing.T) {
	var defs strings.Builder
	for i := range 40 {
		fmt.Fprintf(&defs, `'%d':{'properties':{'a':{'$ref':'#/$defs/%d'},'b':{'$ref':'#/$defs/%[2]d'}}},`, i, i+1)
	}
	got := outlineOf(t, `{'properties':{'a':{'allOf':[{'$ref':'#'},{'$ref':'#/$defs/0'}]},'b':{'$ref':'#'}},
		'$defs':{`+defs.String()+`'40':{'writeOnly':true}}}`)
	if len(got) > 100_000 || !strings.Contains(got, `{'opaque':true,'writeOnly':true}`) || strings.Contains(got, `{'opaque':true}`) {
		t.Errorf("got %d bytes: %.500s", len(got), got)
	}
}

func TestValidCallsFitTheirOutlines(t *testing.T) {
	rng, calls := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		text := gentest.RandomSchema(rng)
		for _, tool := range loadtest.Load(text, schema.Options{}, new(diag.List)) {
			doc, _ := outline.Of(tool)
			sampler := sample.New(tool, 0)
			for i := 0; i < 5 && doc != nil; i++ {
				if call, ok := sampler.Valid(); ok {
					calls++
					if !fits(doc, doc, call) {
						t.Fatalf("%s\nhas the outline %s\nwhich rules out %s", text, doc, call)
					}
				}
			}
		}
	}
	if calls < 200 {
		t.Errorf("only %d calls were tried", calls)
	}
}

// fits reports whether v keeps what an outline promises: required keys, and an enum without a type.
func fits(doc, place, v *jsonval.Value) bool {
	if ref := place.Get("$ref"); ref != nil {
		place = doc
		if name, ok := strings.CutPrefix(ref.Text, "#/$defs/"); ok {
			place = doc.Get("$defs").Get(name)
		}
	}
	if enum := place.Get("enum"); enum != nil && place.Get("type") == nil {
		return slices.ContainsFunc(enum.Items, func(listed *jsonval.Value) bool { return jsonval.Equal(listed, v) })
	}
	if required := place.Get("required"); required != nil && v.Kind == jsonval.Object &&
		slices.ContainsFunc(required.Items, func(key *jsonval.Value) bool { return v.Get(key.Text) == nil }) {
		return false
	}
	return (place == nil || place.Kind == jsonval.Object) && !slices.ContainsFunc(v.Members, func(m jsonval.Member) bool {
		return !fits(doc, place.Get("properties").Get(m.Key), m.Value)
	})
}
