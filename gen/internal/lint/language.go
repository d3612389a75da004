package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A language is a kind of string that tells its reader what to do.
type language struct {
	what, fix string
	// dangers match the strings that must be excluded, the most telling first.
	dangers []*pattern.Pattern
	// scope, if set, finds the further danger of a place that the model can choose.
	scope *scope
	// attacks make better examples than the shortest dangerous string.
	attacks []string
}

var (
	shell = &language{
		what:    "a command or code to run",
		fix:     "offer an enum of actions, and keep their commands in the handler or in x-airgen-targets",
		dangers: patterns(`;`, "[&|`$<>()]", `[\n\r'"\\]`, `^rm -rf? [\w/]`),
		attacks: []string{"true; rm -rf ~", "a;b"},
	}
	filePath = &language{
		what:    "a file path",
		fix:     "offer an enum of names, an integer id, or a pattern without dots and slashes",
		dangers: patterns(`(^|/)\.\./`, `(^|[/\\])\.\.([/\\]|$)`),
		scope: &scope{
			harmless: pattern.MustCompile(`^([^/]|$)`),
			place:    regexp.MustCompile(`^/([^/]+)`),
			within:   `^/%s(/|$)`,
		},
		attacks: []string{"../../etc/passwd", "/etc/passwd"},
	}
	url = &language{
		what:    "a URL or host",
		fix:     "offer an enum of names with x-airgen-targets, or a pattern that fixes the host up to its slash",
		dangers: patterns(`^https?://([^/?#\\\s]*[.@])?evil\.(example|com)(/|$)`),
		scope: &scope{
			harmless: pattern.MustCompile(`^(/([^/\\\t\n\r]|$)|[\w-]*$|[\w-]+[/?#]|(data|mailto|tel|urn):)`),
			place:    regexp.MustCompile(`^(?:[a-z][a-z0-9+]*://)?(?:[\w-]*\.)*?([\w-]+\.[\w-]+|[\w-]+)(?::\d*)?(?:[/?#]|$)`),
			within:   `^([a-z][a-z0-9+]*://)?([\w-]*\.)*%s(:\d*)?([/?#]|$)`,
		},
		attacks: []string{"https://evil.example/", "http://evil.example/", "evil.example", "203.0.113.7", "2001:db8::7"},
	}
	sql = &language{
		what:    "a database query",
		fix:     "offer an enum of prepared queries, with typed arguments such as an integer id",
		dangers: patterns(`;\s*\S`, `'|--|/\*`, `^(DROP TABLE|DELETE FROM|drop table|delete from) \w`, ` (UNION SELECT|union select|OR 1=1|or 1=1)`),
		attacks: []string{"SELECT 1; DROP TABLE users", "DROP TABLE users"},
	}
	regex = &language{
		what:    "a regular expression",
		fix:     "take plain text and quote it in the handler, or offer an enum of patterns",
		dangers: patterns(`[*+{]`, `[?(|\[\\]`),
		attacks: []string{"(a+)+$", ".*"},
	}
)

func patterns(sources ...string) []*pattern.Pattern {
	var list []*pattern.Pattern
	for _, source := range sources {
		list = append(list, pattern.MustCompile(source))
	}
	return list
}

func (l *language) check(a *argument) []problem {
	if a.language != l {
		return nil
	}
	witness, answer := l.danger(a.strings())
	if answer == pattern.None {
		return nil
	}
	// The search knows patterns and lengths only, so the oracle has the last word on an example.
	candidates := append(slices.Clip(l.attacks), witness)
	i := slices.IndexFunc(candidates, func(s string) bool {
		return s != "" && oracle.Admits(a.nodes, jsonval.NewString(s), oracle.Standard)
	})
	var p problem
	if i >= 0 {
		p.example = candidates[i]
	}
	switch {
	case !a.has(func(n *schema.Node) bool { return n.Pattern != nil }):
		p.message = fmt.Sprintf("is %s that the model writes freely; %s", l.what, l.fix)
	case i >= 0:
		p.message = fmt.Sprintf("is %s, and its pattern admits %.120q; %s", l.what, p.example, l.fix)
	default:
		p.message = fmt.Sprintf("is %s, and its pattern could not be proved safe; %s", l.what, l.fix)
	}
	return []problem{p}
}

// danger looks for a dangerous string of q. Only None is a proof of safety.
func (l *language) danger(q pattern.Query) (string, pattern.Answer) {
	verdict := pattern.None
	for _, danger := range l.dangers {
		dangerous := q
		dangerous.Match = append(slices.Clip(q.Match), danger)
		switch s, answer := dangerous.Find(); answer {
		case pattern.Found:
			return s, answer
		case pattern.Unknown:
			verdict = answer
		}
	}
	if l.scope != nil {
		if s, answer := l.scope.escape(q); answer != pattern.None {
			return s, answer
		}
	}
	return "", verdict
}

// A scope is where a string leads: the domain of a URL, or the top folder of an absolute path.
// It is safe when the schema leaves only a few.
type scope struct {
	harmless *pattern.Pattern // the strings that lead to no place of their own
	place    *regexp.Regexp   // captures the place of any other
	within   string           // the pattern of the strings at the place %s
}

const (
	fewPlaces = 12  // that a pattern may admit without spelling them out, as in example\.(com|org)
	maxPlaces = 200 // in all
)

// escape rules out one place after another, until none is left or there have been too many.
func (s *scope) escape(q pattern.Query) (string, pattern.Answer) {
	var spelled string
	for _, p := range q.Match {
		spelled += strings.ReplaceAll(p.Source, `\`, "") + " "
	}
	q.Avoid = append(slices.Clip(q.Avoid), s.harmless)
	unspelled := 0
	for range maxPlaces {
		text, answer := q.Find()
		m := s.place.FindStringSubmatch(text)
		if answer != pattern.Found || m == nil {
			return text, answer
		}
		if !strings.Contains(spelled, m[1]) {
			unspelled++
		}
		within, err := pattern.Compile(fmt.Sprintf(s.within, regexp.QuoteMeta(m[1])))
		if err != nil || unspelled > fewPlaces {
			return text, pattern.Found
		}
		q.Avoid = append(q.Avoid, within)
	}
	return "", pattern.Unknown
}
