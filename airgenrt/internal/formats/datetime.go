package formats

import "github.com/airgen/airgen/airgenrt/internal/mem"

// A dateTimeEnding describes the last eight bytes of a date-time.
type dateTimeEnding struct {
	least, span uint64 // of each byte: its lowest value, and how much more it may be
	minus       uint64 // the bit by which a minus exceeds the plus of an offset
	limits      uint64 // of the hours and minutes of an offset
}

const shortestDateTime = len("2006-01-02T15:04:05Z")

// usualEndings are by the length beyond the shortest. Models write all three, so a branch would often guess wrong.
// The entries between them want zero bytes where the clock has digits, and so match nothing.
var usualEndings = [...]dateTimeEnding{
	0:                 endingLike("0:00:00Z", 0),
	len(".000"):       endingLike(":00.000Z", 0),
	len("+07:00") - 1: endingLike("00+00:00", pairLimits(99, 23, 59)),
}

func endingLike(text string, limits uint64) dateTimeEnding {
	e := dateTimeEnding{least: mem.Load64(text, 0), limits: limits}
	for i, c := range []byte(text) {
		e.span |= uint64(9*mem.OneIf(c == '0')) << (8 * i)
		e.minus |= uint64(('-'-'+')*mem.OneIf(c == '+')) << (8 * i)
	}
	return e
}

// pairLimits returns what to add to the result of threePairs, so that a pair over its limit sets a high bit.
func pairLimits(a, b, c uint64) uint64 { return (0x7f - a) | (0x7f-b)<<24 | (0x7f-c)<<48 }

// isDateTime takes the usual value a word at a time: one in capitals, without a leap day or a leap second.
func isDateTime(s string) bool {
	extra := uint(len(s) - shortestDateTime)
	if extra >= uint(len(usualEndings)) {
		return isAnyDateTime(s)
	}
	e := &usualEndings[extra]
	date, dateFaults := threePairs(mem.Peek64(s, len("20")), '-')
	clock, clockFaults := threePairs(mem.Peek64(s, dateLength+1), ':')
	ending := (mem.Peek64(s, len(s)-8) - e.least) &^ e.minus
	faults := dateFaults | (date + pairLimits(99, 12, 31)) | clockFaults | (clock + pairLimits(23, 59, 59)) |
		ending | (ending + 0x7f*mem.EachByte - e.span) | (ending*10 + ending>>8 + e.limits)
	return faults&mem.HighBits == 0 && s[0]-'0' <= 9 && s[1]-'0' <= 9 && s[dateLength] == 'T' &&
		byte(date>>48)-1 < daysInMonth[date>>24&15] || isAnyDateTime(s)
}
