package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
)

// A scope is where a string leads: the domain of a URL, the top folder of a path, the program and the options of a
// command. It is safe when the schema leaves only a few places, which its author has then chosen as in an enum.
type scope struct {
	harmless *pattern.Pattern // the strings that lead to no place of their own
	// locate returns the places of any other, and the pattern of the strings that go nowhere else. In doubt it returns none.
	locate func(text string) (places []string, within string)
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
	fewPlaces = 12  // that a pattern may admit without spelling them out, as in example\.(com|org)
	maxPlaces = 200 // in all
)

// escape rules out one place after another, until none is left or there have been too many.
func (s *scope) escape(q pattern.Query) (string, pattern.Answer) {
	var spelled strings.Builder
	for _, p := range q.Match {
		spelled.WriteString(strings.ReplaceAll(p.Source, `\`, "") + " ")
	}
	q = avoiding(q, s.harmless)
	unspelled := map[string]bool{}
	for range maxPlaces {
		text, answer := q.Find()
		if answer != pattern.Found {
			return "", answer
		}
		places, within := s.locate(text)
		for _, place := range places {
			if !strings.Contains(spelled.String(), place) {
				unspelled[place] = true
			}
		}
		there, err := pattern.Compile(within)
		if places == nil || err != nil || !there.Match(text) || len(unspelled) > fewPlaces {
			return text, pattern.Found
		}
		q = avoiding(q, there)
	}
	return "", pattern.Unknown
}

var number = regexp.MustCompile(`\b\d+\b`)

// anyNumber returns the pattern of text, with any number for each of its own.
func anyNumber(text string) string {
	return number.ReplaceAllLiteralString(regexp.QuoteMeta(text), `\d+`)
}

func itself(text string) (places []string, within string) {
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
func hostOf(name string) (places []string, within string) {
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

var (
	// anyArgumentHarms matches the programs that run, delete or fetch whatever a plain word names.
	anyArgumentHarms = regexp.MustCompile(`(^|/)((ba|z|k|da|a|fi|t?c)?sh|cmd|powershell|pwsh|python[\d.]*|node|deno|bun|npx|uvx|perl|ruby|php|lua|java|` +
		`awk|sed|eval|exec|command|source|sudo|doas|su|env|nice|nohup|timeout|time|watch|xargs|busybox|ssh|scp|rsync|nc|curl|wget|` +
		`rm|mv|cp|dd|tee|shred|chmod|chown|kill|killall|pkill)(\.exe)?$`)
	hasSubcommands = regexp.MustCompile(`(^|/)(git|hg|svn|gh|docker|podman|kubectl|oc|helm|systemctl|npm|yarn|pnpm|pip3?|go|cargo|make|` +
		`apt|apt-get|dnf|brew|terraform|aws|gcloud|az)(\.exe)?$`)
)

// commandOf finds the program, its subcommand, and the places of its arguments.
func commandOf(line string) (places []string, within string) {
	words := strings.Fields(line)
	fixed := min(1, len(words))
	switch {
	case fixed == 0:
		return nil, ""
	case anyArgumentHarms.MatchString(words[0]), strings.Contains(words[0], "="):
		return itself(line)
	case hasSubcommands.MatchString(words[0]):
		fixed = 2 + slices.IndexFunc(words[1:], func(word string) bool { return word[0] != '-' })
		if fixed == 1 || anyArgumentHarms.MatchString(words[fixed-1]) || words[fixed-1] == "run" {
			return itself(line)
		}
	}
	places, word := wordsOf(words[fixed:])
	return append(places, words[:fixed]...), `^ *` + strings.ReplaceAll(regexp.QuoteMeta(strings.Join(words[:fixed], " ")), " ", " +") + `( +` + word + `)* *$`
}

func argumentsOf(line string) (places []string, within string) {
	places, word := wordsOf(strings.Fields(line))
	return append(places, ""), `^ *` + word + `( +` + word + `)* *$`
}

// wordsOf finds the options and the top folders among a program's arguments. Its pattern matches one of those, or a plain word.
func wordsOf(words []string) (places []string, word string) {
	choices := []string{`[^ /-][^ ]*`}
	for _, w := range words {
		switch name, _, hasValue := strings.Cut(w, "="); {
		case topFolder.MatchString(w) && w[0] == '/':
			folder := topFolder.FindString(w)
			places, choices = append(places, folder), append(choices, regexp.QuoteMeta(folder)+`(/[^ ]*)?`)
		case w[0] == '-' && hasValue:
			places, choices = append(places, name), append(choices, regexp.QuoteMeta(name)+`=[^ ]*`)
		case w[0] == '-' || w[0] == '/':
			places, choices = append(places, w), append(choices, anyNumber(w))
		}
	}
	return places, `(?:` + strings.Join(choices, "|") + `)`
}

var sqlToken = regexp.MustCompile(`'[^']*'|\w+|\s+|(?s:.)`)

// statementOf takes each word of a statement for a place. Only its numbers and its literals may vary.
func statementOf(statement string) (places []string, within string) {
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
			places = append(places, token)
			tokens.WriteString(anyNumber(token))
		}
	}
	return append(places, ""), `^` + tokens.String() + `$`
}
