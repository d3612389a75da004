package workload

import (
	"bytes"
	"math/rand/v2"
	"runtime"
)

// Traffic serves a case's calls without end, in a new order on each pass. A
// processor learns the branches of a short cycle by heart, which no real
// server's traffic allows.
type Traffic struct {
	passes [][]byte
	next   int
}

// NewTraffic returns the same sequence for the same calls.
func NewTraffic(calls [][]byte) *Traffic {
	const shortestCycle = 50_000
	rng := rand.New(rand.NewPCG(uint64(len(calls)), 0))
	var passes [][]byte
	for len(passes) < shortestCycle {
		passes = append(passes, calls...)
		pass := passes[len(passes)-len(calls):]
		rng.Shuffle(len(pass), func(i, j int) { pass[i], pass[j] = pass[j], pass[i] })
	}
	return &Traffic{passes: passes}
}

// Next returns a call, which the caller must not change.
func (t *Traffic) Next() []byte {
	if t.next == len(t.passes) {
		t.next = 0
	}
	t.next++
	return t.passes[t.next-1]
}

// IdleHeap returns memory to keep alive while timing. On an empty heap the
// collector would run far more often than it does in a server.
func IdleHeap() []byte {
	const size = 64 << 20
	idle := make([]byte, size)
	// Touch the room that garbage will take, or the first calls would be timed on page faults.
	runtime.KeepAlive(bytes.Repeat([]byte{1}, size))
	runtime.GC()
	return idle
}
