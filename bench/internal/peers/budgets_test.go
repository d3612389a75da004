package peers

import (
	"testing"

	"github.com/airgen/airgen/bench/internal/workload"
)

// A budget is the most allocations that airgen may take for a call, on average over its case. Without package
// unsafe, the text and each unescaped string are copies, and a list is gathered on the heap.
type budget struct{ usual, purego float64 }

var budgets = map[string]budget{
	"restart_unit":    {0, 1},
	"search_issues":   {0.2, 2.5},
	"schedule_event":  {0.2, 1},
	"apply_edits":     {2.1, 32},
	"write_file":      {1, 3.5},
	"post_document":   {1, 3.5},
	"translate_text":  {1, 3},
	"query_vectors":   {2, 2},
	"send_message":    {1, 3.5},
	"add_comment":     {1, 3},
	"write_todos":     {2, 3},
	"update_ticket":   {0.1, 1},
	"set_environment": {6, 6},
	"close_issue":     {6.5, 7.5},
	"refusal":         {27, 29},
	"serve_small":     {13, 14},
	"serve_search":    {19, 21.5},
	"serve_file":      {14, 17},
	"guard_small":     {0.1, 1.1},
	"guard_search":    {1.2, 3.5},
	"strict_nulls":    {1.2, 3.5},
	"encode_edits":    {1, 1},
	"encode_file":     {1, 1},
	"stream_4":        {1350, 1400},
	"stream_64":       {1000, 1300},
	"stream_large_4":  {45_000, 45_000},
	"stream_large_64": {34_000, 50_000},
}

func TestAllocations(t *testing.T) {
	for _, c := range workload.All() {
		run, err := librariesFor(c.Path)[0].prepare(c)
		if err != nil {
			t.Fatal(err)
		}
		calls := c.Calls()
		perPass := testing.AllocsPerRun(10, func() {
			if err := c.Verify(run, calls); err != nil {
				t.Fatalf("%s: %v", c.Name, err)
			}
		})
		most := budgets[c.Name].usual
		if purego {
			most = budgets[c.Name].purego
		}
		// The slack is for the buffers of a sync.Pool, which a collection drops.
		if mean := perPass / float64(len(calls)); mean > most+0.05 {
			t.Errorf("%s: %.2f allocations a call, over the budget of %v", c.Name, mean, most)
		}
	}
}
