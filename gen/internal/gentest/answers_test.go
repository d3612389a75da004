package gentest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/schema"
)

// TestAnswersPassTheirGeneratedTests does that in a package without tools.
func TestAnswersPassTheirGeneratedTests(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(*seed, 3))
	var answers []*schema.Tool
	for i := range *schemaCount / 9 {
		text := fmt.Sprintf(`{"name":"a%d","x-airgen-answer":true,"x-airgen-max-bytes":2000,"schema":%s}`, i, RandomSchema(rng))
		answers = append(answers, loadtest.Load(text, schema.Options{Spec: i%5 == 4}, new(diag.List))...)
	}
	module := NewModule(t)
	module.Generate(emit.Target{Name: "answers", ImportsRuntime: true, Tests: true}, answers)
	if out, err := module.Go("test", "-vet=all", "./answers"); err != nil {
		t.Errorf("%v\n%.3000s", err, out)
	}
}
