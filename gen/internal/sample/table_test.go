package sample_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/gentest"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

var schemas = flag.Int("schemas", 36, "how many random schemas TestVerdictsInIsolation tries")

// With every object counted as wide, and then as a crowd too, each verdict must still be the oracle's on the whole call.
func TestVerdictsInIsolation(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range *schemas {
		text := gentest.RandomSchema(rng)
		if i%3 == 2 {
			text = gentest.RandomRules(rng)
		}
		for _, tool := range loadtest.Load(text, schema.Options{Spec: i%4 == 0, MaxBytes: 600}, new(diag.List)) {
			for _, row := range append(sample.RowsAllWide(tool, 64), sample.RowsAllWide(tool, 0)...) {
				if want := oracle.Judge(tool, []byte(row.Text())); row.Verdict != want {
					t.Fatalf("%s\n%s: %s is %v, want %v", text, row.Name, row.Text(), row.Verdict, want)
				}
			}
		}
	}
}

func wideObject(width int) string {
	var properties, required []string
	for i := range width {
		properties = append(properties, fmt.Sprintf(`"k%d":{"type":"integer","maximum":9}`, i))
		required = append(required, fmt.Sprintf(`"k%d"`, i))
	}
	return `{"type":"object","properties":{` + strings.Join(properties, ",") + `},"required":[` + strings.Join(required, ",") + `]}`
}

// cost returns the size of a schema's rows, and the work that it takes to make them.
func cost(t *testing.T, text string) (bytes, allocations float64) {
	tool := loadtest.Tool(t, text)
	tool.MaxBytes = 5000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, row := range sample.Rows(tool) {
		for _, part := range row.Parts {
			bytes += float64(len(part.Text) + len(strings.Join(part.Less, "")))
		}
	}
	runtime.ReadMemStats(&after)
	return bytes, float64(after.Mallocs - before.Mallocs)
}

func TestRowsAreLinearInWidth(t *testing.T) {
	for _, around := range []string{
		`%s`,
		`{"allOf":[%s],"if":{"properties":{"k0":{"const":1}}},"then":{"required":["k1"]}}`,
		`{"properties":{"list":{"type":"array","items":{"anyOf":[%s,{"type":"null"}]}}}}`,
		`{"type":"object","required":["op"],"oneOf":[{"properties":{"op":{"const":"a"}},"allOf":[%s]},{"properties":{"op":{"const":"b"}}}]}`,
	} {
		bytes, allocations := cost(t, fmt.Sprintf(around, wideObject(50)))
		if moreBytes, moreAllocations := cost(t, fmt.Sprintf(around, wideObject(150))); moreBytes > 3.5*bytes || moreAllocations > 3.5*allocations {
			t.Errorf("%s: three times the width takes %.1f times the text and %.1f times the allocations",
				around, moreBytes/bytes, moreAllocations/allocations)
		}
	}
}

