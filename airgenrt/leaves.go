package airgenrt

import (
	"time"

	"github.com/airgen/airgen/airgenrt/internal/formats"
	"github.com/airgen/airgen/airgenrt/regex"
)

// What generated code needs of the leaf packages, so that it has one import.
type (
	// A Pattern is a regular expression, compiled when the code was generated.
	Pattern = regex.Pattern
	// An NFA is the program of a Pattern whose DFA would be large.
	NFA = regex.NFA
	// A CharSet is a set of code points in an NFA.
	CharSet = regex.CharSet
	// A Format is a value of the format keyword that is asserted.
	Format = formats.Format
)

// The asserted formats. An address needs no code at start-up, so the linker drops those that go unused.
var (
	DateTime     = &formats.DateTime
	Date         = &formats.Date
	Time         = &formats.Time
	Duration     = &formats.Duration
	Email        = &formats.Email
	Hostname     = &formats.Hostname
	IPv4         = &formats.IPv4
	IPv6         = &formats.IPv6
	URI          = &formats.URI
	URIReference = &formats.URIReference
	UUID         = &formats.UUID
	JSONPointer  = &formats.JSONPointer
)

// ParseDate returns the start of a day in UTC, or the zero time when s is no date.
func ParseDate(s string) time.Time { return formats.ParseDate(s) }

// ParseDateTime returns an RFC 3339 instant, or the zero time when s is none.
func ParseDateTime(s string) time.Time { return formats.ParseDateTime(s) }
