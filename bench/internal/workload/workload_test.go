package workload

import (
	"bytes"
	"errors"
	"slices"
	"testing"
)

func TestCallsAreRepeatable(t *testing.T) {
	for _, c := range Cases() {
		if !slices.EqualFunc(c.Calls(), c.Calls(), bytes.Equal) {
			t.Errorf("%s: two draws differ", c.Name)
		}
	}
}

func TestVerifyCatchesBothWrongVerdicts(t *testing.T) {
	calls := [][]byte{[]byte("{}")}
	if (Case{}).Verify(func([]byte) error { return errors.New("no") }, calls) == nil {
		t.Error("a valid call was refused unnoticed")
	}
	if (Case{Refused: true}).Verify(func([]byte) error { return nil }, calls) == nil {
		t.Error("a bad call was accepted unnoticed")
	}
}

func TestTrafficServesWholePassesInManyOrders(t *testing.T) {
	traffic := NewTraffic(bytes.Fields([]byte("a b c d")))
	orders := map[string]bool{}
	for range 30_000 { // more than one cycle
		pass := slices.Concat(traffic.Next(), traffic.Next(), traffic.Next(), traffic.Next())
		orders[string(pass)] = true
		if slices.Sort(pass); string(pass) != "abcd" {
			t.Fatalf("a pass held %q", pass)
		}
	}
	if len(orders) != 24 {
		t.Errorf("saw %d orders of 24", len(orders))
	}
}
