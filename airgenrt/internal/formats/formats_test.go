package formats

import (
	"math/rand/v2"
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"time"
)

var formatCases = []struct {
	format         Format
	valid, invalid []string
}{
	{
		DateTime,
		[]string{"2028-02-29t08:00:00z", "2030-05-06T07:08:09.123456789012+05:30", "2016-12-31T18:59:60-05:00"},
		[]string{"", "2030-05-06", "2030-05-06T", "2030-05-06 07:08:09Z", "2030-05-06T07:08:09", "2030-02-29T07:08:09Z"},
	},
	{
		Date,
		[]string{"0000-01-01", "2000-02-29", "2032-02-29", "9999-12-31"},
		[]string{"", "1900-02-29", "2031-02-29", "2032-02-30", "2030-04-31", "2030-00-10", "2030-13-10", "2030-01-00", "2030/01/10", "2030-1-100"},
	},
	{
		Time,
		[]string{"00:00:00z", "23:59:59.9-23:59", "23:59:60Z", "05:29:60+05:30"},
		[]string{"", "24:00:00Z", "10:60:00Z", "10:00:60Z", "23:59:61Z", "10:00:00.Z", "10:00:00.5", "10:00:00+24:00", "10:00:00+01:60", "10:00:00,01:00", "10:00:00+0100"},
	},
	{
		Duration,
		[]string{"P3W", "P7Y8M", "P8M9DT1H", "PT5M6S", "p1dt2h"},
		[]string{"", "P", "PT", "P1DT", "P1", "PD", "P7Y9D", "PT1H6S", "P1D1D", "P3W1D", "P3WT1H", "PT1.5S", "P1H", "PT1HT1S"},
	},
	{
		Email,
		[]string{"a+b.c@mail.Example", "a@b", `"a @\"b"@c.Example`, `""@c`, "a@[192.0.2.1]", "a@[ipv6:2001:db8::1]"},
		[]string{"", "a", "a@", "@b", "a.@b", "a..b@c", "a@b@c", "a@b.", "a@-b", "é@b", `"a@b`, `"a\`, `"a"b@c`, "\"\n\"@c", "a@[::1]", "a@[]", "A <a@b>"},
	},
	{
		Hostname,
		[]string{"a", "3com.Example", "a--b", strings.Repeat("a", 63), strings.Repeat("a.", 126) + "a"},
		[]string{"", "a.", "a..b", "-a", "a-.b", "a_b", "é", strings.Repeat("a", 64), strings.Repeat("a.", 126) + "ab"},
	},
	{
		IPv4,
		[]string{"0.0.0.0", "255.255.255.255"},
		[]string{"", "1.2.3", "1.2.3.4.5", "1.2.3.256", "1.2.3.04", "1.2.3.4 ", "1.2.3.18446744073709551617"},
	},
	{
		IPv6,
		[]string{"::", "1:2:3:4:5:6:7::", "A:b:c:d:e:f:0:1", "::ffff:192.0.2.1", "1:2:3:4:5:6:192.0.2.1"},
		[]string{"", ":", ":::", "1::2::3", "1:2:3:4::5:6:7:8", "192.0.2.1::", "::192.0.2.1:1", "::12345", "::1%lo"},
	},
	{
		URI,
		[]string{"a:", "urn:x:y", "file:///a", "a+b://u:p@h:/%2f?q=/?#/?", "a://[::1]:80", "a://[v1f.x:y]"},
		[]string{"", ":", "a", "//h", "1a:b", "a://h:x", "a://h:1:2", "a://[::1", "a://[v.x]", "a://u@@h", "a:b c", "a:%2", "a:#b#c", "a:é"},
	},
	{
		URIReference,
		[]string{"", "a", "a/b:c", "?a:b", "#a:b", "//h:1", "a:b"},
		[]string{":a", "1a:b", "a b", "%", "//h:x", "[a]"},
	},
	{
		UUID,
		[]string{"ABCDEF01-2345-6789-abcd-ef0123456789"},
		[]string{"", "abcdef0123456789abcdef0123456789", "{abcdef01-2345-6789-abcd-ef0123456789}"},
	},
	{
		JSONPointer,
		[]string{"", "/", "//", "/~01/é ~1"},
		[]string{"a", "#/a", "/~", "/~~0", "/~2"},
	},
}

func TestFormats(t *testing.T) {
	for _, test := range formatCases {
		t.Run(test.format.Name, func(t *testing.T) {
			check := func(want bool, values ...string) {
				for _, s := range values {
					var got bool
					if allocations := testing.AllocsPerRun(1, func() { got = test.format.Valid(s) }); got != want || allocations != 0 {
						t.Errorf("%q: valid = %t, with %v allocations", s, got, allocations)
					}
				}
			}
			check(true, test.format.Example)
			check(true, test.valid...)
			check(false, test.invalid...)
		})
	}
}

// The formats that work on whole words must notice every wrong byte in every place.
func TestFormatsByteByByte(t *testing.T) {
	const clock = `([01]\d|2[0-3]):[0-5]\d`
	for _, test := range []struct {
		format        Format
		value, syntax string
	}{
		{UUID, UUID.Example, `[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`},
		{Date, "2030-01-11", `\d{4}-(0[1-9]|1[0-2])-([0-2][1-9]|[1-3]0|31)`},
		{Time, "19:39:19.5+19:39", clock + `:[0-5]\d\.\d[+-]` + clock},
	} {
		syntax := regexp.MustCompile("^" + test.syntax + "$")
		for at := range len(test.value) {
			for c := range 256 {
				value := []byte(test.value)
				value[at] = byte(c)
				if got := test.format.Valid(string(value)); got != syntax.Match(value) {
					t.Errorf("%s %q: valid = %t", test.format.Name, value, got)
				}
			}
		}
	}
}

func TestUsualDateTimesAgainstTheGrammar(t *testing.T) {
	check := func(example string, at int, text ...byte) {
		value := []byte(example)
		copy(value[at:], text)
		if got := isDateTime(string(value)); got != isAnyDateTime(string(value)) {
			t.Fatalf("%q: valid = %t", value, got)
		}
	}
	for _, example := range []string{"2030-02-28T23:59:59Z", "1999-10-31T19:00:50+23:59", "2028-04-30T20:50:00-19:00",
		"2030-12-01T00:00:09.990Z", "2030-12-01T00:00:09.9Z", "2030-12-01T00:00:09.99Z", "2030-12-01T00:00:09.9999Z", "2030-12-01T00:00:09ZZ"} {
		for at := range len(example) {
			for c := range 256 {
				check(example, at, byte(c))
			}
			for pair := range byte(100) {
				check(example, at, '0'+pair/10, '0'+pair%10)
			}
		}
	}
}

func TestAddressesAgainstNetip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pieces := []string{":", "::", ".", "0", "1", "25", "6", "f:", "ab:0:", "1:2:3:", "1.2.", "3.4"}
	for range 100_000 {
		s := ""
		for range rng.IntN(7) {
			s += pieces[rng.IntN(len(pieces))]
		}
		address, _ := netip.ParseAddr(s)
		if isIPv4(s) != address.Is4() || isIPv6(s) != address.Is6() {
			t.Fatalf("%q: ipv4 = %t, ipv6 = %t", s, isIPv4(s), isIPv6(s))
		}
	}
}

func TestParseTimes(t *testing.T) {
	const zero = "0001-01-01T00:00:00Z"
	for _, test := range []struct {
		parse       func(string) time.Time
		value, want string
	}{
		{ParseDate, "2028-02-29", "2028-02-29T00:00:00Z"},
		{ParseDate, "2027-02-29", zero},
		{ParseDateTime, "2028-02-29t08:01:02z", "2028-02-29T08:01:02Z"},
		{ParseDateTime, "2028-02-29T08:01:02.05-00:00", "2028-02-29T08:01:02.05Z"},
		{ParseDateTime, "2028-02-29T08:01:02.123456789999+05:30", "2028-02-29T08:01:02.123456789+05:30"},
		{ParseDateTime, "2016-12-31T23:59:60Z", "2017-01-01T00:00:00Z"},
		{ParseDateTime, "2016-12-31T15:59:60.5-08:00", "2016-12-31T16:00:00.5-08:00"},
		{ParseDateTime, "2028-02-29", zero},
	} {
		if got := test.parse(test.value).Format(time.RFC3339Nano); got != test.want {
			t.Errorf("%s is read as %s, want %s", test.value, got, test.want)
		}
	}
}

// FuzzFormats looks for panics, and for a format that refuses what it should contain.
func FuzzFormats(f *testing.F) {
	for _, test := range formatCases {
		f.Add(test.format.Example)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, test := range formatCases {
			test.format.Valid(s)
		}
		if isURI(s) && !isURIReference(s) || isHostname(s) && !isEmail("a@"+s) || isIPv6(s) && !isURI("a://["+s+"]") {
			t.Errorf("formats disagree on %q", s)
		}
	})
}
