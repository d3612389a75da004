package diff_test

import (
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diff"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
)

func TestAcceptingOneChangeHidesNoOther(t *testing.T) {
	uses := func(a, b, defs string) string {
		return `{'properties':{'a':{'$ref':'#/$defs/` + a + `'},'b':{'$ref':'#/$defs/` + b + `'}},'$defs':` + defs + `}`
	}
	const sizes = `{'Small':{'enum':['x']},'Large':{'enum':['x','y']}}`
	const lapsed = `{'Small':{'type':'object','properties':{'n':{'allOf':[{'default':1},{'default':2}]}}},
		'Large':{'type':'object','properties':{'n':{'allOf':[{'default':2},{'default':1}]}}}}`
	const lists = `{'Small':{'properties':{'n':{'enum':['x']},'next':{'$ref':'#/$defs/Small'}}},
		'Head':{'properties':{'n':{'enum':['x','y']},'next':{'$ref':'#/$defs/Small'}}},
		'Large':{'properties':{'n':{'enum':['x','y']},'next':{'$ref':'#/$defs/Large'}}}}`
	site := func(target string) string {
		return property(`{'enum':['a','b'],'x-airgen-targets':{'a':'x','b':'` + target + `'}}`)
	}
	for _, c := range [][3]string{
		{property(`{'enum':['a']}`), property(`{'enum':['a','b']}`), property(`{'enum':['a','b','c']}`)},
		{property(`{'maximum':1}`), property(`{'maximum':2}`), property(`{'maximum':3}`)},
		{`{'type':'object'}`, property(`{'enum':['a']}`), property(`{'type':'string'}`)},
		{property(`{'type':'integer','format':'int8'}`), property(`{'type':'integer','format':'int16'}`), property(`{'type':'integer','format':'int32'}`)},
		{property(`{'enum':['a'],'x-airgen-targets':{'a':'x'}}`), site("y"), site("z")},
		{uses("Small", "Small", sizes), uses("Large", "Small", sizes), uses("Large", "Large", sizes)},
		{uses("Small", "Small", lapsed), uses("Large", "Small", lapsed), uses("Large", "Large", lapsed)},
		{uses("Small", "Small", lists), uses("Head", "Small", lists), uses("Large", "Small", lists)},
	} {
		before, first, second := loadtest.Tool(t, expand(c[0])), loadtest.Tool(t, expand(c[1])), loadtest.Tool(t, expand(c[2]))
		accepted := acceptAll(compare(before, first, nil))
		if compare(before, first, accepted).Blocks() || !compare(before, second, accepted).Blocks() {
			t.Errorf("accepting %s\nmust pass that, and not %s", c[1], c[2])
		}
	}
}

func TestAWitnessGoesWithItsChange(t *testing.T) {
	before := loadtest.Tool(t, expand(`{'properties':{'a':{'enum':['x']},'b':{'enum':['x']}},'x-airgen-approval':true}`))
	first := loadtest.Tool(t, expand(`{'properties':{'a':{'enum':['x','y']},'b':{'enum':['x']}}}`))
	second := loadtest.Tool(t, expand(`{'properties':{'a':{'enum':['x','y']},'b':{'enum':['x','z']}}}`))
	result := compare(before, second, acceptAll(compare(before, first, nil)))
	if want := `{"b":"z"}`; result.Witness != want {
		t.Errorf("got the witness %s, want %s, since the other changes are accepted", result.Witness, want)
	}
	lines := strings.Split(diff.Format([]diff.Tool{result}, "github", nil), "\n")
	for i, want := range []string{`is now never needed.`, `The tool now takes {"a":"y"}.`, `The tool now takes {"b":"z"}. To accept this, list ` + result.Changes[2].ID + ` in the -accept file.`} {
		if !strings.HasSuffix(lines[i], want) {
			t.Errorf("got %s, want it to end in %s", lines[i], want)
		}
	}
}

func TestAWitnessIsCompact(t *testing.T) {
	before := loadtest.Tool(t, expand(property(`{'type':'object','additionalProperties':I}`)))
	after := loadtest.Tool(t, expand(property(`{'const':{'a':1}}`)))
	if got := compare(before, after, nil).Witness; got == "" || strings.ContainsAny(got, " \t\r\n") {
		t.Errorf("got the witness %q", got)
	}
}

func TestAnIDOutlivesUnrelatedChanges(t *testing.T) {
	before := loadtest.Tool(t, expand(`{'properties':{'a':{'enum':['x']},'b':S}}`))
	first := loadtest.Tool(t, expand(`{'properties':{'a':{'enum':['x','y']},'b':S}}`))
	refactored := loadtest.Tool(t, expand(`{'properties':{'b':{'type':'string','maxLength':9},'a':{'$ref':'#/$defs/A','description':'A.'}},'$defs':{'A':{'enum':['y','x']}}}`))
	if result := compare(before, refactored, acceptAll(compare(before, first, nil))); result.Blocks() {
		t.Errorf("got %v", result)
	}
}