func series(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

func TestRowsAreLinearInDefinitionsThatReferToEachOther(t *testing.T) {
	size := func(n int) (bytes int) {
		tool := loadtest.Tool(t, `{"$ref":"#/$defs/d0","$defs":{`+series(n, func(i int) string {
			return fmt.Sprintf(`"d%d":{"type":"object","properties":{"n":{"maximum":%[1]d},"a":{"$ref":"#/$defs/d%d"},"b":{"$ref":"#/$defs/d%d"}}}`,
				i, (i+1)%n, (7*i+3)%n)
		})+`}}`)
		tool.MaxBytes = 5000
		atMaximum := map[string]bool{}
		for _, row := range sample.Rows(tool) {
			text := row.Text()
			bytes += len(text)
			if strings.HasSuffix(row.Name, "at the maximum") {
				atMaximum[strings.TrimRight(text[strings.LastIndex(text, ":"):], "}")] = true
			}
		}
		if len(atMaximum) < n-2 { // two of them are in rows of another name
			t.Errorf("the bounds of %d of %d definitions are tried", len(atMaximum), n)
		}
		return bytes
	}
	if small, large := size(30), size(90); large > 4*small {
		t.Errorf("three times the definitions take %d bytes, up from %d", large, small)
	}
}

func TestEachOfManyConditionsGetsAFewRows(t *testing.T) {
	const n = 40
	tool := loadtest.Tool(t, `{"required":["kind"],"properties":{"kind":{"enum":[`+series(n, func(i int) string { return fmt.Sprint(i) })+`]}},"allOf":[`+
		series(n, func(i int) string {
			return fmt.Sprintf(`{"if":{"properties":{"kind":{"const":%d}}},"then":{"required":["p%[1]d"],"properties":{"p%[1]d":{"const":true}}}}`, i)
		})+`]}`)
	rows, verdicts := sample.Table(tool), map[string]oracle.Verdict{}
	for _, row := range rows {
		verdicts[row.Text] = row.Verdict
	}
	for i := range n {
		with, has := verdicts[fmt.Sprintf(`{"kind":%d,"p%[1]d":true}`, i)]
		without, lacks := verdicts[fmt.Sprintf(`{"kind":%d}`, i)]
		if !has || !lacks || with != oracle.Valid || without != oracle.Invalid {
			t.Errorf("condition %d is not tried on both sides", i)
		}
	}
	if len(rows) > 20*n {
		t.Errorf("%d rows for %d conditions", len(rows), n)
	}
}

// crowds are schemas with n rules, of which the i'th asks for the key p<i>.
var crowds = map[string]func(n int) string{
	"one key picks the rule": func(n int) string {
		return `{"required":["kind"],"properties":{"kind":{"enum":[` + each(n, `#`) + `]}},"allOf":[` +
			each(n, `{"if":{"properties":{"kind":{"const":#}}},"then":{"required":["p#"],"properties":{"p#":{"type":"boolean"}}}}`) + `]}`
	},
	"each rule has a key": func(n int) string {
		return `{"properties":{` + each(n, `"a#":{"type":"boolean","default":true},"p#":{"type":"boolean"}`) + `},"allOf":[` +
			each(n, `{"if":{"required":["a#"]},"then":{"required":["p#"]}}`) + `]}`
	},
	"every rule applies": func(n int) string {
		return `{"allOf":[` + each(n, `{"if":{"properties":{"a#":{"const":1}}},"then":{"required":["p#"],"properties":{"p#":{"type":"boolean"}}}}`) + `]}`
	},
	"dependencies in a list": func(n int) string {
		return `{"properties":{"list":{"items":{"anyOf":[{"type":"null"},{"type":"object","properties":{` +
			each(n, `"a#":{"type":"null"},"p#":{"type":"null"}`) + `},"dependentRequired":{` + each(n, `"a#":["p#"]`) + `}}]}}}}`
	},
}

// each repeats text, with its number in place of #.
func each(n int, text string) string {
	return series(n, func(i int) string { return strings.ReplaceAll(text, "#", fmt.Sprint(i)) })
}

func TestRowsAreLinearInRules(t *testing.T) {
	for name, crowd := range crowds {
		bytes, allocations := cost(t, crowd(70))
		if moreBytes, moreAllocations := cost(t, crowd(210)); moreBytes > 3.5*bytes || moreAllocations > 3.5*allocations {
			t.Errorf("%s: three times the rules take %.1f times the text and %.1f times the allocations",
				name, moreBytes/bytes, moreAllocations/allocations)
		}
	}
}

func TestARowNoticesTheLossOfEachRuleOfACrowd(t *testing.T) {
	const n = 70
	for name, crowd := range crowds {
		text := crowd(n)
		rows := sample.Rows(loadtest.Tool(t, text))
		for i := range n {
			loosened := loadtest.Tool(t, strings.Replace(text, fmt.Sprintf(`["p%d"]`, i), `[]`, 1))
			if !slices.ContainsFunc(rows, func(row sample.Row) bool {
				return strings.Contains(row.Name, fmt.Sprintf("%d: ", i)) && row.Verdict == oracle.Invalid &&
					oracle.Judge(loosened, []byte(row.Text())) == oracle.Valid
			}) {
				t.Errorf("%s: no row notices that rule %d is gone", name, i)
			}
		}
	}
}

func TestATableLeavesOutADefaultThatIsNotAllowed(t *testing.T) {
	tool := loadtest.Tool(t, `{"type":"object","required":["tier"],"properties":{"tier":{"enum":["free"]},"cpus":{"type":"integer","default":8}},
		"if":{"properties":{"tier":{"const":"free"}}},"then":{"properties":{"cpus":{"maximum":2}}}}`)
	verdicts := map[string]oracle.Verdict{}
	for _, c := range sample.Table(tool) {
		verdicts[c.Text] = c.Verdict
	}
	if v, isTried := verdicts[`{"tier":"free"}`]; !isTried || v != oracle.Invalid || verdicts[`{"tier":"free","cpus":2}`] != oracle.Valid {
		t.Error(verdicts)
	}
}
