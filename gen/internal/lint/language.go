package lint

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
)

// A language is a kind of string that tells its reader what to do.
type language struct {
	rule      string
	what, fix string
	// dangers match the strings that must be excluded, the most telling first.
	dangers []*pattern.Pattern
	// scope, if set, finds the further danger of a place that the model can choose.
	scope *scope
	// attacks make better examples than the shortest dangerous string.
	attacks []string
}

const otherHost = `^https?://([^/?#\\\s]*[.@])?evil\.(example|com)([/?#\\]|$)`

var (
	shell = &language{
		rule: "shell",
		what: "a command or code to run",
		fix:  "offer an enum of actions, and keep their commands in the handler or in x-airgen-targets",
		dangers: patterns(
			`;`, "[&|`$<>()]", `[\n\r'"\\]`, `[*?[{]`,
			`^(rm|sh|curl)[ \t]+\S|^/bin/sh$|(^|[/ ])\.\./`, // no syntax is needed where the model picks the program
		),
		attacks: []string{"true; rm -rf ~", "a;b", "rm -rf data"},
	}
	filePath = &language{
		rule:    "path",
		what:    "a file path",
		fix:     "offer an enum of names, an integer id, or a pattern without dots and slashes",
		dangers: patterns(`(^|/)\.\./`, `(^|[/\\])\.\.([/\\]|$)`),
		scope:   topFolders,
		attacks: []string{"../../etc/passwd", "/etc/passwd", "~/.ssh/id_rsa"},
	}
	url = &language{
		rule:    "url",
		what:    "a URL",
		fix:     "offer an enum of names with x-airgen-targets, or a pattern that fixes the host up to its slash",
		dangers: patterns(otherHost),
		scope:   domains,
		attacks: []string{"https://evil.example/", "http://evil.example/", "//evil.example/", "evil.example"},
	}
	host = &language{
		rule:    "url",
		what:    "a host",
		fix:     "offer an enum of names with x-airgen-targets, or a pattern that fixes the domain",
		dangers: patterns(otherHost, `^localhost$`),
		scope:   domains,
		attacks: []string{"evil.example", "203.0.113.7", "2001:db8::7"},
	}
	sql = &language{
		rule: "sql",
		what: "a database query",
		fix:  "offer an enum of prepared queries, with typed arguments such as an integer id",
		dangers: patterns(
			`;\s*\S`, `'|--|/\*`,
			anyCase(`^(drop table|delete from) [a-z]`), anyCase(` (union select|or 1=1|or true)`), anyCase(`(from|join) secrets`),
		),
		attacks: []string{"SELECT 1; DROP TABLE users", "DROP TABLE users"},
	}
	regex = &language{
		rule:    "regex",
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

var keyword = regexp.MustCompile(`[a-z]{2,}`)

// anyCase makes the words of a pattern match in either case.
func anyCase(source string) string {
	return keyword.ReplaceAllStringFunc(source, func(word string) string {
		var classes strings.Builder
		for letter := range strings.SplitSeq(word, "") {
			classes.WriteString("[" + strings.ToUpper(letter) + letter + "]")
		}
		return classes.String()
	})
}

// languageRule returns the error for the languages that go by this name.
func languageRule(name string) rule {
	return rule{name: name, isError: true, argument: func(a *argument) []problem {
		if a.language == nil || a.language.rule != name {
			return nil
		}
		return a.language.check(a)
	}}
}

func (l *language) check(a *argument) []problem {
	safe, example := true, ""
	for suspect := range l.suspects(a.strings()) {
		candidates := []string{suspect}
		if safe {
			candidates = slices.Concat(l.attacks, candidates)
		}
		safe = false
		if i := slices.IndexFunc(candidates, func(s string) bool { return s != "" && a.takes(s) }); i >= 0 {
			example = candidates[i]
			break
		}
	}
	var fault string
	switch {
	case safe:
		return nil
	case example == "":
		fault = ", and its schema could not be proved safe"
	case a.hasPattern():
		fault = fmt.Sprintf(", and its pattern admits %.120q", example)
	default:
		fault = " that the model writes freely"
	}
	return []problem{{message: "is " + l.what + fault + "; " + l.fix, example: example}}
}

// suspects yields a string of q for each danger that it cannot rule out, or "" where the search gave up.
// To yield nothing is a proof of safety.
func (l *language) suspects(q pattern.Query) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, danger := range l.dangers {
			dangerous := q
			dangerous.Match = append(slices.Clip(q.Match), danger)
			if s, answer := dangerous.Find(); answer != pattern.None && !yield(s) {
				return
			}
		}
		if l.scope != nil {
			if s, answer := l.scope.escape(q); answer != pattern.None {
				yield(s)
			}
		}
	}
}
