package jsonnum

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestAppendFloatAgreesWithStrconv(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for range 200_000 {
		f := float64(rng.Int64N(1<<rng.IntN(56))-rng.Int64N(50)) / math.Pow10(rng.IntN(11))
		if got, want := string(AppendFloat(nil, f)), strconv.FormatFloat(f, 'f', -1, 64); got != want && math.Abs(f) >= 1e-6 {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestAppendIntAgreesWithStrconv(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	numbers := []int64{math.MinInt64, math.MaxInt64}
	for power := int64(1); power <= 1e10; power *= 10 {
		numbers = append(numbers, power-1, power, power+1, -power)
		for range 1000 {
			numbers = append(numbers, rng.Int64N(power))
		}
	}
	for _, n := range numbers {
		if got, want := string(AppendInt([]byte("["), n)), "["+strconv.FormatInt(n, 10); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
