package subject

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/airgen/airgen/bench/internal/tools"
	"github.com/airgen/airgen/bench/internal/workload"
)

// A fault spoils a call at a random place, and returns the offset from which it is hopeless.
type fault func(rng *rand.Rand, call []byte) (spoilt []byte, hopelessAt int)

var faults = map[string]fault{
	"a control byte": func(rng *rand.Rand, call []byte) ([]byte, int) {
		at := rng.IntN(len(call))
		return slices.Concat(call[:at], []byte{1}, call[at:]), at + 1
	},
	"an unknown key": func(rng *rand.Rand, call []byte) ([]byte, int) {
		const member = `"unheard_of":0,`
		at := pick(rng, offsetsAfter(call, func(token json.Token) bool { return token == json.Delim('{') }))
		return slices.Concat(call[:at], []byte(member), call[at:]), at + len(`"unheard_of"`)
	},
	"a value of the wrong type": func(rng *rand.Rand, call []byte) ([]byte, int) {
		afterKeys := slices.DeleteFunc(offsetsAfter(call, func(json.Token) bool { return true }), func(at int) bool {
			return at == len(call) || call[at] != ':'
		})
		at := pick(rng, afterKeys) + len(":")
		values := json.NewDecoder(bytes.NewReader(call[at:]))
		_ = values.Decode(new(json.RawMessage))
		return slices.Concat(call[:at], []byte("[[]]"), call[at+int(values.InputOffset()):]), at + len("[[")
	},
}

func pick(rng *rand.Rand, offsets []int) int { return offsets[rng.IntN(len(offsets))] }

func offsetsAfter(call []byte, wanted func(json.Token) bool) (offsets []int) {
	tokens := json.NewDecoder(bytes.NewReader(call))
	for token, err := tokens.Token(); err == nil; token, err = tokens.Token() {
		if wanted(token) {
			offsets = append(offsets, int(tokens.InputOffset()))
		}
	}
	return offsets
}

// TestStreamsSpareMostOfALongCall measures the share of the bytes after a fault that never have to be written.
func TestStreamsSpareMostOfALongCall(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var allAfter, allSpared int
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		var calls, after, spared int
		for _, c := range workload.Cases() {
			for _, call := range c.Calls() {
				if len(call) <= 2048 || c.Refused {
					continue
				}
				spoilt, hopelessAt := faults[name](rng, call)
				if _, err := tools.Decode(c.Tool, spoilt); err == nil {
					continue // an open object
				}
				s := new(tools.Guard).Stream(t.Context(), c.Tool)
				for piece := range slices.Chunk(spoilt, 4) {
					if _, err := s.Write(piece); err != nil {
						break
					}
				}
				calls, after, spared = calls+1, after+len(spoilt)-hopelessAt, spared+len(spoilt)-max(len(s.Bytes()), hopelessAt)
			}
		}
		t.Logf("%s: %.1f%% in %d calls", name, 100*float64(spared)/float64(after), calls)
		allAfter, allSpared = allAfter+after, allSpared+spared
	}
	share := 100 * float64(allSpared) / float64(allAfter)
	if t.Logf("all: %.1f%%", share); share < 90 {
		t.Error("under 90%")
	}
}
