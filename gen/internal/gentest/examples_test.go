package gentest

import (
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/generated"
)

// FuzzExamples lets coverage of the committed decoders steer the comparison with the oracle.
func FuzzExamples(f *testing.F) {
	var diags diag.List
	tools := load.Tools([]string{"../../../schemas"}, load.Options{}, &diags)
	if diags.Errors() > 0 {
		f.Fatal(diags.Sorted())
	}
	for i, tool := range tools {
		for _, c := range sample.New(tool, 0).Calls(12) {
			f.Add(uint(i), c.Text)
		}
	}
	f.Fuzz(func(t *testing.T, i uint, text string) {
		tool := tools[i%uint(len(tools))]
		want := oracle.Judge(tool, []byte(text))
		call, err := generated.Decode(tool.Name, text)
		if want != oracle.Unsure && (err == nil) != (want == oracle.Valid) {
			t.Fatalf("%s: %q is %v, but Decode gives %v", tool.Name, text, want, err)
		}
		if err == nil && call.NeedsApproval() != oracle.NeedsApproval(tool, []byte(text)) {
			t.Errorf("%s: %q: NeedsApproval is %v", tool.Name, text, call.NeedsApproval())
		}
	})
}
