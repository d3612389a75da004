package measure

import (
	"bytes"
	"math"
	"testing"

	"github.com/airgen/airgen/bench/internal/peers"
	"github.com/airgen/airgen/bench/internal/workload"
)

func TestRatioSurvivesDriftAndAStall(t *testing.T) {
	base := []float64{10, 20, 30, 40, 500}
	twice := []float64{20, 900, 60, 80, 100}
	if got := medianRatio(twice, base); got != 2 {
		t.Errorf("ratio %v, want 2", got)
	}
}

func TestAllocationsAreCountedForEachPeer(t *testing.T) {
	var kept []byte
	c := workload.Cases()[0]
	result := Case(c, c.Calls(), []peers.Peer{
		{Name: "reads", Decode: func(call []byte) error { kept = call; return nil }},
		{Name: "copies", Decode: func(call []byte) error { kept = bytes.Clone(call); return nil }},
	}, 1)
	for want, peer := range result.Peers {
		if math.Abs(peer.Allocations-float64(want)) > 0.05 {
			t.Errorf("%s: %v allocations, want %d", peer.Name, peer.Allocations, want)
		}
	}
	if len(kept) == 0 {
		t.Error("no call reached the peers")
	}
}
