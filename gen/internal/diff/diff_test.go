package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diff"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

func compare(before, after *schema.Tool, accepted map[string]bool) diff.Tool {
	return diff.Compare([]*schema.Tool{before}, []*schema.Tool{after}, diff.Options{Accepted: accepted})[0]
}

// expand lets a test write ' for ", and S, I and N for the commonest schemas.
var expand = strings.NewReplacer("'", `"`, ":S", `:{"type":"string"}`, ":I", `:{"type":"integer"}`, ":N", `:{"type":"number"}`).Replace

// property makes a schema the one property v.
func property(text string) string { return `{'type':'object','properties':{'v':` + text + `}}` }

func tagged(tag, properties string) string {
	return `{'type':'object','properties':{'kind':{'const':'` + tag + `'}` + properties + `},'required':['kind']}`
}

func tree(name string) string {
	return `{'type':'object','properties':{'name':` + name + `,'children':{'type':'array','items':{'$ref':'#'}}}}`
}

// rare holds one of each uncommon keyword, beside the schema of n.
func rare(n string) string {
	return `{'properties':{'n':` + n + `,'mode':{'enum':['a','b']},'list':{'type':'array','contains':{'properties':{'id':I},'required':['id']}},
		'pair':{'prefixItems':[{'type':'string'}],'unevaluatedItems':false}},
		'patternProperties':{'^x-':S},'propertyNames':{'maxLength':9},'dependentRequired':{'list':['mode']},
		'dependentSchemas':{'pair':{'properties':{'more':S}}},'not':{'required':['list','pair']},
		'if':{'properties':{'mode':{'const':'a'}}},'then':{'required':['n']},'else':{'properties':{'why':S}},
		'anyOf':[{'required':['mode']},{'required':['n']}],'unevaluatedProperties':false}`
}

// check wants the verdict, a sound witness exactly when that is wider, and a change that says want.
func check(t *testing.T, before, after string, verdict diff.Verdict, want string) {
	t.Helper()
	a, b := loadtest.Tool(t, expand(before)), loadtest.Tool(t, expand(after))
	got := compare(a, b, nil)
	var messages string
	for _, c := range got.Changes {
		messages += fmt.Sprintf("%s %s\n", c.Path, c.Message)
	}
	if got.Verdict != verdict || !strings.Contains(messages, expand(want)) {
		t.Errorf("%s\n%s\ngot %s\n%.2000swant %s %s", before, after, got.Verdict, messages, verdict, want)
	}
	call := []byte(got.Witness)
	if witnessed := got.Witness != ""; witnessed != (verdict == diff.Wider && !strings.Contains(want, "approval")) ||
		witnessed && (oracle.Judge(a, call) != oracle.Invalid || oracle.Judge(b, call) != oracle.Valid) {
		t.Errorf("%s\n%s\nthe witness is %q", before, after, got.Witness)
	}
}

