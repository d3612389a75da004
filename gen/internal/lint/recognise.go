package lint

import (
	"regexp"
	"strings"

	"github.com/airgen/airgen/gen/internal/schema"
)

// formatLanguages goes by the format as written, asserted or not.
var formatLanguages = map[string]*language{
	"uri": url, "uri-reference": url, "iri": url, "iri-reference": url, "uri-template": url, "url": url, "hostname": url,
	"regex": regex, "path": filePath, "file-path": filePath, "directory-path": filePath, "sql": sql,
}

// recognise returns the language of an argument's strings, or nil.
func recognise(a *argument) *language {
	if !a.free(schema.String) {
		return nil
	}
	for _, n := range a.nodes {
		if format := n.Source.Get("format"); format != nil && formatLanguages[format.Text] != nil {
			return formatLanguages[format.Text]
		}
	}
	text := strings.ToLower(prefix(a.description()))
	c := clues{
		name: nounPhrase(a.name), text: text, lead: lead(text),
		tool: words(a.tool.Name) + ". " + strings.ToLower(prefix(a.tool.Description)),
	}
	for _, s := range signs {
		if s.fits(c) {
			return s.language
		}
	}
	return nil
}

// prefix returns the part of a description that says what a thing is. The rest tends to be about other things.
func prefix(description string) string {
	const length = 400
	return strings.TrimSpace(description[:min(len(description), length)])
}

// clues are what a definition says of an argument, in lower case.
type clues struct {
	name string // its words, up to the noun that says what it is
	text string // its description
	lead string // the description's opening noun phrase
	tool string // the tool's name and description
}

// A sign holds when each of its expressions matches the clue of that name, and unless does not match the text.
type sign struct {
	language                       *language
	name, text, lead, tool, unless *regexp.Regexp
	unlessName                     *regexp.Regexp
}

func (s sign) fits(c clues) bool {
	holds := func(re *regexp.Regexp, clue string) bool { return re == nil || re.MatchString(clue) }
	vetoes := func(re *regexp.Regexp, clue string) bool { return re != nil && re.MatchString(clue) }
	return holds(s.name, c.name) && holds(s.lead, c.lead) && holds(s.text, c.text) && holds(s.tool, c.tool) &&
		!vetoes(s.unless, c.text) && !vetoes(s.unlessName, c.name)
}

var (
	pluralInitials = regexp.MustCompile(`([A-Z]{2})s\b`)
	wordStart      = regexp.MustCompile(`([a-z])([A-Z])|([A-Z])([A-Z][a-z])`)
	nonLetters     = regexp.MustCompile(`\P{L}+`)
	afterNoun      = regexp.MustCompile(` (to|for|of|in|on) .*|( (list|array|string|str|text|value|input|raw|prefix|template|override))+$`)
	asides         = regexp.MustCompile(`\([^)]*\)|\[[^\]]*\]|^(optional(ly)?|required)\b[.:,]?`)
	leadStart      = regexp.MustCompile(`^((an?|the|one or more|specif(y|ies)|provide|enter|[a-z -]*\b(list|array) of) )+`)
	leadEnd        = regexp.MustCompile(`(?s)([.,:;]( |$)|\n| - | (to|of|for|in|on|at|by|from|with|within|under|where|that|which|when|if|is|as|used|containing|pointing|representing|matching|relative)\b).*`)
)

// words splits a name such as baseURLs or base_urls into "base urls".
func words(name string) string {
	name = pluralInitials.ReplaceAllString(name, "${1}S")
	name = wordStart.ReplaceAllString(name, "$1$3 $2$4")
	return strings.ToLower(strings.TrimSpace(nonLetters.ReplaceAllString(name, " ")))
}

// nounPhrase cuts url_to_fetch and url_list down to "url".
func nounPhrase(name string) string { return afterNoun.ReplaceAllString(words(name), "") }

// lead cuts "(optional) the full url of a page" down to "full url".
func lead(text string) string {
	text = strings.TrimSpace(asides.ReplaceAllString(text, ""))
	return strings.TrimSpace(leadEnd.ReplaceAllString(leadStart.ReplaceAllString(text, ""), ""))
}
