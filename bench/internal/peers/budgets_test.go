package peers

import (
	"testing"

	"github.com/airgen/airgen/bench/internal/workload"
)

// A budget is the most allocations that airgen may take for a call, on average over its case. Without package
// unsafe, the text and each unescaped string are copies.
type budget struct{ usual, purego float64 }

var budgets = map[string]budget{
	"restart_unit": {0, 0},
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
