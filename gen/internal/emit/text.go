package emit

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/internal/escape"
)

const commentWidth = 110

// comment returns paragraphs as line comments. Whatever they hold, it stays text: each line gets its own "// ",
// so none can be a directive, and what is invisible is escaped.
func comment(paragraphs ...string) *jen.Statement {
	var out []string
	for _, paragraph := range paragraphs {
		paragraph = strings.TrimSpace(paragraph)
		if paragraph == "" {
			continue
		}
		if out != nil {
			out = append(out, "//")
		}
		for line := range strings.Lines(paragraph) {
			out = append(out, wrap(strings.Fields(line))...)
		}
	}
	if out == nil {
		return jen.Null()
	}
	return jen.Comment(strings.Join(out, "\n"))
}

func wrap(words []string) []string {
	out := []string{"//"}
	for _, word := range words {
		word = escape.Printable(word)
		if last := out[len(out)-1]; last != "//" && len(last)+len(word) >= commentWidth {
			out = append(out, "//")
		}
		if out[len(out)-1] == "//" && strings.HasPrefix(word, "+build") { // gofmt would make it a build constraint
			word = `\` + word
		}
		out[len(out)-1] += " " + word
	}
	return out
}

// text returns a string literal, in backquotes where that saves escapes.
func text(s string) *jen.Statement {
	if strings.ContainsAny(s, `"\`) && strconv.CanBackquote(s) && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return jen.Id("`" + s + "`")
	}
	return jen.Lit(s)
}

func texts(all []string) []jen.Code {
	return lists.Map(all, func(s string) jen.Code { return text(s) })
}

// span returns the two arguments for a range of counts.
func (p *printer) span(r schema.Range) []jen.Code {
	if r.Max == schema.Unbounded {
		return []jen.Code{jen.Lit(r.Min), p.rt("Unbounded")}
	}
	return []jen.Code{jen.Lit(r.Min), jen.Lit(r.Max)}
}

// jsonTypes returns the support package's spelling of a set of types.
func (p *printer) jsonTypes(types schema.Types) *jen.Statement {
	if types == schema.AnyType {
		return p.rt("AnyType")
	}
	return jen.Union(lists.Map(types.Names(), func(name string) jen.Code { return p.rt(strings.ToUpper(name[:1]) + name[1:]) })...)
}

// formatNames are the support package's variables for the asserted formats.
var formatNames = map[string]string{
	"date-time": "DateTime", "date": "Date", "time": "Time", "duration": "Duration", "email": "Email", "hostname": "Hostname",
	"ipv4": "IPv4", "ipv6": "IPv6", "uri": "URI", "uri-reference": "URIReference", "uuid": "UUID", "json-pointer": "JSONPointer",
}
