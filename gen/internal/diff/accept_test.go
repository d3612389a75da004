package diff_test

import (
	"maps"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/diff"
	"github.com/airgen/airgen/gen/internal/load"
)

// TestStoredIDsStillHold reads a list such as users have committed, with an id for each kind of change. If it
// fails, their lists are void too: mend the code, not the list.
func TestStoredIDsStillHold(t *testing.T) {
	var diags diag.List
	accepted := diff.ReadAccepted("testdata/accepted.txt", &diags)
	before := load.Tools([]string{"testdata/old.json"}, load.Options{}, &diags)
	after := load.Tools([]string{"testdata/new.json"}, load.Options{}, &diags)
	if said := diags.Sorted(); len(said) > 0 || len(accepted) == 0 {
		t.Fatalf("read %d ids: %v", len(accepted), said)
	}
	unused := maps.Clone(accepted)
	for _, tool := range diff.Compare(before, after, accepted) {
		for _, c := range tool.Changes {
			if delete(unused, c.ID); c.Blocks() {
				t.Errorf("%s: %s: the id %s is not in the list", tool.Name, c.Message, c.ID)
			}
		}
	}
	for id := range unused {
		t.Errorf("no change has the id %s", id)
	}
}
