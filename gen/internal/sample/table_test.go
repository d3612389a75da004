package sample_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/gentest"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

var schemas = flag.Int("schemas", 25, "how many random schemas TestVerdictsInIsolation tries")

// With every object counted as wide, each verdict must still be the oracle's on the whole call.
func TestVerdictsInIsolation(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range *schemas {
		text := gentest.RandomSchema(rng)
		for _, tool := range loadtest.Load(text, schema.Options{Spec: i%4 == 0, MaxBytes: 600}, new(diag.List)) {
			for _, row := range sample.RowsAllWide(tool) {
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

func TestRowsAreLinearInWidth(t *testing.T) {
	for _, around := range []string{
		`%s`,
		`{"allOf":[%s],"if":{"properties":{"k0":{"const":1}}},"then":{"required":["k1"]}}`,
		`{"properties":{"list":{"type":"array","items":{"anyOf":[%s,{"type":"null"}]}}}}`,
		`{"type":"object","required":["op"],"oneOf":[{"properties":{"op":{"const":"a"}},"allOf":[%s]},{"properties":{"op":{"const":"b"}}}]}`,
	} {
		cost := func(width int) (bytes, allocations float64) {
			tool := loadtest.Tool(t, fmt.Sprintf(around, wideObject(width)))
			tool.MaxBytes = 5000
			allocations = testing.AllocsPerRun(1, func() {
				bytes = 0
				for _, row := range sample.Rows(tool) {
					for _, part := range row.Parts {
						bytes += float64(len(part.Text))
					}
				}
			})
			return bytes, allocations
		}
		bytes, allocations := cost(50)
		if moreBytes, moreAllocations := cost(150); moreBytes > 3.5*bytes || moreAllocations > 3.5*allocations {
			t.Errorf("%s: three times the width takes %.1f times the text and %.1f times the allocations",
				around, moreBytes/bytes, moreAllocations/allocations)
		}
	}
}
