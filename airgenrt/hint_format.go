package airgenrt

import (
	"strings"
	"unicode/utf8"
)

const (
	digits    = "0123456789"
	hexDigits = digits + "ABCDEFabcdef"
	letters   = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	uriBytes  = letters + digits + "-._~!$&'()*+,;=:/?#[]@%"
)

// alphabet returns every character that a string of a format can have, or "" when that is any.
func alphabet(f *Format, s string) string {
	switch f {
	case DateTime, Time:
		return digits + "-:.+TZtz"
	case Date:
		return digits + "-"
	case Duration:
		return digits + "PYMWDTHSpymwdths"
	case Hostname:
		return letters + digits + "-."
	case IPv4:
		return digits + "."
	case IPv6:
		return hexDigits + ":."
	case UUID:
		return hexDigits + "-"
	case URI, URIReference:
		return uriBytes
	case Email:
		if !strings.HasPrefix(s, `"`) {
			return letters + digits + "!#$%&'*+-/=?^_`{|}~.@[]:"
		}
	}
	return ""
}

// strayCharacter names the first character that keeps s from having a format, or returns "" when it is not one.
func strayCharacter(f *Format, s string) string {
	allowed, isURI := alphabet(f, s), f == URI || f == URIReference
	for i, r := range s {
		_, size := utf8.DecodeRuneInString(s[i:])
		isBarePercent := isURI && r == '%' && (i+2 >= len(s) || strings.Trim(s[i+1:i+3], hexDigits) != "")
		switch character := s[i : i+size]; {
		case allowed == "", strings.ContainsRune(allowed, r) && !isBarePercent:
		case isURI:
			return "; write " + excerpt(character) + " as " + percentEncoded(character)
		default:
			return "; it may not have the character " + excerpt(character)
		}
	}
	return ""
}

func percentEncoded(s string) string {
	var out []byte
	for _, b := range []byte(s) {
		out = append(out, '%', hexDigits[b>>4], hexDigits[b&15])
	}
	return string(out)
}