func TestRefactoringsAreSame(t *testing.T) {
	pairs := [][2]string{
		{`{'properties':{'a':S,'b':I},'required':['a','b']}`, `{'required':['b','a'],'properties':{'b':I,'a':S}}`},
		{`{'properties':{'a':I}}`, `{'properties':{'a':{'$ref':'#/$defs/A'}},'$defs':{'A':I}}`},
		{`{'properties':{'a':S,'b':I},'required':['a']}`, `{'allOf':[{'properties':{'a':S}},{'properties':{'b':I},'required':['a']}]}`},
		{`{'properties':{'a':S}}`, `{'type':'object','properties':{'a':S},'additionalProperties':false}`},
		{`{'properties':{'a':S},'additionalProperties':false}`, `{'allOf':[{'properties':{'a':S}}],'unevaluatedProperties':false}`},
		{`{'properties':{'a':S,'b':S},'dependentRequired':{'a':['b']}}`, `{'properties':{'a':S,'b':S},'dependencies':{'a':['b']}}`},
		{tree(`{'type':'integer'}`), `{'$ref':'#/$defs/T','$defs':{'T':{'type':'object','properties':{'name':I,'children':{'type':'array','items':` +
			tree(`{'type':'integer'}`) + `}}}}}`},
		{rare(`{'type':'integer','minimum':1}`), rare(`{'type':'integer','exclusiveMinimum':0}`)},
	}
	for _, p := range [][2]string{
		{`{'type':['integer','null']}`, `{'anyOf':[{'type':'null'},{'type':'integer'}]}`},
		{`{'type':'string','nullable':true}`, `{'oneOf':[{'type':'string'},{'type':'null'}]}`},
		{`{'type':['object','null'],'properties':{'a':N}}`, `{'anyOf':[{'type':'object','properties':{'a':N}},{'type':'null'}]}`},
		{`{'const':'a'}`, `{'type':'string','enum':['a']}`},
		{`{'enum':['a','b']}`, `{'oneOf':[{'const':'b'},{'const':'a'}]}`},
		{`{'enum':['a','b']}`, `{'type':'string','pattern':'^[ab]$'}`},
		{`{'type':'integer','enum':[1,2,3]}`, `{'type':'integer','minimum':1,'maximum':3}`},
		{`{'type':'integer','minimum':1,'maximum':999}`, `{'type':'integer','exclusiveMinimum':0,'exclusiveMaximum':1000}`},
		{`{'type':'number','exclusiveMinimum':0}`, `{'type':'number','minimum':0,'exclusiveMinimum':true}`},
		{`{'type':'number','multipleOf':6}`, `{'type':'number','allOf':[{'multipleOf':2},{'multipleOf':3}]}`},
		{`{'type':'string','pattern':'^[0-9][0-9]*$'}`, `{'type':'string','pattern':'^\\d+$','minLength':1}`},
		{`{'type':'string','pattern':'^[a-z]{1,8}$'}`, `{'type':'string','pattern':'^[a-z]+$','maxLength':8}`},
		{`{'type':'array','items':[{'type':'string'}],'additionalItems':false}`, `{'type':'array','prefixItems':[{'type':'string'}],'maxItems':1}`},
		{`{'oneOf':[` + tagged("a", `,'n':I`) + `,` + tagged("b", `,'n':S`) + `]}`, `{'anyOf':[` + tagged("b", `,'n':S`) + `,` + tagged("a", `,'n':I`) + `]}`},
		{`{'type':'object'}`, `{'anyOf':[{'type':'object','required':['a']},{'type':'object','additionalProperties':true}]}`},
		{`{'type':'integer','default':1}`, `{'allOf':[{'type':'integer','default':1}]}`},
		{`{'type':'integer'}`, `{'type':'integer','default':'refused'}`},
		{`{'type':'number','default':10}`, `{'type':'number','default':1.0e1}`},
		{`{'anyOf':[{'type':'integer','default':1},{'type':'string','default':'a'}]}`, `{'anyOf':[{'type':'string','default':'a'},{'type':'integer','default':1}]}`},
		{`{'type':'string','format':'uuid','maxLength':40}`, `{'type':'string','format':'uuid'}`},
		{`{'type':'string','format':'uri','minLength':1}`, `{'type':'string','format':'uri'}`},
	} {
		pairs = append(pairs, [2]string{property(p[0]), property(p[1])})
	}
	for _, p := range pairs {
		check(t, p[0], p[1], diff.Same, "")
		check(t, p[1], p[0], diff.Same, "")
	}
	check(t, property(`{'description':'a'}`), property(`{'description':'b'}`), diff.Same, "/properties/v v: the description changed")
}

