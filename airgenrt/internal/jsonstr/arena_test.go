package jsonstr

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Calls of every size take turns at the same slabs, and some are given up without a Release.
func TestKeptStringsOutlastLaterCalls(t *testing.T) {
	var readers sync.WaitGroup
	for seed := range uint64(4) {
		readers.Go(func() {
			rng := rand.New(rand.NewPCG(seed, 5))
			var got, want []string
			for range 2000 {
				words := make([]string, 1+rng.IntN(4))
				var src strings.Builder
				for i := range words {
					words[i] = strings.Repeat([]string{"a", "é", "\n", "xyz"}[rng.IntN(4)], rng.IntN(1<<rng.IntN(12)))
					src.WriteString(Quote(words[i]))
				}
				c := Cursor{Src: src.String(), Borrowed: true}
				for range words {
					got = append(got, Text(&c, 0, math.MaxInt32))
				}
				if rng.IntN(10) > 0 {
					c.Release()
				}
				want = append(want, words...)
			}
			for i := range want {
				if got[i] != want[i] {
					t.Errorf("string %d has become %q, want %q", i, got[i], want[i])
					return
				}
			}
		})
	}
	readers.Wait()
}

func TestKeptBytesCannotGrowIntoTheNext(t *testing.T) {
	c := Cursor{Src: "12", Pos: 1, Borrowed: true}
	first := c.Keep("1")
	c.Pos++
	second := c.Keep("2")
	if first = append(first, '!'); string(first) != "1!" || string(second) != "2" {
		t.Errorf("kept %q and %q", first, second)
	}
}

func TestListsShareNoItem(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	var got, want [][]string
	for n := range 2000 {
		c := Cursor{Src: strings.Repeat(" ", rng.IntN(3*minStringText)), Borrowed: true}
		c.ExpectStrings()
		for range rng.IntN(3) {
			words := slices.Repeat([]string{strconv.Itoa(n)}, rng.IntN(1<<rng.IntN(7)))
			got, want = append(got, c.CloseList(append(c.OpenList(), words...))), append(want, words)
		}
		c.Release()
	}
	for _, list := range got {
		_ = append(list, "too far")
	}
	for i := range want {
		if !slices.Equal(got[i], want[i]) {
			t.Fatalf("list %d has become %q, want %q", i, got[i], want[i])
		}
	}
}
