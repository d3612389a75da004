package airgenrt

import "strings"

// isHostname follows RFC 1123, section 2.1, within the lengths that DNS allows.
func isHostname(s string) bool {
	const maxName, maxLabel = 253, 63
	if len(s) > maxName {
		return false
	}
	for i := 0; ; {
		end := labelBytes.skip(s, i)
		if end == i || end-i > maxLabel || s[i] == '-' || s[end-1] == '-' {
			return false
		}
		if byteAt(s, end) != '.' {
			return end == len(s)
		}
		i = end + 1
	}
}

// isIPv4 follows IPv4address of RFC 3986, section 3.2.2: no leading zeros.
func isIPv4(s string) bool {
	for i, octets := 0, 1; ; octets++ {
		end := skipDigits(s, i)
		if !isIntegerPart(s, i, end) || end-i > 3 || digitsValue(s[i:end]) > 255 {
			return false
		}
		if byteAt(s, end) != '.' {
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
	at := skipLocalPart(s)
	if byteAt(s, at) != '@' {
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
	if byteAt(s, 0) == '"' {
		return skipQuotedLocalPart(s)
	}
	for i := 0; ; {
		end := atomBytes.skip(s, i)
		if end == i {
			return -1
		}
		if byteAt(s, end) != '.' {
			return end
		}
		i = end + 1
	}
}

func skipQuotedLocalPart(s string) int {
	for i := 1; ; i++ {
		switch byteAt(s, i) {
		case '"':
			return i + 1
		case '\\':
			i++
		}
		if c := byteAt(s, i); c < ' ' || c > '~' {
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
