package jsonstr

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/guardpage"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// referenceQuote quotes s a byte at a time.
func referenceQuote(s string) (quoted string, shortEscapesOnly bool) {
	out, shortEscapesOnly := []byte{'"'}, true
	for _, c := range []byte(s) {
		if short := strings.IndexByte("\"\\\b\f\n\r\t", c); short >= 0 {
			out = append(out, '\\', `"\bfnrt`[short])
		} else if c < ' ' {
			out, shortEscapesOnly = fmt.Appendf(out, `\u%04x`, c), false
		} else {
			out = append(out, c)
		}
	}
	return string(out) + `"`, shortEscapesOnly
}

// checkQuote holds both paths to the reference. room has QuoteRoom(s) bytes.
func checkQuote(t *testing.T, room []byte, s string) {
	t.Helper()
	want, shortEscapesOnly := referenceQuote(s)
	if got, valid := AppendChecked(nil, s); string(got) != want || valid != utf8.ValidString(s) {
		t.Fatalf("%q is quoted as %q, valid = %t", s, got, valid)
	}
	if !HasVectors {
		return
	}
	clear(room)
	if n := QuoteBlocks(&room[0], s); n >= 0 != (shortEscapesOnly && utf8.ValidString(s)) || n >= 0 && string(room[:n]) != want {
		t.Fatalf("the kernel quotes %q as %d bytes of %q", s, n, room)
	}
}

// unescapedText is randomText with its escapes decoded, where it is JSON.
func unescapedText(rng *rand.Rand) string {
	text := randomText(rng)
	if utf8.ValidString(text) {
		_ = json.Unmarshal([]byte(`"`+text+`"`), &text)
	}
	return text
}

func TestQuotePiecesAtEveryOffset(t *testing.T) {
	pieces := append(append([]string{}, validPieces...), invalidPieces...)
	for c := range 256 {
		pieces = append(pieces, string([]byte{byte(c)}), strings.Repeat(string([]byte{byte(c)}), 70))
	}
	for _, piece := range pieces {
		for offset := range 68 {
			for _, rest := range []string{"", "z", "\n" + strings.Repeat("é", 20)} {
				s := strings.Repeat("-", offset) + piece + rest
				checkQuote(t, make([]byte, QuoteRoom(s)), s)
			}
		}
	}
}

func TestQuotingStaysInsideItsBuffers(t *testing.T) {
	srcPage, dstPage := guardpage.New(t), guardpage.New(t)
	rng := rand.New(rand.NewPCG(5, 5))
	for range 10_000 {
		text := unescapedText(rng)
		text = text[:len(text)>>rng.IntN(4)]
		gap := rng.IntN(2) * rng.IntN(40)
		first, last := srcPage[gap:][:len(text)], srcPage[len(srcPage)-gap-len(text):][:len(text)]
		copy(first, text)
		checkQuote(t, dstPage[:QuoteRoom(text)], mem.AsString(first))
		copy(last, text)
		checkQuote(t, dstPage[len(dstPage)-QuoteRoom(text):], mem.AsString(last))
	}
}

func FuzzQuote(f *testing.F) {
	rng := rand.New(rand.NewPCG(6, 6))
	for range 50 {
		f.Add(unescapedText(rng))
	}
	f.Fuzz(func(t *testing.T, s string) { checkQuote(t, make([]byte, QuoteRoom(s)), s) })
}
