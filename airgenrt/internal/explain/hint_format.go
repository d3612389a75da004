package explain

import (
	"strings"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/formats"
	"github.com/airgen/airgen/airgenrt/spell"
)

const hexDigits = "0123456789ABCDEFabcdef"

// strayCharacter names the first character that keeps s from having a format, or returns "" when it is not one.
func strayCharacter(f *formats.Format, s string) string {
	if f.Alphabet == "" || f.Name == "email" && strings.HasPrefix(s, `"`) { // comparing f itself would link that format
		return ""
	}
	isURI := strings.HasPrefix(f.Name, "uri")
	for i, r := range s {
		_, size := utf8.DecodeRuneInString(s[i:])
		isBarePercent := isURI && r == '%' && (i+2 >= len(s) || strings.Trim(s[i+1:i+3], hexDigits) != "")
		switch character := s[i : i+size]; {
		case strings.ContainsRune(f.Alphabet, r) && !isBarePercent:
		case isURI:
			return "; write " + spell.Excerpt(character) + " as " + percentEncoded(character)
		default:
			return "; it may not have the character " + spell.Excerpt(character)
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
