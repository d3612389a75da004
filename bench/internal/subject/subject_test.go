package subject

import (
	"runtime"
	"testing"

	"github.com/airgen/airgen/bench/internal/workload"
)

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
