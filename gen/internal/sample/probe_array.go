package sample

import (
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

func (s *Sampler) arrayProbes(at site, f facts) []probe {
	var probes []probe
	for _, edge := range edges("Items", f.ItemCount, s.longestEdge()/2) {
		probes = append(probes, probe{what: edge.what, value: s.ofCount(f, edge.count)})
	}
	if items := s.ofCount(f, max(f.ItemCount.Min, 2)).Items; len(items) >= 2 {
		probes = append(probes, probe{what: "an item twice", value: withItem(jsonval.NewArray(items...), len(items)-1, items[len(items)-2])})
	}
	if len(at.unprobed) == 0 {
		at.repeatedArrays++
	}
	if at.repeatedArrays > maxVisits { // an array that holds itself has no last level
		return probes
	}
	for i := range at.unprobed.TupleLength() + 1 {
		array := s.find(and(at.nodes, withItems(i+1)), s.probing)
		if array == nil {
			array = s.ofCount(f, i)
		}
		step, in := "["+strconv.Itoa(i)+"]", at.isolation.containerOf(array).item(min(i, len(array.Items)))
		for _, p := range s.placeProbes(at.below(step, itemSchemas(at.nodes, i), itemSchemas(at.unprobed, i), in)) {
			probes = append(probes, p.within(step, withItem(array, i, p.value)))
		}
	}
	for _, n := range at.unprobed {
		if n.Contains != nil {
			probes = append(probes, s.containsProbes(at, f, n)...)
		}
	}
	return probes
}

// ofCount returns an array of that many items which meets the other facts, as far as it can.
func (s *Sampler) ofCount(f facts, count int) *jsonval.Value {
	s.startSearch()
	s.valuesLeft += 10 * min(count, maxCount)
	distinct := count
	if !f.UniqueItems {
		distinct = min(count, f.nodes.TupleLength()+1)
	}
	items := s.array(f, distinct, least).Items
	if len(items) > 0 && len(items) < count {
		last := items[len(items)-1:]
		size := len(last[0].String() + ",")
		copies := min(count-len(items), max(s.bytesLeft, 0)/size)
		s.countBytes(copies * size)
		items = append(items, slices.Repeat(last, copies)...)
	}
	return jsonval.NewArray(items[:min(count, len(items))]...)
}

// withItem returns a copy of the array v whose i'th item, or else a new last one, is item.
func withItem(v *jsonval.Value, i int, item *jsonval.Value) *jsonval.Value {
	i = min(i, len(v.Items))
	return jsonval.NewArray(slices.Concat(v.Items[:i], []*jsonval.Value{item}, v.Items[min(i+1, len(v.Items)):])...)
}

// containsProbes returns arrays with counts of matching items around the bounds of n, then with one such item changed.
func (s *Sampler) containsProbes(at site, f facts, n *schema.Node) []probe {
	items := itemSchemas(at.nodes, at.nodes.TupleLength())
	with := func(count int) *jsonval.Value {
		v, seen := jsonval.NewArray(), map[string]bool{}
		s.startSearch()
		for i := range min(max(count, f.ItemCount.Min), maxCount) {
			wanted := n.Contains
			if i >= count {
				wanted = schema.Negation(n.Contains)
			}
			if item := s.item(and(itemSchemas(at.nodes, i), wanted), f.UniqueItems, seen, least); item != nil {
				v.Items = append(v.Items, item)
			}
		}
		return v
	}
	var probes []probe
	for _, edge := range edges("Contains", n.ContainsCount, maxCount) {
		probes = append(probes, probe{what: edge.what, value: with(edge.count)})
	}
	array, wanted := with(max(n.ContainsCount.Min, 1)), schema.Conjuncts(n.Contains)
	for _, p := range s.placeProbes(at.below("[0]", and(items, wanted...), wanted, nil)) {
		probes = append(probes, p.within("[0]", withItem(array, 0, p.value)))
	}
	return probes
}
