package lint_test

import "testing"

// An if makes keys known whether or not it matches, so the decoder takes them with any value.
func TestKeysNamedOnlyUnderIf(t *testing.T) {
	const command = `{'properties':{'command':{'const':'ls'}}}`
	for _, input := range []string{
		`{'if':` + command + `}`,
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
