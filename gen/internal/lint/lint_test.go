package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lint"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/schema"
)

// expand lets a test write ' for ", and S for a string of limited length.
var expand = strings.NewReplacer("'", `"`, ":S", `:{"type":"string","maxLength":99}`).Replace

// tool makes a definition whose own text lints clean.
func tool(input string) string {
	return `{'name':'t','description':'Never writes.','inputSchema':` + input + `}`
}

// with makes a tool that has these properties.
func with(properties string) string {
	return tool(`{'type':'object','properties':{` + properties + `}}`)
}

func check(t *testing.T, tool *schema.Tool, disabled ...string) []lint.Finding {
	t.Helper()
	var diags diag.List
	findings := lint.Check([]*schema.Tool{tool}, disabled, &diags)
	if diags.Errors() > 0 {
		t.Fatal(diags.Sorted())
	}
	return findings
}

func errorsOf(t *testing.T, definition string) []lint.Finding {
	t.Helper()
	return slices.DeleteFunc(check(t, loadtest.Tool(t, definition)), func(f lint.Finding) bool { return !f.Error })
}

// summary gives each finding as "rule path".
func summary(findings []lint.Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, strings.TrimSpace(f.Rule+" "+f.Path))
	}
	return strings.Join(lines, ", ")
}

// wantFindings takes pairs of a definition and the summary of all its findings.
func wantFindings(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := summary(check(t, loadtest.Tool(t, expand(c[0])))); got != c[1] {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestErrorsAtAnyDepth(t *testing.T) {
	for _, c := range []struct{ input, path, label string }{
		{`{'properties':{'a':{'properties':{'b':{'properties':{'cmd':S}}}}}}`, "/properties/a/properties/b/properties/cmd", "a.b.cmd"},
		{`{'properties':{'commands':{'type':'array','items':S}}}`, "/properties/commands/items", "commands[]"},
		{`{'properties':{'commands':{'type':'array'}}}`, "/properties/commands", "commands[]"},
		{`{'properties':{'argv':{'type':'array','prefixItems':[{'const':'ls'},{'type':'string'}],'items':false}}}`, "/properties/argv/prefixItems/1", "argv[1]"},
		{`{'properties':{'argv':{'type':'array','unevaluatedItems':S}}}`, "/properties/argv/unevaluatedItems", "argv[]"},
		{`{'properties':{'argv':{'type':'array','contains':S,'unevaluatedItems':false}}}`, "/properties/argv/contains", "argv[]"},
		{`{'properties':{'steps':{'items':{'properties':{'cmd':S}}}}}`, "/properties/steps/items/properties/cmd", "steps[].cmd"},
		{`{'properties':{'commands':{'type':'object','additionalProperties':S}}}`, "/properties/commands/additionalProperties", "commands.*"},
		{
			`{'properties':{'jobs':{'propertyNames':{'enum':['x']},'additionalProperties':{'properties':{'cmd':S}}}}}`,
			"/properties/jobs/additionalProperties/properties/cmd", "jobs.*.cmd",
		},
		{
			`{'properties':{'jobs':{'patternProperties':{'^j\\d$':{'properties':{'cmd':S}}}}}}`,
			`/properties/jobs/patternProperties/^j\d$/properties/cmd`, "jobs.*.cmd",
		},
		{
			`{'properties':{'waits':{'propertyNames':{'description':'A shell command.'},'additionalProperties':{'type':'integer'}}}}`,
			"/properties/waits/propertyNames", "waits keys",
		},
		{`{'properties':{'a':{'$ref':'#/$defs/A'}},'$defs':{'A':{'properties':{'cmd':S}}}}`, "/$defs/A/properties/cmd", "a.cmd"},
		{`{'properties':{'cmd':{'$ref':'#/$defs/A'}},'$defs':{'A':S}}`, "/properties/cmd", "cmd"},
		{`{'properties':{'a':{'$ref':'#/$defs/ShellCommand','description':'The first.'}},'$defs':{'ShellCommand':S}}`, "/properties/a", "a"},
		{`{'properties':{'a':{'description':'Shell commands.','items':{'description':'One.'},'type':'array'}}}`, "/properties/a/items", "a[]"},
		{`{'properties':{'cmd':S,'next':{'$ref':'#'},'all':{'items':{'$ref':'#'}}}}`, "/properties/cmd", "cmd"},
		{`{'properties':{'cmd':{'anyOf':[{'type':'null'},{'enum':['ls']},{'type':'string'}]}}}`, "/properties/cmd", "cmd"},
		{`{'properties':{'cmd':{}}}`, "/properties/cmd", "cmd"},
		{`{'allOf':[{'properties':{'cmd':S}}]}`, "/allOf/0/properties/cmd", "cmd"},
		{`{'oneOf':[{'properties':{'k':{'const':1},'cmd':{'const':'ls'}}},{'properties':{'k':{'const':2},'cmd':S}}],'required':['k']}`, "/oneOf/1/properties/cmd", "cmd"},
		{`{'properties':{'k':S,'cmd':S},'if':{'required':['k']},'then':{'properties':{'cmd':{'const':'ls'}}}}`, "/properties/cmd", "cmd"},
		{`{'properties':{'k':S},'dependentSchemas':{'k':{'properties':{'cmd':S}}},'required':['k']}`, "/dependentSchemas/k/properties/cmd", "cmd"},
		{`{'properties':{'k':S},'if':{'properties':{'cmd':{'const':'ls'}}},'then':{'required':['k']}}`, "", "cmd"},
		{`{'required':['cmd']}`, "", "cmd"},
		{`{'properties':{'a/b~':{'properties':{'cmd':S}}}}`, "/properties/a~1b~0/properties/cmd", "a/b~.cmd"},
	} {
		got := errorsOf(t, expand(tool(c.input)))
		if len(got) != 1 || got[0].Rule != "shell" || got[0].Path != c.path || got[0].Example == "" ||
			!strings.HasPrefix(got[0].Message, fmt.Sprintf("%q is a command", c.label)) {
			t.Errorf("%s\ngot %+v\nwant an error with an example for %s at %s", c.input, got, c.label, c.path)
		}
	}
}

func TestErrorsAreClearedWhereverTheConstraintStands(t *testing.T) {
	for _, input := range []string{
		`{'properties':{'cmd':{'enum':['ls; id']}}}`,
		`{'properties':{'cmd':{'type':'integer'},'path':{'type':'boolean'},'url':false}}`,
		`{'properties':{'cmd':{'oneOf':[{'const':'a'},{'const':'b'},{'type':'null'}]}}}`,
		`{'properties':{'cmd':{'$ref':'#/$defs/A','type':'string'}},'$defs':{'A':{'enum':['ls']}}}`,
		`{'properties':{'cmd':S},'allOf':[{'properties':{'cmd':{'pattern':'^echo [a-z]+$'}}}]}`,
		`{'properties':{'cmd':S},'anyOf':[{'properties':{'cmd':{'const':'a'}}},{'properties':{'cmd':{'const':'b'}}}]}`,
		`{'properties':{'cmd':S},'patternProperties':{'^c':{'enum':['ls']}}}`,
		`{'properties':{'commands':{'type':'array','items':{'enum':['ls']}}}}`,
		`{'properties':{'commands':{'type':'array','maxItems':0}}}`,
		`{'properties':{'a':{'const':{'cmd':'ls'},'properties':{'cmd':S}}}}`,
		`{'properties':{'a':S},'not':{'required':['cmd']},'$defs':{'Unused':{'properties':{'cmd':S}}}}`,
		`{'properties':{'path':{'type':'string','not':{'anyOf':[{'pattern':'\\.\\.'},{'pattern':'[/\\\\]'}]}}}}`,
		`{'properties':{'path':{'type':'string','format':'date'}}}`,
	} {
		if got := errorsOf(t, expand(tool(input))); len(got) > 0 {
			t.Errorf("%s\ngot %+v", input, got)
		}
	}
}

func TestEachUserOfADefinitionIsReported(t *testing.T) {
	input := `{'properties':{'tags':{'$ref':'#/$defs/L'},'commands':{'$ref':'#/$defs/L'},'scripts':{'$ref':'#/$defs/L'},
		'a':{'properties':{'x':{'$ref':'#/$defs/L'}}},'b':{'properties':{'x':{'$ref':'#/$defs/L','description':'File paths.'}}}},
		'$defs':{'L':{'type':'array','items':S}}}`
	const want = "shell /$defs/L/items, shell /$defs/L/items, path /$defs/L/items"
	if got := summary(errorsOf(t, expand(tool(input)))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAllow(t *testing.T) {
	const shell = `'x-airgen-allow':{'shell':'sandboxed'}`
	wantFindings(t, [][2]string{
		{with(`'cmd':{'type':'string',` + shell + `},'script':S`), "unbounded-string /properties/cmd, shell /properties/script"},
		{with(`'a':{'type':'object','properties':{'cmd':S,'url':S},` + shell + `},'cmd':S`), "url /properties/a/properties/url, shell /properties/cmd"},
		{`{'name':'t','description':'Never.',` + shell + `,'inputSchema':{'properties':{'cmd':S}}}`, ""},
		{`{'name':'t','x-airgen-allow':{'no-description':'plain'},'inputSchema':{}}`, ""},
		{`{'type':'object','properties':{'cmd':S},'x-airgen-allow':{'shell':'sandboxed','no-description':'plain'}}`, ""},
		// One use of a definition does not speak for another, nor one branch for the rest.
		{
			tool(`{'properties':{'a':{'$ref':'#/$defs/A',` + shell + `},'b':{'$ref':'#/$defs/A'}},'$defs':{'A':{'type':'object','properties':{'cmd':S}}}}`),
			"shell /$defs/A/properties/cmd",
		},
		{with(`'cmd':{'maxLength':9,'anyOf':[{'type':'string',` + shell + `},{'type':'string'}]}`), "shell /properties/cmd"},
	})
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ definition, disable, want string }{
		{with(`'cmd':{'x-airgen-allow':{'shell':' '}}`), "", `needs a reason for "shell"`},
		{with(`'cmd':{'x-airgen-allow':{'shell':true}}`), "", `needs a reason for "shell"`},
		{with(`'cmd':{'x-airgen-allow':['shell']}`), "", "must give a reason"},
		{with(`'cmd':{'x-airgen-allow':{'shel':'why'}}`), "", `no lint rule "shel"; did you mean "shell"?`},
		{`{'name':'t','x-airgen-allow':{'everything':'why'},'inputSchema':{}}`, "", "the rules are shell, path"},
		{`{'name':'t','inputSchema':{},'outputSchema':{'type':'object','x-airgen-allow':{'everything':'why'}}}`, "", "no lint rule"},
		{with(``), "untypd", `did you mean "untyped"?`},
		{with(``), "shell", "-disable takes only warnings"},
	} {
		var diags diag.List
		lint.Check(loadtest.Load(expand(c.definition), schema.Options{}, &diags), strings.Fields(c.disable), &diags)
		if got := fmt.Sprint(diags.Sorted()); diags.Errors() == 0 || !strings.Contains(got, c.want) {
			t.Errorf("%s\ngot %s, want %s", c.definition, got, c.want)
		}
	}
}

func TestDisable(t *testing.T) {
	got := summary(check(t, loadtest.Tool(t, expand(`{'properties':{'a':{'type':'string'},'b':{}}}`)), "no-description", "untyped"))
	if want := "unbounded-string /properties/a"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSpec(t *testing.T) {
	for _, c := range [][2]string{
		{`{'type':'object','properties':{'a':S}}`, "open-object"},
		{`{'type':'object','properties':{'a':S},'additionalProperties':false}`, ""},
		{`{'type':'string','maxLength':99,'description':'A shell command.'}`, "shell"},
		{`{'type':'array','maxItems':9,'items':{'type':'string','format':'uri','maxLength':99}}`, "url /items"},
		{`{'type':'string','format':'date'}`, "unbounded-string"},
		{`{'type':'object','properties':{'path':{'type':'string','format':'uuid','maxLength':99}},'additionalProperties':false}`, "path /properties/path"},
		{`{'minLength':1}`, "untyped"},
	} {
		if got := summary(check(t, loadtest.Spec(t, expand(tool(c[0]))))); got != c[1] {
			t.Errorf("%s\ngot %s, want %s", c[0], got, c[1])
		}
	}
}

func TestManyConditions(t *testing.T) {
	var properties, conditions []string
	for i := range 60 {
		properties = append(properties, fmt.Sprintf(`'p%d':S`, i))
		conditions = append(conditions, fmt.Sprintf(`{'if':{'required':['p%d']},'then':{'properties':{'p%d':{'minLength':1}}}}`, i, i))
	}
	input := `{'properties':{'cmd':S,` + strings.Join(properties, ",") + `},'allOf':[` + strings.Join(conditions, ",") + `]}`
	wantFindings(t, [][2]string{{tool(input), "shell /properties/cmd"}})
}

func TestUnionsThatMultiplyAreRefused(t *testing.T) {
	definitions := `'D0':{'type':'null'}`
	for i := range 11 {
		definitions += fmt.Sprintf(`,'D%d':{'anyOf':[{'$ref':'#/$defs/D%d'},{'$ref':'#/$defs/D%[2]d','minLength':1}]}`, i+1, i)
	}
	properties := `'p':S`
	for i := range 100 {
		properties += fmt.Sprintf(`,'p%d':{'$ref':'#/$defs/D11'}`, i)
	}
	var diags diag.List
	definition := expand(tool(`{'properties':{` + properties + `},'$defs':{` + definitions + `}}`))
	lint.Check([]*schema.Tool{loadtest.Tool(t, definition)}, nil, &diags)
	if got := fmt.Sprint(diags.Sorted()); !strings.Contains(got, "too many ways") {
		t.Errorf("got %s", got)
	}
}
