package peers

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/airgen/airgen/bench/internal/workload"
)

// A struct that lacked a field would let the peers skip part of the work.
func TestPlainStructsHoldEveryKey(t *testing.T) {
	for _, c := range workload.Cases() {
		if c.Refused {
			continue
		}
		err := c.Verify(func(call []byte) error {
			strict := json.NewDecoder(bytes.NewReader(call))
			strict.DisallowUnknownFields()
			return strict.Decode(bindings[c.Tool].blank())
		}, c.Calls())
		if err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
}

func TestEveryPeerGivesEveryVerdict(t *testing.T) {
	for _, c := range workload.All() {
		if _, err := For(c, c.Calls()); err != nil {
			t.Error(err)
		}
	}
}
