package airgenrt

import "testing"

func TestSettleTag(t *testing.T) {
	const first = "circle"
	for _, test := range []struct{ field, kind, want string }{
		{"", "oval", "oval"},
		{"oval", "oval", "oval"},
		{"oval", first, "oval"},
		{first, "oval", ""}, // they disagree
	} {
		text, err := marshal(func(e *Encoder) {
			field := test.field
			SettleTag(e, &field, test.kind, first)
			e.Text(field)
		})
		if test.want == "" && err == nil || test.want != "" && string(text) != `"`+test.want+`"` {
			t.Errorf("the tag %q under the kind %q: got %s and %v", test.field, test.kind, text, err)
		}
	}
}
