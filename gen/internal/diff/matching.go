package diff

import (
	"fmt"
	"slices"
	"sync"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A matching pairs the new variants of a position with the old ones.
type matching struct {
	olds, news []*variant
	partners   []int

	// What messages need, worked out on demand.
	requiredMessage func() string
	conditions      map[*variant][]string
	varying         map[string]bool
}

// match returns nil when a side has too many variants.
func (w *walker) match(here position, of valueType) *matching {
	return memo(w.matchings, [2]splitKey{{addressKey(here.old), of}, {addressKey(here.new), of}}, func() *matching {
		olds, knowsOld := w.nonEmptyVariants(here.old, of)
		news, knowsNew := w.nonEmptyVariants(here.new, of)
		if !knowsOld || !knowsNew {
			return nil
		}
		m := &matching{olds: olds, news: news, partners: w.partners(olds, news), conditions: map[*variant][]string{}, varying: map[string]bool{}}
		m.requiredMessage = sync.OnceValue(m.describeRequired)
		return m
	})
}

// nonEmptyVariants returns the variants of a place that may have a value.
func (p *prover) nonEmptyVariants(at valueSet, of valueType) ([]*variant, bool) {
	variants, ok := p.variants(at, of)
	return lists.Filter(variants, func(v *variant) bool { return !p.isEmpty(v) }), ok
}

// partners returns, for each new variant, the index of the old one to compare it with, or -1. Any choice is sound;
// a good one makes for short reports.
func (w *walker) partners(olds, news []*variant) []int {
	partners := slices.Repeat([]int{-1}, len(news))
	settled := make([]bool, len(olds))
	oldFingerprints, newFingerprints := lists.Map(olds, w.variantFingerprint), lists.Map(news, w.variantFingerprint)
	for pass, fits := range []func(i, j int) bool{
		func(i, j int) bool { return oldFingerprints[j] == newFingerprints[i] },
		func(i, j int) bool { return w.includes(olds[j], news[i]) && w.includes(news[i], olds[j]) },
		func(i, j int) bool { return !settled[j] && !tagsDiffer(olds[j], news[i]) },
		func(i, j int) bool { return w.includes(olds[j], news[i]) },
		func(_, _ int) bool { return len(olds) == 1 && len(news) == 1 },
	} {
		for i := range news {
			for k := 0; k < len(olds) && partners[i] < 0; k++ {
				if j := (i + k) % len(olds); fits(i, j) {
					partners[i], settled[j] = j, settled[j] || pass < 2
				}
			}
		}
	}
	return partners
}

func (w *walker) variantFingerprint(v *variant) string {
	return fmt.Sprint(v.valueType, w.safeguards.valueSet(v.valueSet), sortedSet(lists.Map(v.excluded, w.meaning.node)))
}