// Each of these is wider, and narrower when it is undone.
func TestWidenings(t *testing.T) {
	type widening struct{ before, after, want string }
	cases := []widening{
		{`{'properties':{'a':S}}`, `{'properties':{'a':S,'force':{'type':'boolean'}}}`, "/properties/force force: now allowed, as a boolean"},
		{`{'properties':{'a':S},'required':['a']}`, `{'properties':{'a':S}}`, "required loses 'a'"},
		{`{'properties':{'a':S}}`, `{'properties':{'a':S},'additionalProperties':true}`, "(other keys): now allowed, as any value"},
		{`{'patternProperties':{'^x-a':S}}`, `{'patternProperties':{'^x-':S}}`, "(keys matching '^x-'): now allowed"},
		{`{'properties':{'a':S,'b':S},'dependentRequired':{'a':['b']}}`, `{'properties':{'a':S,'b':S}}`, "dependentRequired loses 'b' with 'a'"},
		{`{'properties':{'a':S,'b':S},'not':{'required':['a','b']}}`, `{'properties':{'a':S,'b':S}}`, "the conditions"},
		{`{'properties':{'a':S,'b':S},'if':{'required':['a']},'then':{'required':['b']}}`, `{'properties':{'a':S,'b':S}}`, ""},
		{tree(`{'type':'string','maxLength':5}`), tree(`{'type':'string','maxLength':6}`), "name: maxLength was 5, is now 6"},
		{rare(`{'type':'integer','maximum':5}`), rare(`{'type':'integer','maximum':500}`), "n: maximum was 5, is now 500"},
	}
	for _, c := range []widening{
		{`{'enum':['a','b']}`, `{'enum':['a','b','c']}`, "/properties/v v: now allows 'c'"},
		{`{'enum':[1000,2.50]}`, `{'enum':[1e3,2.5,7]}`, "v: now allows 7\n"},
		{`{'enum':['a']}`, `{'type':'string'}`, "was 'a', is now a string"},
		{`{'type':'string'}`, `{'type':['string','null']}`, "now allows null"},
		{`{'type':'integer'}`, `{'type':'number'}`, "was an integer, is now a number"},
		{`{'type':'integer','enum':[1]}`, `{'enum':[1]}`, "how a number may be written"},
		{`{'type':'number','exclusiveMaximum':1}`, `{'type':'number','maximum':1}`, "exclusiveMaximum was 1, is now none"},
		{`{'type':'number','minimum':0.25}`, `{'type':'number','minimum':0.24}`, "minimum was 0.25, is now 0.24"},
		{`{'type':'integer','multipleOf':10}`, `{'type':'integer','multipleOf':5}`, "multipleOf was 10, is now 5"},
		{`{'type':'string','maxLength':4000}`, `{'type':'string'}`, "maxLength was 4000, is now none"},
		{`{'type':'string','format':'uuid'}`, `{'type':'string'}`, "format was uuid, is now none"},
		{`{'type':'string','format':'uri'}`, `{'type':'string','format':'uri-reference'}`, "format was uri"},
		{`{'type':'string','pattern':'^[a-z]+$'}`, `{'type':'string','pattern':'^[a-z/]+$'}`, "pattern was"},
		{`{'type':'string','pattern':'^(?!.*\\.\\.)[a-z.]+$'}`, `{'type':'string','pattern':'^[a-z.]+$'}`, "pattern was"},
		{`{'type':'string','not':{'enum':['root']}}`, `{'type':'string'}`, "the conditions on a string"},
		{`{'type':'array','maxItems':30}`, `{'type':'array','maxItems':31}`, "the number of items was at most 30, is now at most 31"},
		{`{'type':'array','uniqueItems':true}`, `{'type':'array'}`, "uniqueItems was true, is now false"},
		{`{'type':'array','contains':{'const':'a'}}`, `{'type':'array','contains':{'enum':['a','b']}}`, "contains changed"},
		{`{'type':'object','properties':{'a':{}}}`, `{'type':'object'}`, "v.(other keys): now allowed"},
		{`{'type':'object','propertyNames':{'maxLength':3}}`, `{'type':'object'}`, "propertyNames changed"},
		{`{'type':'string'}`, `{'anyOf':[{'type':'string'},{'type':'array','items':S}]}`, "now allows an array"},
		{`{'type':'object','properties':{'a':S}}`, `{'anyOf':[{'type':'object','properties':{'a':S}},{'type':'object','properties':{'b':S}}]}`, "v.b: now allowed"},
		{`{'type':'string'}`, `{}`, "now allows an object"},
		{`{'oneOf':[` + tagged("a", "") + `]}`, `{'oneOf':[` + tagged("a", "") + `,` + tagged("b", "") + `]}`, "/oneOf/1 v: now allows an object whose 'kind' is 'b'"},
		{
			`{'type':'array','items':{'anyOf':[` + tagged("a", `,'n':I`) + `,` + tagged("b", `,'n':{'type':'integer','maximum':3}`) + `]}}`,
			`{'type':'array','items':{'anyOf':[` + tagged("a", `,'n':I`) + `,` + tagged("b", `,'n':I`) + `]}}`,
			"/properties/v/items/anyOf/1/properties/n v[].n: maximum was 3, is now none",
		},
	} {
		cases = append(cases, widening{property(c.before), property(c.after), c.want})
	}
	for _, c := range cases {
		check(t, c.before, c.after, diff.Wider, c.want)
		check(t, c.after, c.before, diff.Narrower, "")
	}
}

