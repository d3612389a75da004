package diff

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A claim of these random systems holds when all the claims of one of its alternatives do.
func TestLedgerFindsTheGreatestFixedPoint(t *testing.T) {
	const size = 7
	rng := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		system := make([][][]int, size)
		for i := range system {
			for range rng.IntN(3) {
				system[i] = append(system[i], rng.Perm(size)[:rng.IntN(3)+1])
			}
		}
		follows := func(i int, holds func(int) bool) bool {
			return slices.ContainsFunc(system[i], func(premises []int) bool { return lists.All(premises, holds) })
		}
		want := slices.Repeat([]bool{true}, size)
		for i := range size * size {
			want[i%size] = follows(i%size, func(j int) bool { return want[j] })
		}

		l := newLedger()
		var proves func(int) bool
		proves = func(i int) bool {
			return l.settle(claim{outer: strconv.Itoa(i)}, func() bool { return follows(i, proves) })
		}
		for i := range size {
			if proves(i) != want[i] {
				t.Fatalf("%v: claim %d should be %t", system, i, want[i])
			}
		}
	}
}
