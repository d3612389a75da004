package diff

import (
	"testing"

	"github.com/airgen/airgen/gen/internal/schema/schematest"
)

func TestFingerprintsNoticeEveryField(t *testing.T) {
	for d, last := range map[detail]schematest.Effect{
		ofMeaning: schematest.OnVerdict, ofSafeguards: schematest.OnHandler, ofWording: schematest.OnWording,
	} {
		for _, c := range schematest.Changes(t) {
			f := newFingerprinter(d)
			if differs := f.node(c.Before) != f.node(c.After); differs != (c.Effect <= last) {
				t.Errorf("at depth %d, a change of %s changes the fingerprint: %t", d, c.Field, differs)
			}
		}
	}
}