func TestMixedAndDoubtfulChanges(t *testing.T) {
	check(t, property(`{'enum':['a','b','c']}`), property(`{'enum':['a','d']}`), diff.Wider, "now allows 'd'; no longer allows 'b', 'c'")
	// Requiring a key makes it known.
	check(t, `{'properties':{'a':S}}`, `{'properties':{'a':S},'required':['b']}`, diff.Wider, "b: now allowed")
	// Every uuid has a dash, but of a format only the name and the length are known.
	check(t, property(`{'type':'string','format':'uuid','pattern':'-'}`), property(`{'type':'string','format':'uuid'}`), diff.Unproven, "pattern")
	// A float64 rounds the last of these past the maximum.
	const odd = `'maximum':9007199254740995}`
	check(t, property(`{'type':'number',`+odd), property(`{'type':'integer',`+odd), diff.Wider, "is now an integer")
	check(t, property(`{'type':'number',`+odd), property(`{'type':'integer','enum':[9007199254740995]}`), diff.Unproven, "")
	check(t, property(`{'type':'number','minimum':0.1,'maximum':1e30}`), property(`{'type':'integer','minimum':1}`), diff.Narrower, "")
	// The integers of a tuple are not held in an int64.
	check(t, property(`{'type':'array','items':I}`), property(`{'type':'array','prefixItems':[{'type':'integer'}],'items':I}`), diff.Unproven, "held")
}

// A float64 refuses 9007199254740993 wherever its neighbour would be refused, and an int64 does not.
func TestRoundingMayRefuseWhatAnIntegerTakes(t *testing.T) {
	for _, form := range []string{
		`{%s,'multipleOf':3}`,
		`{%s,'not':{'multipleOf':2}}`,
		`{'type':'array','uniqueItems':true,'items':{%s}}`,
		`{'type':['array','null'],'uniqueItems':true,'items':{'type':'object','properties':{'x':{%s}}}}`,
		`{'type':'object','properties':{'x':{%s}},'not':{'properties':{'x':{'const':9007199254740992}}}}`,
	} {
		with := func(keywords string) string { return property(fmt.Sprintf(form, keywords)) }
		number := with(`'type':'number'`)
		check(t, number, with(`'type':'integer'`), diff.Unproven, "is now an integer")
		check(t, number, with(`'type':'integer','minimum':0,'maximum':1000000`), diff.Narrower, "")
		check(t, number, with(`'type':'number','minimum':0`), diff.Narrower, "")
	}
	unique := func(items string) string {
		return property(`{'type':'array','uniqueItems':true,'items':` + items + `}`)
	}
	check(t, unique(`{'type':'number'}`), unique(`{'type':'integer','enum':[9007199254740992,9007199254740993]}`), diff.Unproven, "")
	check(t, `{'properties':{'a':N,'b':{'type':'array','uniqueItems':true,'items':N}}}`,
		`{'properties':{'a':I,'b':{'type':'array','uniqueItems':true,'items':N}}}`, diff.Narrower, "")
}

