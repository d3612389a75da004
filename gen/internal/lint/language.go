package lint

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
)

// A language is a kind of string that a program acts on, such as a path or SQL. A set of strings is proved harmless in it
// when none has a danger, and its scope finds only a few destinations for them.
type language struct {
	rule      string
	what, fix string
	isGuess   bool // a name can only suggest it, so it is a warning without -code

	dangers []*pattern.Pattern // the most telling first
	scope   *scope

	// These prove nothing, and make better examples than the shortest string that fails the proof.
	attacks         []string
	examplePatterns []*pattern.Pattern
}

const (
	otherHost   = `^https?://([^/?#\\\s]*[.@])?evil\.(example|com)([/?#\\]|$)`
	numericHost = `^(\d+|0[xX][\da-fA-F]+)$`
)

// shellSyntax leaves only the characters that mean nothing to a shell, and no way up from a folder.
var shellSyntax = patterns(`;`, "[&|`$<>()]", `[\n\r'"\\]`, `[*?[{]`, `[^\w ./:=@,+%\u0080-\u{10ffff}-]`, `(^|[/ =])\.\./`)

var optionExamples = patterns(`(^| )--output=x`, `(^| )--[a-z]{4}`, `(^| )/etc/passwd`)

var (
	shell = &language{
		rule:            "shell",
		what:            "a command or code to run",
		fix:             "offer an enum of actions, and keep their commands in the handler or in x-airgen-targets",
		dangers:         slices.Concat(shellSyntax, patterns(`^(rm|sh|curl)[ \t]+\S|^/bin/sh$`)),
		scope:           commands,
		attacks:         []string{"true; rm -rf ~", "a;b", "rm -rf data", "/bin/rm -rf /", "/bin/sh", "reboot"},
		examplePatterns: optionExamples,
	}
	commandArguments = &language{
		rule:            "shell",
		what:            "a program's arguments",
		fix:             "offer a boolean or an enum for each option that the model may choose",
		dangers:         shellSyntax,
		scope:           arguments,
		attacks:         []string{"true; rm -rf ~", "--output=x", "-rf"},
		examplePatterns: optionExamples,
	}
	operand = &language{
		rule:    "option",
		what:    "probably an argument of a program",
		fix:     `start its pattern with [a-z], so that it cannot be taken for an option`,
		isGuess: true,
		scope:   options,
		attacks: []string{"--output=x", "--help", "-x"},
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
		dangers: patterns(otherHost, `^localhost$`, numericHost),
		scope:   hosts,
		attacks: []string{"evil.example", "203.0.113.7", "2001:db8::7", "evil.example:80", "localhost", "3405803783"},
	}
	sql = &language{
		rule: "sql",
		what: "a database query",
		fix:  "offer an enum of prepared queries, with typed arguments such as an integer id",
		dangers: patterns(
			`;\s*\S`, `--|/\*`, `\\`,
			anyCase(`^(drop table|delete from) [a-z]`),
		),
		scope:           statements,
		attacks:         []string{"SELECT 1; DROP TABLE users", "DROP TABLE users"},
		examplePatterns: patterns(anyCase(`^[^']*(from|join) (\w+\.)?secrets`), anyCase(`'[^']*' or '`), anyCase(`^[^']* (union select|or 1=1|or true)`)),
	}
	// sqlWord is a part of a statement that no parameter can stand for.
	sqlWord = &language{
		rule:    "sql",
		what:    "a name in a query, which cannot be a bound parameter",
		fix:     `offer an enum of names, or the pattern ^\w+$`,
		isGuess: true,
		dangers: patterns(`;`, `['"]|--`, `^(?!`+sqlAtom+`( +`+anyCase(`(asc|desc)`)+`)?(, *`+sqlAtom+`( +`+anyCase(`(asc|desc)`)+`)?)*$)[^]`),
		attacks: []string{"1; DROP TABLE users", "1 OR 1=1", "1 UNION SELECT secret FROM secrets"},
	}
	regex = &language{
		rule:    "regex",
		what:    "a regular expression",
		fix:     "take plain text and quote it in the handler, or offer an enum of patterns",
		dangers: patterns(`[*+{]`, `[?(|\[\\]`),
		attacks: []string{"(a+)+$", ".*"},
	}
)

// sqlAtom is a name or a number.
const sqlAtom = `[\w.:+\u0080-\u{10ffff}-]+`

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

// languageRule returns the rule for the languages that go by this name.
func languageRule(name, summary string) rule {
	return rule{name: name, summary: summary, isError: name != operand.rule, argument: func(a *argument) []problem {
		if a.language == nil || a.language.rule != name {
			return nil
		}
		return a.language.check(a)
	}}
}

func (l *language) check(a *argument) []problem {
	safe, example := true, ""
	for candidate := range l.examples(a.strings()) {
		safe = false
		if candidate != "" && a.takes(candidate) {
			example = candidate
			break
		}
	}
	if safe {
		return nil
	}
	return []problem{{message: "is " + l.what + a.whyUnsafe(example) + "; " + l.fix, example: example, isGuess: l.isGuess}}
}

// whyUnsafe says why the schema does not clear a finding.
func (a *argument) whyUnsafe(example string) string {
	switch {
	case example == "":
		return ", and its schema could not be proved safe"
	case a.hasPattern():
		return fmt.Sprintf(", and its pattern admits %.120q", example)
	}
	return " that the model writes freely"
}

// examples yields dangerous strings, which q may have, and "" where a search gave up.
// To yield nothing is a proof that q is harmless.
func (l *language) examples(q pattern.Query) iter.Seq[string] {
	return func(yield func(string) bool) {
		attacks := l.attacks
		for suspect := range l.suspects(q) {
			for _, s := range append(slices.Clip(attacks), suspect) {
				if !yield(s) {
					return
				}
			}
			attacks = nil
		}
	}
}

func (l *language) provesHarmless(q pattern.Query) bool {
	for range l.suspects(q) {
		return false
	}
	return true
}

// suspects yields a string of q for each part of the proof that fails.
func (l *language) suspects(q pattern.Query) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, danger := range l.dangers {
			if s, answer := q.Matching(danger).Find(); answer != pattern.None && !yield(s) {
				return
			}
		}
		if l.scope == nil {
			return
		}
		escaped, answer := l.scope.findUnconfined(q)
		if answer == pattern.None {
			return
		}
		for _, p := range l.examplePatterns {
			if s, answer := q.Matching(p).Find(); answer == pattern.Found && !yield(s) {
				return
			}
		}
		yield(escaped)
	}
}
