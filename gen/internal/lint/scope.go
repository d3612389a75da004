package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
)

// A scope is where a string leads: the domain of a URL, or the top folder of an absolute path.
// It is safe when the schema leaves only a few.
type scope struct {
	harmless *pattern.Pattern // the strings that lead to no place of their own
	// locate returns the place of any other, and the pattern of the strings there. It returns "" when in doubt.
	locate func(text string) (place, within string)
}

var (
	topFolders = &scope{
		harmless: pattern.MustCompile(`^(?!(~[^/\\]*|[A-Za-z]:)?[/\\])`),
		locate:   topFolderOf,
	}
	domains = &scope{
		harmless: pattern.MustCompile(`^(` +
			`/([^/\\\t\n\r]|$)|[\w-]*$|[\w-]+[/?#]|` + // relative
			`(data|mailto|tel|urn):|(?!https?:|ftp:|wss?:|file:|javascript:)[a-z]+:[A-Za-z][\w:-]*$)`), // without a host
		locate: domainOf,
	}
)

const (
	fewPlaces = 12  // that a pattern may admit without spelling them out, as in example\.(com|org)
	maxPlaces = 200 // in all
)

// escape rules out one place after another, until none is left or there have been too many.
func (s *scope) escape(q pattern.Query) (string, pattern.Answer) {
	var spelled strings.Builder
	for _, p := range q.Match {
		spelled.WriteString(strings.ReplaceAll(p.Source, `\`, "") + " ")
	}
	q.Avoid = append(slices.Clip(q.Avoid), s.harmless)
	unspelled := 0
	for range maxPlaces {
		text, answer := q.Find()
		if answer != pattern.Found {
			return "", answer
		}
		place, within := s.locate(text)
		if !strings.Contains(spelled.String(), place) {
			unspelled++
		}
		there, err := pattern.Compile(within)
		if place == "" || err != nil || unspelled > fewPlaces {
			return text, pattern.Found
		}
		q.Avoid = append(q.Avoid, there)
	}
	return "", pattern.Unknown
}

var topFolder = regexp.MustCompile(`^(~|[A-Za-z]:)?[/\\][^/\\]*[^/\\.]`)

func topFolderOf(path string) (folder, within string) {
	folder = topFolder.FindString(path)
	return folder, `^` + regexp.QuoteMeta(folder) + `([/\\]|$)`
}

const (
	beforeHost = `^(?:[A-Za-z][A-Za-z0-9+]*://)?`
	afterHost  = `(?::\d+)?(?:[/?#]|$)`
)

var (
	hostName = regexp.MustCompile(beforeHost + `([\w.-]+)` + afterHost)
	// ownedDomain ends a host with a name that has one owner, as example.com and example.co.uk do.
	ownedDomain = regexp.MustCompile(`[\w-]+(\.(ac|co|com|edu|gov|net|org)\.[a-z]{2}|\.[A-Za-z][\w-]*)$`)
	registry    = regexp.MustCompile(`^(ac|co|com|edu|gov|net|org)\.[a-z]{2}$`)
)

func domainOf(link string) (domain, within string) {
	m := hostName.FindStringSubmatch(link)
	if m == nil {
		return "", ""
	}
	if domain = ownedDomain.FindString(m[1]); domain == "" || registry.MatchString(domain) {
		return m[1], beforeHost + regexp.QuoteMeta(m[1]) + afterHost
	}
	return domain, beforeHost + `(?:[\w.-]*\.)?` + regexp.QuoteMeta(domain) + afterHost
}
