// Package measure times peers against each other.
//
// A machine's speed drifts, so the peers take short turns, and a ratio compares
// turns that were taken within moments of each other.
package measure

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/airgen/airgen/bench/internal/peers"
	"github.com/airgen/airgen/bench/internal/report"
	"github.com/airgen/airgen/bench/internal/workload"
)

const shortestTurn = 2 * time.Millisecond

// A player is a peer with its place in the traffic and its times so far.
type player struct {
	peers.Peer
	traffic *workload.Traffic
	calls   int       // in one turn; always whole passes, since calls differ in size
	times   []float64 // nanoseconds a call, for each round
}

func (p *player) turn() time.Duration {
	start := clock()
	for range p.calls {
		_ = p.Decode(p.traffic.Next()) // peers.For has checked the verdicts
	}
	return clock() - start
}

// Case gives each peer one turn in each round. Ratios are to the first peer.
func Case(c workload.Case, calls [][]byte, entrants []peers.Peer, rounds int) report.Case {
	players := make([]*player, len(entrants))
	for i, peer := range entrants {
		p := &player{Peer: peer, traffic: workload.NewTraffic(calls), calls: len(calls)}
		for p.turn() < shortestTurn {
			p.calls *= 2
		}
		players[i] = p
	}

	runtime.GC()
	for range rounds {
		for _, i := range rand.Perm(len(players)) {
			p := players[i]
			p.times = append(p.times, float64(p.turn())/float64(p.calls))
		}
	}

	result := report.Case{Name: c.Name, Shape: c.Shape, Bytes: len(slices.Concat(calls...)) / len(calls)}
	for _, p := range players {
		result.Peers = append(result.Peers, report.Peer{
			Name:        p.Name,
			Validates:   p.Validates,
			Nanoseconds: median(p.times),
			Ratio:       medianRatio(p.times, players[0].times),
			Allocations: p.allocations(),
		})
	}
	return result
}

// allocations is the mean for a call, with the fraction that package testing drops.
func (p *player) allocations() float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	p.turn()
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / float64(p.calls)
}

func medianRatio(times, base []float64) float64 {
	ratios := make([]float64, len(times))
	for round := range ratios {
		ratios[round] = times[round] / base[round]
	}
	return median(ratios)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
