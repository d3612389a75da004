package oracle

import (
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// HasFormat reports whether s is in the named format. A format that is not asserted takes every string.
func HasFormat(format, s string) bool {
	check, asserted := formats[format]
	return !asserted || check(s)
}

var formats = map[string]func(string) bool{
	"date-time":     isDateTime,
	"date":          isDate,
	"time":          isTime,
	"duration":      isDuration,
	"email":         isEmail,
	"hostname":      isHostname,
	"ipv4":          isIPv4,
	"ipv6":          isIPv6,
	"uri":           func(s string) bool { return isURI(uriSyntax, s) },
	"uri-reference": func(s string) bool { return isURI(uriSyntax, s) || isURI(relativeSyntax, s) },
	"uuid":          whole(hex + `{8}(?:-` + hex + `{4}){3}-` + hex + `{12}`).MatchString,
	"json-pointer":  whole(`(?:/(?:[^~/]|~[01])*)*`).MatchString,
}

func whole(expression string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + expression + `)$`) }

const hex = `[0-9A-Fa-f]`

// RFC 3339, section 5.6 and appendix A.
const (
	durationTime = `T(?:\d+H(?:\d+M(?:\d+S)?)?|\d+M(?:\d+S)?|\d+S)`
	durationDate = `(?:\d+Y(?:\d+M(?:\d+D)?)?|\d+M(?:\d+D)?|\d+D)`
	duration     = `P(?:` + durationDate + `(?:` + durationTime + `)?|` + durationTime + `|\d+W)`
	hourMinute   = `([01]\d|2[0-3]):([0-5]\d)`
)

var (
	durationSyntax = whole(`(?i)` + duration) // letters in ABNF have no case
	dateSyntax     = whole(`\d{4}-\d\d-\d\d`)
	timeSyntax     = whole(hourMinute + `:([0-5]\d|60)(?:\.\d+)?(?:[Zz]|([+-])` + hourMinute + `)`)
)

func isDuration(s string) bool {
	return durationSyntax.MatchString(s) && !strings.Contains(s, "ſ") // which (?i) takes for an S
}

func isDateTime(s string) bool {
	const n = len(time.DateOnly)
	return len(s) > n && isDate(s[:n]) && (s[n] == 'T' || s[n] == 't') && isTime(s[n+1:])
}

func isDate(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	return err == nil && dateSyntax.MatchString(s)
}

// isTime takes a leap second only in the last minute of a UTC day.
func isTime(s string) bool {
	m := timeSyntax.FindStringSubmatch(s)
	if m == nil || m[3] != "60" {
		return m != nil
	}
	offset := minutes(m[5], m[6])
	if m[4] == "-" {
		offset = -offset
	}
	return (minutes(m[1], m[2])-offset+1)%(24*60) == 0
}

func minutes(hour, minute string) int {
	h, _ := strconv.Atoi(hour)
	m, _ := strconv.Atoi(minute)
	return 60*h + m
}

// RFC 1123, section 2.1.
const label = `[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?`

var hostnameSyntax = whole(label + `(?:\.` + label + `)*`)

func isHostname(s string) bool { return len(s) <= 253 && hostnameSyntax.MatchString(s) }

// RFC 5321, section 4.1.2.
const (
	atom         = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
	quotedString = `"(?:[ !#-\[\]-~]|\\[ -~])*"`
)

var mailboxSyntax = whole(`(?:` + atom + `(?:\.` + atom + `)*|` + quotedString + `)@(?:\[[Ii][Pp][Vv]6:(.+)\]|\[(.+)\]|(.+))`)

func isEmail(s string) bool {
	m := mailboxSyntax.FindStringSubmatch(s)
	return m != nil && (isIPv6(m[1]) || isIPv4(m[2]) || isHostname(m[3]))
}

func isIPv4(s string) bool {
	address, err := netip.ParseAddr(s)
	return err == nil && address.Is4()
}

func isIPv6(s string) bool {
	address, err := netip.ParseAddr(s)
	return err == nil && address.Is6() && !strings.Contains(s, "%")
}

// RFC 3986, appendix A. The one group is what stands between the brackets of an IP literal.
const (
	plainChars = `A-Za-z0-9\-._~!$&'()*+,;=` // unreserved and sub-delims
	encoded    = `%` + hex + hex
	nameChar   = `(?:[` + plainChars + `]|` + encoded + `)`
	pathChar   = `(?:[` + plainChars + `:@]|` + encoded + `)`
	segments   = `(?:/` + pathChar + `*)*`
	authority  = `(?:(?:` + nameChar + `|:)*@)?(?:\[([^\]]+)\]|` + nameChar + `*)(?::\d*)?`
	rootedPart = `//` + authority + segments + `|/(?:` + pathChar + `+` + segments + `)?`
	uriTail    = `(?:\?(?:` + pathChar + `|[/?])*)?(?:#(?:` + pathChar + `|[/?])*)?`
)

var (
	uriSyntax      = whole(`[A-Za-z][A-Za-z0-9+.-]*:(?:` + rootedPart + `|` + pathChar + `+` + segments + `)?` + uriTail)
	relativeSyntax = whole(`(?:` + rootedPart + `|(?:` + nameChar + `|@)+` + segments + `)?` + uriTail)
	futureIPSyntax = whole(`[Vv]` + hex + `+\.[` + plainChars + `:]+`)
)

func isURI(syntax *regexp.Regexp, s string) bool {
	m := syntax.FindStringSubmatch(s)
	return m != nil && (m[1] == "" || isIPv6(m[1]) || futureIPSyntax.MatchString(m[1]))
}
