package formats

import (
	"strings"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/regex"
)

// The columns of nameStates are: the end, any other character, a letter or digit, a hyphen, the rest of RFC 5321's
// atext, a dot and an at sign.
const (
	nameClasses = "1111111111111111111111111111111114144444114413542222222222111414" +
		"62222222222222222222222222211144422222222222222222222222222444411"
	nameColumns = 7
)

const (
	beforeAtom = iota * nameColumns
	inAtom
	beforeLabel
	inLabel
	afterHyphen
	noName
)

// nameStates is the automaton of dotted atoms, an at sign and dotted labels.
var nameStates = [...]uint16{
	beforeAtom: 0, noName, inAtom, inAtom, inAtom, noName, noName,
	inAtom: 0, noName, inAtom, inAtom, inAtom, beforeAtom, beforeLabel,
	beforeLabel: 0, noName, inLabel, noName, noName, noName, noName,
	inLabel: 1, noName, inLabel, afterHyphen, noName, beforeLabel, noName,
	afterHyphen: 0, noName, inLabel, afterHyphen, noName, noName, noName,
	noName: 0, noName, noName, noName, noName, noName, noName,
}

// shortAddress is the usual email address: too short for any label to be too long.
var shortAddress = regex.Pattern{MaxLen: maxLabel, Classes: nameClasses, Next: nameStates[:]}

// readName returns the state that s leads to.
func readName(state uint16, s string) uint16 {
	for _, c := range []byte(s) {
		state = nameStates[state+uint16(nameClasses[min(c, utf8.RuneSelf)]-'0')]
	}
	return state
}

const maxHostname, maxLabel = 253, 63

// isHostname follows RFC 1123, section 2.1, within the lengths that DNS allows.
func isHostname(s string) bool {
	for label := range strings.SplitSeq(s, ".") {
		if len(label) > maxLabel {
			return false
		}
	}
	return len(s) <= maxHostname && readName(beforeLabel, s) == inLabel
}

// isIPv4 follows IPv4address of RFC 3986, section 3.2.2: no leading zeros.
func isIPv4(s string) bool {
	for i, octets := 0, 1; ; octets++ {
		end := jsonnum.SkipDigits(s, i)
		if !jsonnum.IsIntegerPart(s, i, end) || end-i > 3 || jsonnum.DigitsValue(s[i:end]) > 255 {
			return false
		}
		if mem.ByteAt(s, end) != '.' {
			return end == len(s) && octets == 4
		}
		i = end + 1
	}
}

// isIPv6 follows RFC 4291, section 2.2: no zone and no prefix length.
func isIPv6(s string) bool {
	before, after, shortened := strings.Cut(s, "::")
	if !shortened {
		groups, ok := countIPv6Groups(s)
		return ok && groups == 8
	}
	left, leftOK := countIPv6Groups(before)
	right, rightOK := countIPv6Groups(after)
	return leftOK && rightOK && left+right < 8 && !strings.Contains(before, ".")
}

// countIPv6Groups counts the 16-bit groups of s, whose last two may be written as IPv4.
func countIPv6Groups(s string) (n int, ok bool) {
	for more := s != ""; more; n++ {
		var group string
		group, s, more = strings.Cut(s, ":")
		if len(group) > 4 || !hexBytes.spans(group) {
			return n + 2, !more && isIPv4(group)
		}
	}
	return n, true
}

// isEmail follows Mailbox of RFC 5321, section 4.1.2.
func isEmail(s string) bool {
	if shortAddress.Match(s) {
		return true
	}
	at := skipLocalPart(s)
	if mem.ByteAt(s, at) != '@' {
		return false
	}
	domain := s[at+1:]
	address, ok := cutBrackets(domain)
	if !ok {
		return isHostname(domain)
	}
	const tag = "IPv6:"
	return isIPv4(address) || len(address) > len(tag) && strings.EqualFold(address[:len(tag)], tag) && isIPv6(address[len(tag):])
}

// skipLocalPart returns the end of the dotted atoms or the quoted string that s starts with, or -1.
func skipLocalPart(s string) int {
	if mem.ByteAt(s, 0) == '"' {
		return skipQuotedLocalPart(s)
	}
	if atoms, _, _ := strings.Cut(s, "@"); readName(beforeAtom, atoms) == inAtom {
		return len(atoms)
	}
	return -1
}

func skipQuotedLocalPart(s string) int {
	for i := 1; ; i++ {
		switch mem.ByteAt(s, i) {
		case '"':
			return i + 1
		case '\\':
			i++
		}
		if c := mem.ByteAt(s, i); c < ' ' || c > '~' {
			return -1
		}
	}
}

// cutBrackets returns what lies between the square brackets around s.
func cutBrackets(s string) (inner string, ok bool) {
	if len(s) < 2 || s[0] != '[' || s[len(s)-1] != ']' {
		return "", false
	}
	return s[1 : len(s)-1], true
}
