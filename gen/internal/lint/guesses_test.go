package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/load/loadtest"
)

func TestGuessesAreWarnings(t *testing.T) {
	for _, c := range []struct{ about, property, want string }{
		{"Runs git log.", `'branch':S`, "option"},
		{"Runs git log.", `'branch':{'type':'string','maxLength':99,'pattern':'^[\\w/-]+$'}`, "option"},
		{"Runs git log.", `'branch':{'type':'string','maxLength':99,'pattern':'^\\w[\\w/-]*$'}`, ""},
		{"Shows a commit.", `'revision':{'type':'string','maxLength':99,'description':'A commit or a tag.'}`, "option"},
		{"Installs packages.", `'packages':{'type':'array','maxItems':9,'items':S}`, "option"},
		{"Reads a branch on GitHub.", `'branch':{'type':'string','maxLength':99,'description':'The branch.'}`, ""},
		{"Books a table.", `'table_name':S`, ""},
		{"Describes a table in SQLite.", `'table_name':S`, "sql"},
		{"Describes a table in SQLite.", `'table_name':{'type':'string','maxLength':99,'pattern':'^\\w+$'}`, ""},
	} {
		definition := strings.Replace(with(c.property), "Never writes.", c.about+" Never writes.", 1)
		got := check(t, loadtest.Tool(t, expand(definition)))
		if c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || got[0].Rule != c.want || got[0].Error || got[0].Example == "") {
			t.Errorf("%s %s: got %+v, want the warning %q", c.about, c.property, got, c.want)
		}
	}
}

func TestAFormatThatIsNotCheckedClearsNothing(t *testing.T) {
	for _, format := range []string{"byte", "binary", "regex", "json-pointer", "made-up"} {
		got := errorsOf(t, expand(with(fmt.Sprintf(`'script':{'type':'string','format':'%s'}`, format))))
		if summary(got) != "shell /properties/script" {
			t.Errorf("%s: got %+v", format, got)
		}
	}
}

func TestValuesThatTheModelCannotGetRight(t *testing.T) {
	const bounds = `'minimum':1,'maximum':99`
	wantFindings(t, [][2]string{
		{with(`'issue_number':{'type':'number',` + bounds + `}`), "fractional-id /properties/issue_number"},
		{with(`'issue_number':{'type':'number','multipleOf':1,` + bounds + `},'price':{'type':'number',` + bounds + `}`), ""},
		{with(`'n':{'type':'integer','format':'int32'}`), "unbounded-number /properties/n"},
		{with(`'n':{'type':'integer','format':'uint8'}`), ""},
		{with(`'id':{'type':'boolean','readOnly':true},'b':{'type':'boolean','readOnly':false}`), "read-only /properties/id"},
		{tool(`{'properties':{'a':S},'dependentRequired':{'a':['b']}}`), "unknown-dependency"},
		{tool(`{'properties':{'a':S},'dependentRequired':{'b':['a']}}`), "unknown-dependency"},
		{tool(`{'properties':{'a':S},'dependencies':{'a':['b']}}`), "unknown-dependency"},
		{tool(`{'properties':{'a':S},'allOf':[{'properties':{'b':S}}],'dependentRequired':{'a':['b']}}`), ""},
		{tool(`{'properties':{'a':S},'patternProperties':{'^b$':S},'dependentRequired':{'a':['b']}}`), ""},
		{tool(`{'properties':{'a':S},'additionalProperties':S,'maxProperties':2,'dependentRequired':{'a':['b']}}`), ""},
		{tool(`{'properties':{'a':S},'if':{'patternProperties':{'^x$':true}}}`), "untyped"},
	})
}

func TestWorkGrowsWithTheWidth(t *testing.T) {
	allocations := func(width int) float64 {
		var properties, names []string
		for i := range width {
			properties, names = append(properties, fmt.Sprintf(`'p%d_path':S`, i)), append(names, fmt.Sprintf(`'p%d_path'`, i))
		}
		wide := loadtest.Tool(t, expand(with(fmt.Sprintf(
			`'o':{'type':'object','properties':{%s},'required':[%s]}`, strings.Join(properties, ","), strings.Join(names, ",")))))
		return testing.AllocsPerRun(1, func() { check(t, wide) })
	}
	if narrow, wide := allocations(25), allocations(200); wide > 10*narrow {
		t.Errorf("%.0f allocations for 25 properties, and %.0f for 200", narrow, wide)
	}
}
