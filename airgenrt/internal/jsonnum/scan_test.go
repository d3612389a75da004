package jsonnum

import (
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// numberShape matches all that a scanner must take in before it can judge a number.
var (
	numberShape  = regexp.MustCompile(`^-?\d*(\.\d*)?([eE][+-]?\d*)?`)
	numberSyntax = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)
)

// checkNumber holds the three scanners to the grammar and to strconv.
func checkNumber(t *testing.T, before, text string) {
	t.Helper()
	src, i := before+text, len(before)
	lit, wantEnd := numberShape.FindString(text), -1
	if numberSyntax.MatchString(lit) {
		wantEnd = i + len(lit)
	}
	if end := Scan(src, i); end != wantEnd {
		t.Fatalf("scanNumber(%q, %d) = %d, want %d", src, i, end, wantEnd)
	}
	wantFloat, _ := strconv.ParseFloat(lit, 64)
	if f, end := ScanFloat(src, i); end != wantEnd || end >= 0 && math.Float64bits(f) != math.Float64bits(wantFloat) {
		t.Fatalf("scanFloat(%q, %d) = %v, %d; want %v, %d", src, i, f, end, wantFloat, wantEnd)
	}
	wantInt, err := strconv.ParseInt(lit, 10, 64)
	if err != nil {
		wantEnd = -1
	}
	if n, end := ScanInt(src, i); end != wantEnd || end >= 0 && n != wantInt {
		t.Fatalf("scanInt(%q, %d) = %d, %d; want %d, %d", src, i, n, end, wantInt, wantEnd)
	}
}

var edgeNumbers = strings.Fields(`
	0 -0 0.0 -0.0 0e999 -0e-999 1 -1 10 1.0 1e2 1E+2 1e-2 0.5 0.1 123.456 0.00000000000000000000000123
	- + +1 .5 -.5 1. 1.e1 1e 1e+ 1e- 00 01 -01 --1 1.2.3 1e1e1 0x10 1_0 NaN Infinity 1.é 1.5é 1.5: 1.5/
	9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809
	9999999999999999999 18446744073709551616 18446744073709551617 1.8446744073709551616
	01.5 00.5 1234567.5 12345678.5 1.8446744073709551615 0.0018446744073709551616 0.00000000000000000000001
	9007199254740992 9007199254740993 9007199254740995 9007199254740993.0000000001 1e22 1e23 8.41e21
	1.7976931348623157e308 1.7976931348623159e308 -1e309 2.2250738585072011e-308 4.9e-324 2.4e-324 2.5e-324
	1e288 9999999999999999999e288 1e289 1e-288 1e-289 1e99999999999999999999999 1e-99999999999999999999999
	1e0000000000000000000000001 100000000000000000000e100000000 100000000000000000000e999999999999`)

// farFromEnd leaves room for whole words to be read after a number.
const farFromEnd = ",1,2,3,4,5,6,7,8,9,10,11,12,13,14]"

func TestNumberEdges(t *testing.T) {
	for _, lit := range append(edgeNumbers, "") {
		for _, around := range []string{"", ",", farFromEnd} {
			checkNumber(t, around, lit+around)
			checkNumber(t, "", lit+around)
		}
	}
}

func randomDigits(rng *rand.Rand, n int) string {
	alphabet := []string{"0123456789", "0123456789", "0001", "09", "025"}[rng.IntN(5)]
	digits := make([]byte, n)
	for i := range digits {
		digits[i] = alphabet[rng.IntN(len(alphabet))]
	}
	return string(digits)
}

// randomNumber returns a valid literal with parts of up to the given sizes.
func randomNumber(rng *rand.Rand, digits, exponent int) string {
	lit := []string{"", "-"}[rng.IntN(2)]
	whole := strings.TrimLeft(randomDigits(rng, rng.IntN(digits+1)), "0")
	lit += whole
	if whole == "" {
		lit += "0"
	}
	if rng.IntN(3) > 0 {
		lit += "." + randomDigits(rng, 1+rng.IntN(digits))
	}
	if rng.IntN(2) > 0 {
		lit += []string{"e", "E+", "e-", "e-0"}[rng.IntN(4)] + strconv.Itoa(rng.IntN(exponent+1))
	}
	return lit
}

func TestRandomNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 30_000 {
		checkNumber(t, "[", randomNumber(rng, 1+rng.IntN(22), 330)+farFromEnd[:rng.IntN(len(farFromEnd))])

		// The hardest literals lie next to the midpoint of two floats.
		f := math.Float64frombits(rng.Uint64N(math.Float64bits(math.MaxFloat64)))
		tie := new(big.Float).SetPrec(54).Add(big.NewFloat(f), big.NewFloat(math.Nextafter(f, math.Inf(1))))
		checkNumber(t, "", tie.SetMantExp(tie, -1).Text('e', 15+rng.IntN(5))+farFromEnd)
	}
}

func TestPowersOfTenRoundDown(t *testing.T) {
	for i, got := range powersOfTen {
		power := new(big.Float).SetPrec(64).SetMode(big.ToZero).SetRat(exactValue(t, "1e"+strconv.Itoa(i-maxPower)))
		if want, _ := power.SetMantExp(power, 64-power.MantExp(nil)).Uint64(); got != want {
			t.Errorf("10^%d starts with %x, want %x", i-maxPower, got, want)
		}
	}
}

func TestLongFloats(t *testing.T) {
	zeros := strings.Repeat("0", 900_000)
	for _, test := range []struct {
		name, lit string
		want      float64
	}{
		{"long fraction", "0." + strings.Repeat("1", 900_000), 1.0 / 9},
		{"small digits, large exponent", "0." + zeros + "25e900001", 2.5},
		{"large digits, small exponent", "-25" + zeros + "e-900001", -2.5},
		{"tie", "9007199254740993." + zeros, 9007199254740992},
		{"tie broken by the last digit", "9007199254740993." + zeros + "1", 9007199254740994},
		{"overflow", "1" + zeros, math.Inf(1)},
		{"long exponent", "-1e1" + zeros, math.Inf(-1)},
		{"long negative exponent", "1e-1" + zeros, 0},
		{"padded exponent", "1e" + zeros + "2", 100},
	} {
		if got, end := ScanFloat(test.lit, 0); got != test.want || end != len(test.lit) {
			t.Errorf("%s: got %v, %d; want %v, %d", test.name, got, end, test.want, len(test.lit))
		}
	}
}

func FuzzNumber(f *testing.F) {
	for _, lit := range edgeNumbers {
		f.Add(lit)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkNumber(t, "", text[:min(len(text), 700)]) // strconv is no judge of longer ones
	})
}
