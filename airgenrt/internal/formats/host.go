package formats

import (
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A nameState is a state of the automaton for dotted atoms, an at sign and a host name, or any end of that.
// Its value is the shift that brings its successor to the front of a row.
type nameState = uint64

const (
	noName nameState = 6 * iota
	beforeAtom
	inAtom
	beforeLabel
	inLabel
	afterHyphen
)

// nameRows holds, for each byte, the successors of all states.
var nameRows = func() (rows [256]uint64) {
	lead := func(members string, to nameState, from ...nameState) {
		for _, c := range members {
			for _, state := range from {
				rows[c] |= to << state
			}
		}
	}
	lead(alphanumeric+"!#$%&'*+-/=?^_`{|}~", inAtom, beforeAtom, inAtom) // atext of RFC 5321
	lead(".", beforeAtom, inAtom)
	lead("@", beforeLabel, inAtom)
	lead(alphanumeric, inLabel, beforeLabel, inLabel, afterHyphen)
	lead("-", afterHyphen, inLabel, afterHyphen)
	lead(".", beforeLabel, inLabel)
	return rows
}()

func readName(state nameState, s string) nameState {
	rows, i := &nameRows, 0
	for ; i+4 <= len(s); i += 4 {
		state = rows[mem.Peek8(s, i)] >> (state & 63)
		state = rows[mem.Peek8(s, i+1)] >> (state & 63)
		state = rows[mem.Peek8(s, i+2)] >> (state & 63)
		state = rows[mem.Peek8(s, i+3)] >> (state & 63)
	}
	for ; i < len(s); i++ {
		state = rows[s[i]] >> (state & 63)
	}
	return state & 63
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
	if len(s) <= maxLabel && readName(beforeAtom, s) == inLabel {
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
