package gentest

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

var (
	seed        = flag.Uint64("seed", 1, "seed of the differential test")
	schemaCount = flag.Int("schemas", 90, "how many random schemas the differential test makes")
	callCount   = flag.Int("calls", 200, "how many calls it draws for each tool, repeats included")
	toolsDir    = flag.String("tools", "", "a folder of definition files to test as well; refused ones are skipped")
)

// TestDifferential compares generated code, bare and behind a Guard, with the oracle, and the oracle with jsonschema/v5.
func TestDifferential(t *testing.T) {
	t.Parallel()
	var total tally
	var guarded guardTally
	for tools := range slices.Chunk(slices.Concat(randomTools(t), loadtest.Folder(t, *toolsDir)), 4*toolsPerPackage) {
		t.Run("batch", func(t *testing.T) {
			program := Build(t, tools...)
			for _, tool := range tools {
				calls := sample.New(tool, *seed).Calls(*callCount)
				total.compareCode(t, program, tool, calls)
				total.compareOpinions(t, tool, calls)
				guarded.compareGuards(t, program, tool, calls)
			}
		})
	}
	t.Logf("%+v, and through a Guard %+v", total, guarded)
	if guarded.Mended < guarded.Calls/50 || guarded.MustMend == 0 || guarded.StreamRefused == 0 {
		t.Errorf("too few calls are mended, or refused by a stream: %+v", guarded)
	}
	if total.Valid < total.Calls/10 || total.SecondOpinions < total.Calls/2 {
		t.Errorf("too few calls are valid, or got a second opinion: %+v", total)
	}
}

type tally struct{ Tools, ToolsWithValidCall, Calls, Valid, SecondOpinions int }

// compareCode reports only the shortest call that a tool gets wrong.
func (total *tally) compareCode(t *testing.T, program *Program, tool *schema.Tool, calls []sample.Call) {
	slices.SortStableFunc(calls, func(a, b sample.Call) int { return len(a.Text) - len(b.Text) })
	var texts []string
	before := total.Valid
	for _, c := range calls {
		texts = append(texts, c.Text)
		if c.Verdict == oracle.Valid {
			total.Valid++
		}
	}
	total.Tools++
	total.ToolsWithValidCall += min(total.Valid-before, 1)
	total.Calls += len(calls)
	for i, answer := range program.Run(t, tool, texts...) {
		if complaint := answer.Complaint(texts[i], calls[i].Verdict == oracle.Valid); complaint != "" {
			report(t, tool, calls[i], complaint)
			return
		}
	}
}

func (total *tally) compareOpinions(t *testing.T, tool *schema.Tool, calls []sample.Call) {
	second, err := oracle.NewSecondOpinion(tool)
	if err != nil {
		return
	}
	for _, c := range calls {
		v, ok := oracle.Parse([]byte(c.Text))
		if !ok {
			continue
		}
		theirs := second.Judge(v)
		if theirs == oracle.Unsure {
			continue
		}
		total.SecondOpinions++
		if oracle.Admits([]*schema.Node{tool.Input}, v, oracle.Standard) != (theirs == oracle.Valid) {
			report(t, tool, c, "jsonschema, unlike the oracle, finds it "+theirs.String()+" by the standard")
			return
		}
	}
}

func report(t *testing.T, tool *schema.Tool, c sample.Call, complaint string) {
	t.Errorf("%s\n-spec:  %v\nschema: %s\ncall:   %#.1000q (%s)", complaint, tool.Spec, tool.Definition.Input, c.Text, c.Name)
}

// randomTools puts one schema in three under -spec, half of those with -formats.
func randomTools(t *testing.T) []*schema.Tool {
	rng := rand.New(rand.NewPCG(*seed, 0))
	var tools []*schema.Tool
	for i := range *schemaCount {
		var diags diag.List
		text := RandomSchema(rng)
		tools = append(tools, loadtest.Load(text, schema.Options{Spec: i%3 == 2, Formats: i%6 == 2}, &diags)...)
		if diags.Errors() > 0 {
			t.Errorf("%v\nschema: %s", diags.Sorted(), text)
		}
	}
	return tools
}
