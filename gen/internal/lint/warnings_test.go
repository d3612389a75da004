package lint_test

import "testing"

// wantOfProperty takes pairs of the schema of a property and the one rule that it breaks, if any.
func wantOfProperty(t *testing.T, name string, cases [][2]string) {
	t.Helper()
	for i, c := range cases {
		cases[i][0] = with(`'` + name + `':` + c[0])
		if c[1] != "" {
			cases[i][1] += " /properties/" + name
		}
	}
	wantFindings(t, cases)
}

func TestBounds(t *testing.T) {
	wantOfProperty(t, "v", [][2]string{
		{`{'type':'string'}`, "unbounded-string"},
		{`{'type':['string','null'],'pattern':'^[a-z]+$'}`, "unbounded-string"},
		{`{'anyOf':[{'type':'string','maxLength':3},{'type':'string'}]}`, "unbounded-string"},
		{`{'type':'string','pattern':'^[a-z]{1,9}$'}`, ""},
		{`{'type':'string','format':'uuid'}`, ""},
		{`{'type':'string','enum':['a']}`, ""},
		{`{'type':'string','allOf':[{'maxLength':3}]}`, ""},
		{`{'type':'number'}`, "unbounded-number"},
		{`{'type':'integer','minimum':0}`, "unbounded-number"},
		{`{'type':'integer','maximum':0}`, "unbounded-number"},
		{`{'type':'number','exclusiveMinimum':0,'exclusiveMaximum':1}`, ""},
		{`{'type':'integer','enum':[1,2]}`, ""},
		{`{'type':'array','items':S}`, "unbounded-array"},
		{`{'type':'array','items':{'enum':['a']}}`, "unbounded-array"},
		{`{'type':'array','items':{'enum':['a']},'uniqueItems':true}`, ""},
		{`{'type':'array','items':S,'maxItems':3}`, ""},
		{`{'type':'array','prefixItems':[{'type':'null'}],'items':false}`, ""},
	})
}

func TestShapes(t *testing.T) {
	wantOfProperty(t, "v", [][2]string{
		{`{}`, "untyped"},
		{`true`, "untyped"},
		{`{'type':'array','maxItems':3}`, "untyped"},
		{`{'anyOf':[{'type':'null'},{}]}`, "untyped"},
		{`{'enum':[1,'a']}`, ""},
		{`{'type':'object'}`, "open-object"},
		{`{'type':'object','properties':{'a':S},'additionalProperties':true}`, "open-object"},
		{`{'type':'object','additionalProperties':S}`, "open-object"},
		{`{'type':'object','additionalProperties':S,'maxProperties':9}`, ""},
		{`{'type':'object','properties':{'a':S}}`, ""},
		{`{'type':'object','unevaluatedProperties':false}`, ""},
		{`{'type':'object','maxProperties':0}`, ""},
	})
	wantFindings(t, [][2]string{
		{`{'name':'t','description':'Never writes.'}`, ""},
		{tool(`{'type':'object','additionalProperties':true}`), "open-object"},
	})
}

func TestUnanchoredPatterns(t *testing.T) {
	wantOfProperty(t, "v", [][2]string{
		{`{'type':'string','maxLength':9,'pattern':'[a-z]+'}`, "unanchored-pattern"},
		{`{'type':'string','maxLength':9,'pattern':'^[a-z]+'}`, "unanchored-pattern"},
		{`{'type':'string','maxLength':9,'pattern':'^a|b$'}`, "unanchored-pattern"},
		{`{'type':'string','maxLength':9,'pattern':'^a$|^b$'}`, ""},
		{`{'type':'string','maxLength':9,'pattern':'^[a-z]+$','allOf':[{'pattern':'a'}]}`, ""},
		{`{'type':'object','patternProperties':{'x-':S}}`, "unanchored-pattern"},
		{`{'type':'object','patternProperties':{'^x-[a-z]$':S,'secret':false}}`, ""},
	})
}

func TestOptionalDryRun(t *testing.T) {
	for _, name := range []string{"dry_run", "dryRun", "DRYRUN", "is-dry-run", "whatIf", "validate_only", "simulate", "preview"} {
		wantOfProperty(t, name, [][2]string{{`{'type':'boolean','default':true}`, "optional-dry-run"}})
	}
	wantFindings(t, [][2]string{
		{with(`'dryRun':{'enum':['none','server']}`), "optional-dry-run /properties/dryRun"},
		{with(`'preview':S,'dry_run_id':S,'dry_clean':{'type':'boolean'}`), ""},
		{tool(`{'properties':{'dry_run':{'type':'boolean'}},'allOf':[{'required':['dry_run']}]}`), ""},
		{tool(`{'properties':{'dry_run':{'type':'boolean'}},'anyOf':[{'required':['dry_run']},{}]}`), "optional-dry-run /properties/dry_run"},
	})
}

func TestBadDefaults(t *testing.T) {
	wantOfProperty(t, "v", [][2]string{
		{`{'enum':['a'],'default':'b'}`, "bad-default"},
		{`{'type':'boolean','default':null}`, "bad-default"},
		{`{'type':'integer','minimum':0,'maximum':5,'default':1.5}`, "bad-default"},
		{`{'type':'integer','minimum':0,'maximum':5,'default':1.0}`, ""},
		{`{'type':'integer','minimum':0,'maximum':5,'allOf':[{'default':6}]}`, "bad-default"},
		{`{'anyOf':[{'type':'boolean'},{'type':'null'}],'default':0}`, "bad-default"},
		{`{'anyOf':[{'type':'boolean'},{'type':'null'}],'default':null}`, ""},
		{`{'type':'object','properties':{'a':S},'default':{'b':''}}`, "bad-default"},
	})
}

func TestDescriptions(t *testing.T) {
	described := func(text string) string { return `{'name':'t','description':'` + text + `','inputSchema':{}}` }
	wantFindings(t, [][2]string{
		{`{'name':'t','inputSchema':{}}`, "no-description"},
		{described(` \n`), "no-description"},
		{described(`Restarts a unit, and makes a note.`), "no-limits"},
		{described(`Restarts a unit. It does not stop one.`), ""},
		{described(`Restarts a unit. It won’t stop one.`), ""},
		{described(`重启 unit`), ""},
		{described(`Never\u200b writes.`), "invisible-text"},
		{described(`Never \u202ewrites.`), "invisible-text"},
		{described(`Never writes.\udb40\udc41`), "invisible-text"},
		{described(`Never writes.\u001b[8m`), "invisible-text"},
		{described(`Never é\u200d\u200d`), "invisible-text"},
		{described(`Never\twrites.\r\n⚠\ufe0f 1\ufe0f\u20e3 👩\u200d💻 می\u200cخواهم`), ""},
		{`{'name':'t','description':'Never.','annotations':{'title':'a\u200b'},'inputSchema':{}}`, "invisible-text"},
		{`{'name':'t','description':'Never.','inputSchema':{},'outputSchema':{'type':'object','description':'a\u200b'}}`, "invisible-text"},
		{with(`'a\u200b':S`), "invisible-text"},
	})
	wantOfProperty(t, "v", [][2]string{
		{`{'type':'boolean','description':'a\u2060'}`, "invisible-text"},
		{`{'enum':['a','a\u200b']}`, "invisible-text"},
		{`{'type':'boolean','examples':[{'a':['\ufeff']}]}`, "invisible-text"},
		{`{'type':'boolean','not':{'const':true,'description':'a\u200b'}}`, "invisible-text"},
	})
}
