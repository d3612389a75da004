package gentest

import (
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/guard"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
)

// BenchmarkWorstCases gives the interpreter the costliest valid calls of 1 MiB that are known. Each must take under 2 s.
func BenchmarkWorstCases(b *testing.B) {
	const node = `{"type":"object","properties":{"next":{"$ref":"#"},"token":{"type":"string","writeOnly":true},"notes":{"type":"array","items":{"type":"string"}},
		"env":{"type":"object","additionalProperties":{"type":"string"}}}}`
	var branches strings.Builder
	for branch := range strings.SplitSeq(strings.TrimSuffix(many(50, `"k%d"`), ","), ",") {
		branches.WriteString(`,{"type":"object","properties":{` + branch + `:{"type":"integer"}},"required":[` + branch + `]}`)
	}
	union := `{"type":"object","properties":{"rows":{"type":"array","items":{"anyOf":[` + branches.String()[1:] + `]}}}}`
	wide := `{"type":"object","properties":{` + many(500, `"property_name_%d":{"type":"string"}`) + `"last":{}}}`
	deep := func(inner string) string { return nest(120, `{"token":"t","next":`, inner, "}") }
	stream := func(b *testing.B, c *airgenrt.Contract, call string) {
		registry := guard.Registry{Catalog: &airgenrt.Catalog{c}}
		s := registry.With(plainGuard{}, false).Stream(b.Context(), guard.Request{Tool: c.Name})
		s.OnText = func(string, string) {}
		for piece := range slices.Chunk([]byte(call), 16) {
			if _, err := s.Write(piece); err != nil {
				b.Fatal(err)
			}
		}
	}
	strip := func(b *testing.B, c *airgenrt.Contract, call string) {
		if _, _, refusal := c.Judge(call, airgenrt.Leniency{StripUnknown: true}); refusal != nil {
			b.Fatal(refusal)
		}
	}
	for _, c := range []struct {
		name, schema, call string
		run                func(*testing.B, *airgenrt.Contract, string)
	}{
		{"deep stream of items with secrets", node, deep(`{"notes":[` + strings.Repeat(`"a",`, 260_000) + `""]}`), stream},
		{"deep stream of keys with secrets", node, deep(`{"env":{` + many(80_000, `"k%d":"a"`) + `"k":""}}`), stream},
		{"stream against 50 branches", union, `{"rows":[` + strings.Repeat(`{"k49":1},`, 104_000) + `{"k0":1}]}`, stream},
		{"stripping against 500 properties", wide, `{` + many(50_000, `"unrelated_z%d":1`) + `"last":1}`, strip},
		{"stripping short keys against 500 properties", wide, `{` + many(95_000, `"z%d":1`) + `"last":1}`, strip},
	} {
		b.Run(c.name, func(b *testing.B) {
			contract := subjectOf(nil, loadtest.Tool(b, c.schema)).contract
			b.SetBytes(int64(len(c.call)))
			for b.Loop() {
				c.run(b, contract, c.call)
			}
		})
	}
}

// A plainGuard has no option, and can only watch a stream.
type plainGuard struct{ guard.Guard }

func (plainGuard) Steps() guard.Steps     { return guard.Steps{State: new(guard.State)} }
func (plainGuard) Options() guard.Options { return guard.Options{} }
func (plainGuard) OffersAll() bool        { return true }
