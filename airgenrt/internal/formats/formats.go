package formats

import (
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// The asserted formats. None of them allocates.
var (
	DateTime     = Format{"date-time", "2030-01-31T09:30:00Z", clockAlphabet, isDateTime}
	Date         = Format{"date", "2030-01-31", decimalDigits + "-", isDate}
	Time         = Format{"time", "09:30:00Z", clockAlphabet, isTime}
	Duration     = Format{"duration", "P1DT12H", decimalDigits + "PYMWDTHSpymwdths", isDuration}
	Email        = Format{"email", "name@example.com", alphanumeric + "!#$%&'*+-/=?^_`{|}~.@[]:", isEmail}
	Hostname     = Format{"hostname", "www.example.com", alphanumeric + "-.", isHostname}
	IPv4         = Format{"ipv4", "192.0.2.1", decimalDigits + ".", isIPv4}
	IPv6         = Format{"ipv6", "2001:db8::1", hexDigits + ":.", isIPv6}
	URI          = Format{"uri", "https://example.com/page", uriAlphabet, isURI}
	URIReference = Format{"uri-reference", "/page?id=1", uriAlphabet, isURIReference}
	UUID         = Format{"uuid", "123e4567-e89b-42d3-a456-426614174000", hexDigits + "-", isUUID}
	JSONPointer  = Format{"json-pointer", "/items/0", "", isJSONPointer}
)

// isUUID follows RFC 9562, section 4, for any version and variant.
func isUUID(s string) bool {
	if len(s) != 36 || s[8] != '-' || s[13] != '-' || s[18] != '-' || s[23] != '-' {
		return false
	}
	a, b := mem.Peek64(s, 0), uint64(mem.Peek32(s, 9))|uint64(mem.Peek32(s, 14))<<32
	c, d := uint64(mem.Peek32(s, 19))|uint64(mem.Peek32(s, 24))<<32, mem.Peek64(s, 28)
	return hexMarks(a)&hexMarks(b)&hexMarks(c)&hexMarks(d)&^(a|b|c|d)&mem.HighBits == mem.HighBits
}

// hexMarks sets the high bit of each hexadecimal digit of an ASCII word.
func hexMarks(word uint64) uint64 {
	return mem.Between(word, '0', '9') | mem.Between(word|0x20*mem.EachByte, 'a', 'f')
}

// isJSONPointer follows RFC 6901, section 3.
func isJSONPointer(s string) bool {
	if s != "" && s[0] != '/' {
		return false
	}
	return strings.Count(s, "~") == strings.Count(s, "~0")+strings.Count(s, "~1")
}

const (
	letters       = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	decimalDigits = "0123456789"
	hexDigits     = decimalDigits + "ABCDEFabcdef"
	alphanumeric  = letters + decimalDigits
	clockAlphabet = decimalDigits + "-:.+TZtz"
	uriAlphabet   = alphanumeric + "-._~!$&'()*+,;=:/?#[]@%"
)

// A grammarSet is a union of the sets of bytes that the formats' grammars name.
type grammarSet uint8

const (
	letterBytes   grammarSet = 1 << iota
	schemeBytes              // RFC 3986, as are the rest
	regNameBytes             // unreserved and sub-delims
	userinfoBytes            // also of IPvFuture
	pathBytes                // of a path, query or fragment
	hexBytes
)

// grammarSets holds the sets that each byte is in.
var grammarSets = func() (sets [256]grammarSet) {
	const regName = alphanumeric + "-._~!$&'()*+,;="
	add := func(set grammarSet, members string) {
		for _, c := range members {
			sets[c] |= set
		}
	}
	add(letterBytes, letters)
	add(schemeBytes, alphanumeric+"+-.")
	add(regNameBytes, regName)
	add(userinfoBytes, regName+":")
	add(pathBytes, regName+":@/?")
	add(hexBytes, hexDigits)
	return sets
}()

// skip returns the end of the run of the set's bytes at i.
func (set grammarSet) skip(s string, i int) int {
	for i < len(s) && grammarSets[s[i]]&set != 0 {
		i++
	}
	return i
}

// spans reports whether s is one or more of the set's bytes.
func (set grammarSet) spans(s string) bool {
	return s != "" && set.skip(s, 0) == len(s)
}
