package sample

// formats has, for each asserted format, strings on both sides of its grammar, the plainest first.
var formats = map[string]struct {
	examples, misses []string
	outline          string // a pattern of valid strings, for when lengths or other patterns rule the examples out
}{
	"date-time": {
		[]string{"2031-05-17T09:30:00Z", "2032-02-29t23:15:07.250+05:30", "2016-12-31T18:59:60-05:00"},
		[]string{"2031-05-17", "2031-05-17 09:30:00Z", "2031-05-17T09:30:00", "2031-02-29T09:30:00Z", "2031-05-17T09:30:60Z"},
		`^20\d\d-0[1-9]-1\dT1\d:[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]0\d:00)$`,
	},
	"date": {
		[]string{"2031-05-17", "2000-02-29"},
		[]string{"2031-5-17", "2100-02-29", "2031-04-31", "17/05/2031"},
		`^[12]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$`,
	},
	"time": {
		[]string{"09:30:00Z", "00:59:60.5+01:00"},
		[]string{"09:30:00", "09:30Z", "24:00:00Z", "09:30:00+24:00"},
		`^[01]\d:[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]0\d:00)$`,
	},
	"duration": {
		[]string{"PT15M", "P1Y2M3DT4H5M6S", "P6W"},
		[]string{"15m", "P", "P1DT", "PT1H5S", "P1W2D"},
		`^P(\d+[YMWD]|T\d+[HMS])$`,
	},
	"email": {
		[]string{"ops@example.com", "a.b+c@mail.example", `"a b"@[192.0.2.1]`, "a@[IPv6:2001:db8::1]"},
		[]string{"ops", "ops@", "a..b@example.com", "Ops <ops@example.com>", "ops@example..com"},
		`^[a-z\d]+@[a-z]{1,20}(\.[a-z]{1,20}){0,5}$`,
	},
	"hostname": {
		[]string{"example.com", "a-1.B.example"},
		[]string{"-a.example", "a_b.example", "example.com.", "example.com:80"},
		`^[a-z\d]{1,40}(\.[a-z\d]{1,40}){0,5}$`,
	},
	"ipv4": {
		[]string{"192.0.2.1", "255.255.255.255"},
		[]string{"192.0.2", "192.0.2.256", "192.0.2.01", "192.0.2.0/24"},
		`^(1\d\d|[1-9]?\d)(\.(1\d\d|[1-9]?\d)){3}$`,
	},
	"ipv6": {
		[]string{"2001:db8::1", "::ffff:192.0.2.1", "1:2:3:4:5:6:7:8"},
		[]string{"2001:db8::1::2", "1:2:3:4:5:6:7", "2001:db8::1%eth0", "[2001:db8::1]"},
		`^([\da-f]{1,4}(:[\da-f]{1,4}){7}|::[\da-f]{0,4})$`,
	},
	"uri": {
		[]string{"https://example.com/a", "ftp://u:p@[2001:db8::1]:21/%41?q=/#f", "urn:example:a", "x://[v1.a]"},
		[]string{"example.com/a", "https://example.com/a b", "https://example.com/%4", "https://example.com:x/"},
		`^[a-z]+:(//[a-z\d.-]+)?(/[\w.~-]*)*$`,
	},
	"uri-reference": {
		[]string{"../a?b#c", "https://example.com/a", "//example.com"},
		[]string{`a\b`, "1a:b", "/%zz", "#a#b"},
		`^([a-z]+://)?[\w./-]*$`,
	},
	"uuid": {
		[]string{"6f1c2a34-9b7d-4e58-a0c3-5d2e8f417b96", "ABCDEF00-0000-0000-0000-000000000000"},
		[]string{"6f1c2a349b7d4e58a0c35d2e8f417b96", "6f1c2a34-9b7d-4e58-a0c3-5d2e8f417b9g", "{6f1c2a34-9b7d-4e58-a0c3-5d2e8f417b96}"},
		`^[\da-fA-F]{8}(-[\da-fA-F]{4}){3}-[\da-fA-F]{12}$`,
	},
	"json-pointer": {
		[]string{"/a/0", "/~0~1//"},
		[]string{"a/0", "#/a", "/a~", "/~2"},
		`^(/[^~]*)?$`,
	},
}
