package airgenrt

import "slices"

// List reads an array.
func List[T any](d *Decoder, item func() T) []T { return ListIn(d, 0, Unbounded, item) }

// ListIn reads an array of least to most items.
func ListIn[T any](d *Decoder, least, most int, item func() T) []T {
	if d.open('[', Array) == 0 {
		return nil
	}
	items := []T{}
	for lead, start := byte('['), d.pos; d.nextItem(lead); lead = ',' {
		v := item()
		if len(items) == cap(items) {
			items = slices.Grow(items, d.roomFor(len(items), start, most))
		}
		items = append(items, v)
	}
	if !d.failed {
		d.count(itemCount, len(items), least, most)
	}
	return items
}

// nextItem moves to the next item, which lead precedes, or else past the end of the array.
func (d *Decoder) nextItem(lead byte) bool {
	i := skipSpace(d.src, d.pos)
	if byteAt(d.src, i) == lead {
		if i = skipGap(d.src, i+1); lead == ',' || byteAt(d.src, i) != ']' {
			d.pos = i
			return true
		}
	}
	if byteAt(d.src, i) != ']' {
		d.fail()
		return false
	}
	d.pos = i + 1
	d.depth--
	return false
}

// roomFor guesses how many items are still to be stored, the one just read included, from the size of those
// since start. The guess is capped so that memory stays proportional to the text.
func (d *Decoder) roomFor(stored, start, most int) int {
	if d.peek() == ']' {
		return 1
	}
	size := (d.pos-start)/(stored+1) + 1
	fit := (len(d.src)-d.pos)/size*3/2 + 2
	return min(fit, max(16, 8*stored), max(most-stored, stored))
}

// Unique checks that the array just read repeats no item.
func Unique[T comparable](d *Decoder, items []T) []T {
	switch {
	case d.log != nil: // items that had faults are all zero, so only the text can tell
		if f, ok := d.tree.repeatedItem(d.tree.endingAt(d.pos)); ok {
			d.log.add(f)
		}
	case repeats(items):
		d.fail()
	}
	return items
}

func repeats[T comparable](items []T) bool {
	if len(items) <= fewEnoughToPair {
		for i, item := range items {
			if slices.Contains(items[:i], item) {
				return true
			}
		}
		return false
	}
	seen := make(map[T]struct{}, len(items))
	for _, item := range items {
		seen[item] = struct{}{}
	}
	return len(seen) < len(items)
}
