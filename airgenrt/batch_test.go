package airgenrt

import (
	"sync"
	"testing"
)

func TestABatchGivesEachCallerItsOwnZeroCall(t *testing.T) {
	var batch Batch[int]
	var callers sync.WaitGroup
	taken := make([][]*int, 8)
	for caller := range taken {
		callers.Go(func() {
			for range 100 * batchSize {
				call := batch.New()
				*call += caller + 1
				taken[caller] = append(taken[caller], call)
			}
		})
	}
	callers.Wait()
	for caller, calls := range taken {
		for _, call := range calls {
			if *call != caller+1 {
				t.Fatalf("a call of caller %d holds %d", caller+1, *call)
			}
		}
	}
}
