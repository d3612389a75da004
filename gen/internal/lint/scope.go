package lint

import (
	"regexp"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
)

// A scope finds the destinations of strings: the domain of a URL, the top folder of a path, the program and options
// of a command. A schema that leaves only a few is as safe as an enum, since its author has chosen them.
type scope struct {
	harmless *pattern.Pattern // the strings that lead to no destination of their own
	// locate returns the destinations of any other string, and the pattern of all strings that have only those.
	// In doubt it returns none.
	locate func(text string) (destinations []string, within string)
}

var (
	empty = pattern.MustCompile(`^$`)

	topFolders = &scope{pattern.MustCompile(`^(?!(~[^/\\]*|[A-Za-z]:)?[/\\])`), topFolderOf}
	domains    = &scope{
		harmless: pattern.MustCompile(`^(` +
			`/([^/\\\t\n\r]|$)|[\w-]*$|[\w-]+[/?#]|` + // relative
			`(data|mailto|tel|urn):|(?!https?:|ftp:|wss?:|file:|javascript:)[a-z]+:[A-Za-z][\w:-]*$)`), // without a host
		locate: domainOf,
	}
	hosts      = &scope{empty, hostOf}
	commands   = &scope{pattern.MustCompile(`^ *$`), commandOf}
	arguments  = &scope{pattern.MustCompile(`^ *$`), argumentsOf}
	options    = &scope{pattern.MustCompile(`^(?!-)`), itself}
	statements = &scope{pattern.MustCompile(`^\w*$`), statementOf}
	fewStrings = &scope{empty, itself}
)

const (
	fewDestinations = 12  // that a pattern may admit without spelling them out, as in example\.(com|org)
	maxDestinations = 200 // in all
)

// findUnconfined looks for a string of q that shows its destinations to be too many. It rules out one after another, until
// none is left or it has met more than an author would have chosen.
func (s *scope) findUnconfined(q pattern.Query) (string, pattern.Answer) {
	var spelled strings.Builder
	for _, p := range q.Match {
		spelled.WriteString(strings.ReplaceAll(p.Source, `\`, "") + " ")
	}
	q = q.Avoiding(s.harmless)
	unspelled := map[string]bool{}
	for range maxDestinations {
		text, answer := q.Find()
		if answer != pattern.Found {
			return "", answer
		}
		destinations, within := s.locate(text)
		for _, destination := range destinations {
			if !strings.Contains(spelled.String(), destination) {
				unspelled[destination] = true
			}
		}
		there, err := pattern.Compile(within)
		if destinations == nil || err != nil || !there.Match(text) || len(unspelled) > fewDestinations {
			return text, pattern.Found
		}
		q = q.Avoiding(there)
	}
	return "", pattern.Unknown
}

var number = regexp.MustCompile(`\b\d+\b`)

// anyNumber returns the pattern of text, with any number for each of its own.
func anyNumber(text string) string {
	return number.ReplaceAllLiteralString(regexp.QuoteMeta(text), `\d+`)
}

func itself(text string) (destinations []string, within string) {
	return []string{text}, `^` + anyNumber(text) + `$`
}

var topFolder = regexp.MustCompile(`^(~|[A-Za-z]:)?[/\\][^/\\]*[^/\\.]`)

func topFolderOf(path string) (folders []string, within string) {
	return topFolder.FindAllString(path, 1), `^` + regexp.QuoteMeta(topFolder.FindString(path)) + `([/\\]|$)`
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

func domainOf(link string) (domains []string, within string) {
	m := hostName.FindStringSubmatch(link)
	if m == nil {
		return nil, ""
	}
	domain := ownedDomain.FindString(m[1])
	if domain == "" || registry.MatchString(domain) {
		return m[1:], beforeHost + regexp.QuoteMeta(m[1]) + afterHost
	}
	return []string{domain}, beforeHost + `(?:[\w.-]*\.)?` + regexp.QuoteMeta(domain) + afterHost
}

var hostFamily = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9]*-|[A-Za-z]{2,})[\w-]*\d$|^([A-Za-z][A-Za-z0-9]*-)[\w-]*$`)

// hostOf takes a name without a dot for a machine of the local network. Those like web-1 and web-2 count as one.
func hostOf(name string) (destinations []string, within string) {
	m := hostFamily.FindStringSubmatch(name)
	if m == nil {
		return domainOf(name)
	}
	family := m[1] + m[2]
	if strings.HasSuffix(family, "-") {
		return []string{family}, `^` + family + `[\w-]*` + afterHost
	}
	return []string{name}, `^` + strings.TrimRight(name, "0123456789") + `\d+` + afterHost
}

var sqlToken = regexp.MustCompile(`'[^']*'|\w+|\s+|(?s:.)`)

// statementOf takes each word of a statement for a destination. Only its numbers and its literals may vary.
func statementOf(statement string) (destinations []string, within string) {
	var tokens strings.Builder
	for _, token := range sqlToken.FindAllString(statement, -1) {
		switch {
		case token == "'":
			return nil, ""
		case token[0] == '\'':
			tokens.WriteString(`'[^']*'`)
		case strings.TrimSpace(token) == "":
			tokens.WriteString(`\s+`)
		default:
			destinations = append(destinations, token)
			tokens.WriteString(anyNumber(token))
		}
	}
	return append(destinations, ""), `^` + tokens.String() + `$`
}
