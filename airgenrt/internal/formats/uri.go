package formats

import (
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// URIs follow the grammar of RFC 3986, appendix A.

func isURI(s string) bool {
	colon := schemeBytes.skip(s, 0)
	return mem.ByteAt(s, colon) == ':' && letterBytes.spans(s[:1]) && isAfterScheme(s[colon+1:])
}

func isURIReference(s string) bool {
	// A colon in the first segment can only end a scheme.
	if mem.ByteAt(s, strings.IndexAny(s, ":/?#")) == ':' {
		return isURI(s)
	}
	return isAfterScheme(s)
}

// isAfterScheme checks an optional authority, a path, a query and a fragment.
func isAfterScheme(s string) bool {
	s, fragment, _ := strings.Cut(s, "#")
	if rest, ok := strings.CutPrefix(s, "//"); ok {
		end := strings.IndexAny(rest, "/?")
		if end < 0 {
			end = len(rest)
		}
		if !isAuthority(rest[:end]) {
			return false
		}
		s = rest[end:]
	}
	return isPercentEncoded(s, pathBytes) && isPercentEncoded(fragment, pathBytes)
}

func isAuthority(s string) bool {
	if userinfo, rest, ok := strings.Cut(s, "@"); ok {
		if !isPercentEncoded(userinfo, userinfoBytes) {
			return false
		}
		s = rest
	}
	if colon := strings.LastIndexByte(s, ':'); colon >= 0 && jsonnum.SkipDigits(s, colon+1) == len(s) {
		s = s[:colon]
	}
	if address, ok := cutBrackets(s); ok {
		return isIPv6(address) || isIPvFuture(address)
	}
	return isPercentEncoded(s, regNameBytes)
}

func isIPvFuture(s string) bool {
	version, address, _ := strings.Cut(s, ".")
	return mem.ByteAt(version, 0)|0x20 == 'v' && hexBytes.spans(version[1:]) && userinfoBytes.spans(address)
}

// isPercentEncoded reports whether s holds only bytes of the set and %XX escapes.
func isPercentEncoded(s string, set grammarSet) bool {
	for i := set.skip(s, 0); i < len(s); i = set.skip(s, i+3) {
		if s[i] != '%' || i+3 > len(s) || !hexBytes.spans(s[i+1:i+3]) {
			return false
		}
	}
	return true
}