func TestSpec(t *testing.T) {
	closed := loadtest.Spec(t, expand(`{'type':'object','properties':{'a':S},'additionalProperties':false}`))
	open := loadtest.Spec(t, expand(`{'type':'object','properties':{'a':S}}`))
	free := loadtest.Spec(t, expand(`{'type':'object'}`))
	for _, c := range [][2]*schema.Tool{{closed, open}, {open, free}} {
		if wider, narrower := compare(c[0], c[1], nil), compare(c[1], c[0], nil); wider.Verdict != diff.Wider || narrower.Verdict != diff.Narrower {
			t.Errorf("got %v and %v", wider, narrower)
		}
	}
}

func TestGuards(t *testing.T) {
	tool := func(extension string) string {
		return `{'properties':{'dry':{'type':'boolean'},'env':S}` + extension + `}`
	}
	const always, unlessDry = `,'x-airgen-approval':true`, `,'x-airgen-approval':{'unless':{'dry':true}}`
	const unlessBoth = `,'x-airgen-approval':{'unless':{'env':'dev','dry':true}}`
	for _, c := range [][3]string{
		{always, ``, "approval was always needed, is now never needed"},
		{always, unlessDry, "approval was always needed, is now needed unless 'dry' is true"},
		{unlessBoth, unlessDry, "approval"},
		{`,'x-airgen-max-bytes':100`, ``, "the size cap was 100 bytes, is now 1048576 bytes"},
	} {
		check(t, tool(c[0]), tool(c[1]), diff.Wider, c[2])
		check(t, tool(c[1]), tool(c[0]), diff.Narrower, "")
	}
	check(t, tool(unlessDry), tool(`,'x-airgen-approval':{'unless':{'dry':false}}`), diff.Wider, "approval")
	check(t, tool(``), tool(`,'x-airgen-allow':{'shell':'why'}`), diff.Unproven, "the lint rule 'shell' is now silenced")
	check(t, tool(`,'x-airgen-allow':{'shell':'why'}`), tool(``), diff.Same, "no longer silenced")

	defaults := func(a, b string) string {
		return `{'oneOf':[` + tagged("a", `,'n':{'default':`+a+`}`) + `,` + tagged("b", `,'n':{'default':`+b+`}`) + `]}`
	}
	for _, c := range [][3]string{
		{`{'type':'boolean','default':true}`, `{'type':'boolean','default':false}`, "v: the default was true, is now false"},
		{`{'type':'boolean','default':true}`, `{'type':'boolean'}`, "the default was true, is now none"},
		{defaults("1", "2"), defaults("2", "1"), "v.n: the default was 1, is now 2"},
		{`{'enum':['a'],'x-airgen-targets':{'a':'x'}}`, `{'enum':['a'],'x-airgen-targets':{'a':'y'}}`, "the target of 'a' was 'x', is now 'y'"},
		{`{'type':'string'}`, `{'type':'string','x-airgen-allow':{'path':'why'}}`, "is now silenced"},
		{`{'type':'string','writeOnly':true}`, `{'type':'string'}`, "v: no longer a secret"},
	} {
		check(t, property(c[0]), property(c[1]), diff.Unproven, c[2])
	}
}

