package report

import (
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
)

func TestTextStaysText(t *testing.T) {
	pos := diag.Pos{File: "a,b:c.json", Line: 2, Column: 3}
	for _, test := range []struct{ got, want string }{
		{Line(pos, "é\x1b[2J\n\u202e"), `a,b:c.json:2:3: é\x1b[2J\n\u202e` + "\n"},
		{Annotation("error", pos, "x::y", "50%0A\r\n::stop"), `::error file=a%2Cb%3Ac.json,line=2,col=3,title=x%3A%3Ay::50%250A\r\n::stop` + "\n"},
		{Annotation("notice", diag.Pos{}, "t", "m"), "::notice title=t::m\n"},
		{JSON([]string{"<\n>"}), "[\n  \"<\\n>\"\n]\n"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
