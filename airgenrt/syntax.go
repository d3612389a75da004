package airgenrt

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// foreignWords are the literals of other languages, and what JSON has instead.
var foreignWords = []struct{ word, advice string }{
	{"True", "True is Python; JSON writes true"},
	{"False", "False is Python; JSON writes false"},
	{"None", "None is Python; JSON writes null"},
	{"undefined", "JSON has no undefined; leave the key out"},
	{"NaN", "JSON has no NaN; send a finite number"},
	{"Infinity", "JSON has no Infinity; send a finite number"},
	{"-Infinity", "JSON has no Infinity; send a finite number"},
	{"'", "single quotes are Python; JSON puts strings and keys in double quotes"},
	{"“", "JSON puts strings and keys in straight double quotes"},
	{`\"`, "the JSON is escaped once too often; outside a string, a quote takes no backslash"},
	{"//", "JSON has no comments; remove them"},
	{"/*", "JSON has no comments; remove them"},
	{"\uFEFF", "remove the byte-order mark"},
}

// issue names the real cause of broken JSON. Nothing tells where in it a secret lies, so beside one it quotes nothing.
func (e *syntaxError) issue(src string, hasSecrets bool) Issue {
	if e.expected == expectShallower {
		return rootIssue("maxDepth", "nested more than "+strconv.Itoa(maxDepth)+" levels deep; send a flatter value")
	}
	at, cause := e.at, ""
	startsToken := e.expected == expectValue || e.expected == expectKey
	if startsToken && mem.ByteAt(src, at) == '"' {
		at, cause = stringProblem(src, at+1)
	}
	if at == len(src) || e.expected == expectValue && isCutScalar(src[at:]) {
		return rootIssue("truncated", "the JSON is cut off after "+counted(len(src), "byte")+
			", so the call is incomplete; send it again in full, and shorter if it hit the output limit")
	}
	if cause == "" {
		cause = e.cause(src)
	}
	where := "at byte " + strconv.Itoa(at)
	if !hasSecrets {
		where += ", near " + excerpt(shorten(src[at:], 24))
	}
	return rootIssue("syntax", "invalid JSON "+where+": "+cause)
}

//go:noinline
func rootIssue(code, what string) Issue {
	return Issue{Code: code, Hint: path(nil).place() + ": " + what}
}

func (e *syntaxError) cause(src string) string {
	before, rest := strings.TrimRight(src[:e.at], " \t\r\n"), src[e.at:]
	for _, foreign := range foreignWords {
		if strings.HasPrefix(rest, foreign.word) {
			return foreign.advice
		}
	}
	switch c := rest[0]; {
	case strings.HasPrefix(rest, "```"):
		return "remove the Markdown code fence and send the JSON alone"
	case e.expected == expectEnd && c == '{':
		return "a second object follows the first; send one object for each call"
	case e.expected == expectEnd:
		return "text follows the JSON; send the JSON alone"
	case before == "":
		return "text comes before the JSON; send the JSON alone"
	case e.expected == expectValue && strings.IndexByte("+-.0123456789", c) >= 0:
		return "write a number as in 12, -0.5 or 1e3, with no plus sign or leading zero, and a digit on each side of its point"
	case strings.HasSuffix(before, ",") && (c == '}' || c == ']'):
		return "remove the trailing comma"
	case strings.HasSuffix(src[:e.at], `"`) && c != '"' && c != '}' && c != ']':
		return "expected " + e.expected + `; a quote inside a string is written \"`
	}
	return "expected " + e.expected
}

// isCutScalar reports whether rest is the beginning of a number, a boolean or null.
func isCutScalar(rest string) bool {
	return strings.HasPrefix(literalStarting(rest[0]), rest) || jsonnum.Scan(rest+"0", 0) == len(rest)+1
}

// stringProblem finds what is wrong with the string whose content starts at i. It returns len(src) for one cut off.
func stringProblem(src string, i int) (at int, cause string) {
	for i < len(src) {
		r, size := utf8.DecodeRuneInString(src[i:])
		switch {
		case r == '\n' || r == '\r':
			return i, `a raw newline inside a string; write a line break as \n`
		case r < ' ':
			return i, `a raw control character inside a string; write a tab as \t, and others as \u00XX`
		case !utf8.FullRuneInString(src[i:]):
			return len(src), ""
		case r == utf8.RuneError && size == 1:
			return i, "invalid UTF-8"
		case r == '\\':
			size, cause = escapeProblem(src[i:])
			if cause != "" {
				return i, cause
			}
		}
		i += size
	}
	return len(src), ""
}

// escapeProblem returns the size of the escape that rest starts with, or what is wrong with it.
func escapeProblem(rest string) (size int, cause string) {
	// An escape that is cut off is completed from each model, so that only what was sent is judged.
	for _, model := range []string{`\n`, `\u0000`, `\ud800\udc00`} {
		sent := rest[:min(len(rest), len(model))]
		if end, _ := jsonstr.Scan(sent+model[len(sent):]+`"`, 0); end == len(model)+1 {
			return len(model), ""
		}
	}
	if len(rest) >= 6 && rest[1] == 'u' {
		if _, err := strconv.ParseUint(rest[2:6], 16, 16); err == nil {
			return 0, "half of a surrogate pair; send the character itself"
		}
	}
	return 0, `an invalid escape; write a backslash as \\`
}
