package jsonnum

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func exactValue(t *testing.T, lit string) *big.Rat {
	t.Helper()
	value, ok := new(big.Rat).SetString(lit)
	if !ok {
		t.Fatalf("%q is no number", lit)
	}
	return value
}

func canonicalNumber(lit string) string { return string(AppendCanonical(nil, lit)) }

func TestDecimalsAgainstBigRat(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 30_000 {
		size := []int{1, 2, 20}[rng.IntN(3)]
		a, b := randomNumber(rng, size, size), randomNumber(rng, size, size)
		x, y := exactValue(t, a), exactValue(t, b)
		if got, want := Compare(a, b), x.Cmp(y); got != want {
			t.Fatalf("compareNumbers(%s, %s) = %d, want %d", a, b, got, want)
		}
		if c, d := canonicalNumber(a), canonicalNumber(b); exactValue(t, c).Cmp(x) != 0 || (c == d) != (x.Cmp(y) == 0) {
			t.Fatalf("%s and %s become %s and %s", a, b, c, d)
		}
		if got := IsWhole(a); got != x.IsInt() {
			t.Fatalf("isWhole(%s) = %t", a, got)
		}
		if n, ok := WholeValue(a); ok != (x.IsInt() && x.Num().IsInt64()) || ok && n != x.Num().Int64() {
			t.Fatalf("wholeValue(%s) = %d, %t", a, n, ok)
		}
	}
}

func TestWholeValueLimits(t *testing.T) {
	for lit, want := range map[string]string{
		"9223372036854775807.0":     "9223372036854775807",
		"-9.223372036854775808e18":  "-9223372036854775808",
		"-0.0e99999999999999999999": "0",
		"9223372036854775808.0":     "",
		"-9223372036854775809e0":    "",
		"18446744073709551617":      "",
		"1e99999999999999999999":    "",
		"1e-99999999999999999999":   "",
	} {
		if n, ok := WholeValue(lit); ok != (want != "") || ok && strconv.FormatInt(n, 10) != want {
			t.Errorf("wholeValue(%s) = %d, %t; want %q", lit, n, ok, want)
		}
	}
}

func TestHugeExponents(t *testing.T) {
	nines, zeros := strings.Repeat("9", 5000), strings.Repeat("0", 5000)
	ascending := [][]string{ // each row spells one value
		{"-1e1" + zeros, "-10e" + nines},
		{"-1e" + nines},
		{"-1e-" + nines},
		{"0", "-0e" + nines, "0.0e-" + nines},
		{"1e-1" + zeros, "0.1e-" + nines},
		{"1e-" + nines, "10e-1" + zeros},
		{"1e-1000000000000000001", "0.01e-999999999999999999"},
		{"1e-1000000000000000000", "0.1e-999999999999999999"},
		{"1", "1e" + zeros, "0." + zeros + "1e5001"},
		{"1e100000000000000000", "10e99999999999999999"},
		{"1e999999999999999998", "0.01e1000000000000000000"},
		{"1e999999999999999999", "0.1e1000000000000000000", "10e999999999999999998"},
		{"1e" + nines, "0.1e+01" + zeros},
		{"2e" + nines},
		{"1e1" + zeros, "10e" + nines},
	}
	for i, left := range ascending {
		for j, right := range ascending {
			for _, a := range left {
				for _, b := range right {
					order, same := Compare(a, b), canonicalNumber(a) == canonicalNumber(b)
					if order != cmp.Compare(i, j) || same != (i == j) {
						t.Errorf("rows %d and %d: order %d, same canonical form %t", i, j, order, same)
					}
				}
			}
		}
	}
}

func TestMultiplesAgainstBigRat(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 10_000 {
		size := []int{1, 9, 12, 60}[rng.IntN(4)]
		divisor := strings.TrimPrefix(randomNumber(rng, size, 20), "-")
		if rng.IntN(8) == 0 {
			divisor = new(big.Int).Lsh(big.NewInt(1), rng.UintN(150)).String()
		}
		y := exactValue(t, divisor)
		if y.Sign() == 0 {
			continue
		}
		product := new(big.Rat).Mul(y, exactValue(t, randomNumber(rng, size, 20)))
		for _, lit := range []string{product.FloatString(170), randomNumber(rng, size, 160)} {
			x := exactValue(t, lit)
			if got := IsMultiple(lit, divisor); got != x.Quo(x, y).IsInt() {
				t.Fatalf("isMultiple(%s, %s) = %t", lit, divisor, got)
			}
		}
	}
}

func TestHugeMultiples(t *testing.T) {
	ones, nines := strings.Repeat("1", 900_000), strings.Repeat("9", 5000)
	for i, test := range []struct {
		lit, divisor string
		want         bool
	}{
		{"1e" + nines, "0.0625", true},
		{"1e" + nines, "3", false},
		{"1e-" + nines, "1e-400", false},
		{"0." + ones, "0.01", false},
		{ones, "111", true},
		{ones, ones[:300], true},
		{ones, ones[:301], false},
	} {
		if got := IsMultiple(test.lit, test.divisor); got != test.want {
			t.Errorf("case %d: got %t", i, got)
		}
	}
}

func TestOrdinaryNumbersDoNotAllocate(t *testing.T) {
	buffer := make([]byte, 0, 32)
	allocations := testing.AllocsPerRun(10, func() {
		ScanFloat("9007199254740993.00000000001", 0)
		Compare("12.5e3", "12500")
		WholeValue("1e2")
		IsMultiple("19.99", "0.01")
		AppendCanonical(buffer, "-1.50")
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
