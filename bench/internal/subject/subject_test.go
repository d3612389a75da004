package subject

import (
	"runtime"
	"testing"

	"github.com/airgen/airgen/bench/internal/workload"
)

// budgets holds the most allocations that a call may take, on average over its case.
var budgets = map[string]float64{
	"restart_unit":    0,
	"search_issues":   2,
	"schedule_event":  1,
	"apply_edits":     3,
	"write_file":      1,
	"post_document":   1,
	"translate_text":  1,
	"query_vectors":   3,
	"send_message":    1,
	"add_comment":     1,
	"write_todos":     2,
	"update_ticket":   1,
	"set_environment": 7,
	"refusal":         25,
}

func TestAllocations(t *testing.T) {
	for _, c := range workload.Cases() {
		decode, calls := Decoders[c.Tool], c.Calls()
		perPass := testing.AllocsPerRun(10, func() {
			if err := c.Verify(decode, calls); err != nil {
				t.Fatalf("%s: %v", c.Name, err)
			}
		})
		if mean := perPass / float64(len(calls)); mean > budgets[c.Name] {
			t.Errorf("%s: %.2f allocations a call, over the budget of %v", c.Name, mean, budgets[c.Name])
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	defer runtime.KeepAlive(workload.IdleHeap())
	for _, c := range workload.Cases() {
		b.Run(c.Name, func(b *testing.B) {
			decode, calls := Decoders[c.Tool], c.Calls()
			if err := c.Verify(decode, calls); err != nil {
				b.Fatal(err)
			}
			traffic := workload.NewTraffic(calls)
			b.ReportAllocs()
			for b.Loop() {
				_ = decode(traffic.Next()) // verified above
			}
		})
	}
}