// In each of these the same defaults and targets are written, yet the handler gets another.
func TestDeliveries(t *testing.T) {
	const x, y = `{'enum':['a'],'x-airgen-targets':{'a':'x'}}`, `{'enum':['a'],'x-airgen-targets':{'a':'y'}}`
	const filled = `{'type':'object','default':{'a':1,'b':2.50},'properties':{'a':I}`
	for _, c := range [][3]string{
		{`{'type':'number','default':0.50}`, `{'type':'integer','default':0.50}`, "/properties/v v: the default was 0.5, is now none"},
		{`{'enum':['a','b'],'default':'b'}`, `{'enum':['a'],'default':'b'}`, "the default was 'b', is now none"},
		{filled + `,'additionalProperties':true}`, filled + `}`, "the default was {'a':1,'b':2.5}, is now none"},
		{`{'default':'refused','allOf':[{'type':'integer','default':1}]}`, `{'type':'integer','default':1}`, "the default was none, is now 1"},
		{`{'allOf':[{'default':1},{'default':2}]}`, `{'allOf':[{'default':2},{'default':1}]}`, "the default was 1, is now 2"},
		{`{'anyOf':[{'type':'integer','default':1},{'type':'string'}]}`, `{'type':['integer','string'],'default':1}`, "the default was none, is now 1"},
		{`{'allOf':[` + x + `,` + y + `]}`, `{'allOf':[` + y + `,` + x + `]}`, "the target of 'a' was 'x', is now 'y'"},
	} {
		check(t, property(c[0]), property(c[1]), diff.Unproven, c[2])
		nested := func(v string) string {
			return property(`{'type':'array','items':{'oneOf':[` + tagged("a", "") + `,` + tagged("b", `,'v':`+v) + `]}}`)
		}
		check(t, nested(c[0]), nested(c[1]), diff.Unproven, "v[].v: the ")
	}
	// No call gets the default of a required argument.
	required := func(values string) string {
		return `{'properties':{'v':{'enum':` + values + `,'default':'b'}},'required':['v']}`
	}
	check(t, required(`['a','b']`), required(`['a']`), diff.Narrower, "")
}

func acceptAll(result diff.Tool) map[string]bool {
	ids := map[string]bool{}
	for _, c := range result.Changes {
		ids[c.ID] = true
	}
	return ids
}

func TestLargeUnions(t *testing.T) {
	union := func(branch, v string, reversed bool) string {
		var branches []string
		for i := range 20 {
			branches = append(branches, fmt.Sprintf(branch, i))
		}
		branches[0] = strings.Replace(branches[0], "{}", v, 1)
		if reversed {
			slices.Reverse(branches)
		}
		return property(`{'anyOf':[` + strings.Join(branches, ",") + `]}`)
	}
	// Each branch forbids the key that the others require.
	const closed = `{'type':'object','properties':{'k%d':{}},'required':['k%[1]d'],'additionalProperties':false}`
	check(t, union(closed, `{'maximum':1}`, false), union(closed, `{'maximum':2}`, true), diff.Wider, "v.k0: maximum was 1, is now 2")
	// These overlap in too many ways to go through.
	const open = `{'type':'object','properties':{'k%d':{}},'required':['k%[1]d']}`
	check(t, union(open, `{}`, false), union(open, `{}`, true), diff.Same, "")
}

func TestCostlySchemasEnd(t *testing.T) {
	t.Parallel()
	var choices, levels []string
	for i := range 10 {
		choices = append(choices, fmt.Sprintf(`{'if':{'required':['a%d']},'then':{'required':['b%d']}}`, i, i))
	}
	for i := range 30 {
		levels = append(levels, fmt.Sprintf(`'%d':{'type':'array','prefixItems':[{'$ref':'#/$defs/%[2]d'},{'$ref':'#/$defs/%[2]d'}]}`, i, i+1))
	}
	product := func(v string) string {
		return `{'properties':{'v':` + v + `},'allOf':[` + strings.Join(choices, ",") + `]}`
	}
	check(t, product(`{'enum':['a']}`), product(`{'enum':['a','b']}`), diff.Wider, "too intricate")
	check(t, product(`{'description':'a'}`), product(`{'description':'b'}`), diff.Same, "")

	doubling := func(leaf string) string {
		return `{'properties':{'v':{'$ref':'#/$defs/0'}},'$defs':{` + strings.Join(levels, ",") + `,'30':` + leaf + `}}`
	}
	check(t, doubling(`{'enum':['a','b']}`), doubling(`{'enum':['a']}`), diff.Narrower, "")
}
