package lint_test

import (
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/load/loadtest"
)

// An if makes keys known whether or not it matches, so the decoder takes them with any value.
func TestKeysNamedOnlyUnderIf(t *testing.T) {
	const command = `{'properties':{'command':{'const':'ls'}}}`
	for _, input := range []string{
		`{'if':` + command + `}`,
		`{'if':{'patternProperties':{'^job$':` + command + `}}}`,
		`{'required':['job'],'if':{'patternProperties':{'^j':` + command + `}}}`,
		`{'if':{'patternProperties':{'^a$':{'patternProperties':{'^b$':` + command + `}}}}}`,
		`{'patternProperties':{'^job$':{'required':['id']}},'if':{'properties':{'job':` + command + `}}}`,
		`{'additionalProperties':{'required':['id']},'if':{'patternProperties':{'^job$':` + command + `}}}`,
		`{'if':{'anyOf':[` + command + `]}}`,
		`{'if':{'if':{'required':['a']},'then':` + command + `}}`,
		`{'properties':{'job':{'properties':{'id':{'type':'integer'}}}},'if':{'properties':{'job':` + command + `}}}`,
		`{'properties':{'jobs':{'items':{'required':['id']}}},'if':{'properties':{'jobs':{'items':` + command + `}}}}`,
	} {
		if got := errorsOf(t, expand(tool(input))); len(got) != 1 || got[0].Rule != "shell" {
			t.Errorf("%s: got %q, want one shell error", input, summary(got))
		}
	}
}

func TestKeyPatternsUnderIf(t *testing.T) {
	for input, want := range map[string]bool{
		`{'if':{'patternProperties':{'x':S}}}`:                                                            true,
		`{'if':{'patternProperties':{'x':false}}}`:                                                        true,
		`{'if':{'anyOf':[{'patternProperties':{'x':S}}]}}`:                                                true,
		`{'properties':{'o':{'required':['a']}},'if':{'properties':{'o':{'patternProperties':{'x':S}}}}}`: true,
		`{'if':{'patternProperties':{'^x$':S}}}`:                                                          false,
		`{'additionalProperties':false,'if':{'patternProperties':{'x':S}}}`:                               false,
	} {
		got := summary(check(t, loadtest.Tool(t, expand(tool(input)))))
		if strings.Contains(got, "unanchored-pattern") != want {
			t.Errorf("%s: got %q", input, got)
		}
	}
}

func TestGoTypesAreCluesAndNoProof(t *testing.T) {
	for _, property := range []string{
		`'step':{'type':'string','x-airgen-type':'example.com/app/run.ShellCommand'}`,
		`'command':{'type':'string','x-airgen-type':'example.com/app/run.Checked'}`,
	} {
		if got := errorsOf(t, expand(with(property))); len(got) != 1 || got[0].Rule != "shell" {
			t.Errorf("%s: got %q, want one shell error", property, summary(got))
		}
	}
}
