package lint

import (
	"go/build"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/flow"
	"github.com/airgen/airgen/gen/internal/pattern"
)

// languagesAt returns what an argument's strings must be harmless in, given the constant text around them at a sink.
func (c patternCache) languagesAt(f flow.Flow, at arrival) []*language {
	var l *language
	switch f.Use {
	case flow.Program:
		l = c.asProgram(f, at)
	case flow.Argument:
		l = asArgument(f.Command, f.Before, at)
	case flow.Script:
		return inScript(f, at)
	case flow.Code:
		l = c.inCode(f)
	case flow.File, flow.Path:
		l = c.inPath(f, at)
	case flow.URL, flow.Address:
		l = c.inURL(f, at)
	case flow.SQL:
		l = c.inSQL(f, at)
	case flow.Regexp:
		if !at.known.Has(flow.EscapedForRegexp) {
			l = regex.worded("a regular expression", "pass it through regexp.QuoteMeta, or offer an enum of patterns")
		}
	}
	if statement, ok := statementAround(f); ok {
		return withoutNil(c.inSQL(statement, at), l)
	}
	return withoutNil(l)
}

// sqlStatement matches from the start of a statement that is the whole of a text, or a quoted or named value in it.
var sqlStatement = regexp.MustCompile(`(?s)(?:^|["=;\n` + flow.Unknown + `])\s*(` + statementStarts + `|` + strings.ToUpper(statementStarts) + `)`)

// statementStarts has no escape with a letter, so that it can be put in upper case.
const statementStarts = "(select|delete)[ \t\n](.*[ \t\n])?from[ \t\n]|" + `with .* as \(|insert into |update [^ ]+ set |` +
	`(drop|alter|create|truncate|describe) (table|database|view|index) |show (create|tables|columns) `

// statementAround returns the flow as SQL if it is part of a statement that is sent away, such as over HTTP.
func statementAround(f flow.Flow) (flow.Flow, bool) {
	m := sqlStatement.FindStringSubmatchIndex(f.Before + flow.Unknown + f.After)
	if m == nil || m[2] >= len(f.Before) || f.Use < flow.Data && f.Use != flow.URL && f.Use != flow.Argument {
		return f, false
	}
	f.Before = f.Before[m[2]:]
	return f, true
}

func withoutNil(languages ...*language) []*language {
	return slices.DeleteFunc(languages, func(l *language) bool { return l == nil })
}

// worded returns the language with the words for a sink.
func (l language) worded(what, fix string) *language {
	l.what, l.fix = what, fix
	return &l
}

var (
	// fromRoot is topFolders for Go's own functions, which know no "~".
	fromRoot  = &scope{pattern.MustCompile(`^(?!/)`), topFolderOf}
	belowRoot = &scope{empty, func(path string) ([]string, string) {
		folder, _, _ := strings.Cut(path, "/")
		return regexp.MustCompile(`^.*[^.]`).FindAllString(folder, 1), `^` + regexp.QuoteMeta(folder) + `(/|$)`
	}}
)

func (c patternCache) inPath(f flow.Flow, at arrival) *language {
	l := &language{
		rule: "path", what: "the path in " + f.Sink.Name, fix: "open it through os.Root, check it with filepath.IsLocal, or use a pattern without dots and slashes",
		attacks: []string{"../../etc/passwd"},
	}
	if at.known.Has(flow.Confined) {
		return l
	}
	separator := `/`
	l.scope = fromRoot
	if build.Default.GOOS == "windows" {
		separator, l.scope = `[/\\]`, topFolders
	}
	openEnded := at.known.Has(flow.OpenEnded)
	if openEnded && !at.known.Has(flow.Prefixed) {
		l.attacks[0], l.fix = "../data-old/x", `end the prefix that it is checked for with "/", since "data" is also a prefix of "data-old"`
	}
	switch {
	case f.Before == "" && openEnded:
		l.attacks = append(l.attacks, "/srv/data-old/x")
	case f.Before == "" && !at.known.Has(flow.Prefixed):
		l.attacks = append(l.attacks, "/etc/passwd")
	case f.Before != "" && strings.Trim(f.Before, "/") == "":
		l.scope, l.attacks = belowRoot, append(l.attacks, "etc/passwd", "etc")
	default:
		l.scope = nil
	}
	// The value's first and last elements are completed by the text around it.
	first, last := f.Before[strings.LastIndexByte(f.Before, '/')+1:], strings.SplitN(f.After, "/", 2)[0]
	starts, ends := []string{separator}, []string{separator}
	if first == "" || first == flow.Unknown || strings.HasSuffix(first, flow.Unknown) {
		starts = append(starts, `^`)
	} else {
		l.attacks[0] = "/../../../etc/passwd"
	}
	// A name that the code has let through, or made, may be "..". That is a folder, which a call for a file cannot use.
	isName := at.hasNoSlash || at.known.Has(flow.BaseName) || at.known.Has(flow.EscapedForURL)
	if last == "" && (!isName || f.Use != flow.File || f.After != "") {
		ends = append(ends, `$`)
	}
	climbs := `(` + strings.Join(starts, "|") + `)\.\.`
	l.dangers = []*pattern.Pattern{c.compile(climbs + separator), c.compile(climbs + `(` + strings.Join(ends, "|") + `)`)}
	if first == "." {
		l.dangers = append(l.dangers, c.compile(`^\.(`+strings.Join(ends, "|")+`)`))
	}
	return l
}

var fixedDomain = regexp.MustCompile(`\.([\w-]+\.[A-Za-z][\w-]*|` + flow.Unknown + `)(:.*)?$`)

func isInQuery(before string) bool { return strings.ContainsAny(before, "?#") }

// isBelowPath reports whether a URL's beginning has a path to climb out of. A base that is not known may have one.
func isBelowPath(before string) bool {
	host, _ := flow.Authority(before)
	_, path, _ := strings.Cut(strings.Replace(before, "://", ":", 1), host+"/")
	return !isInQuery(before) && (strings.Trim(path, "/") != "" || strings.HasPrefix(before, flow.Unknown+"/"))
}

func (c patternCache) inURL(f flow.Flow, at arrival) *language {
	before, ended := flow.Authority(f.Before)
	after, _ := flow.Authority("//" + f.After)
	what := "the host in " + f.Sink.Name
	extending := func(danger string, attacks ...string) *language {
		return &language{
			rule: "url", what: what, fix: `end the host with "/" before it and pass it through url.PathEscape, or use a pattern of letters and digits`,
			dangers: []*pattern.Pattern{c.compile(danger)}, attacks: attacks,
		}
	}
	switch isURL := f.Use == flow.URL; {
	case ended && isURL && isBelowPath(f.Before):
		return &language{
			rule: "url", what: "the path of the URL in " + f.Sink.Name, fix: "pass it through url.PathEscape, or use a pattern without slashes",
			dangers: []*pattern.Pattern{c.compile(`(^|/)\.\./`)}, attacks: []string{"../../admin", "x/../../admin"},
		}
	case at.known.Has(flow.OpenEnded) && !at.known.Has(flow.KnownHost) && f.Before == "":
		l := url.worded(what, `end the prefix that it is checked for with "/", since a longer host starts with it too`)
		l.attacks = []string{"https://api.example.com.evil.example/"}
		return l
	case ended || at.known.Has(flow.KnownHost) || at.known.Has(flow.Prefixed):
		return nil
	case fixedDomain.MatchString(after) || strings.Contains(after, "@"):
		if !isURL {
			return nil
		}
		return extending(`[/?#]`, "evil.example/")
	case strings.Contains(before, ":") && !strings.HasSuffix(before, "@"): // a port
		if !isURL {
			return nil
		}
		return extending(`^[^/?#]*@`, "x@evil.example/", "x@evil.example")
	case before != "" && !strings.HasSuffix(before, "@"):
		if strings.Contains(before, ".") && !strings.HasSuffix(before, ".") { // one more letter makes another domain
			return extending(`^[^/?#]*@|^[^/?#:]`, "@evil.example/", ".evil.example/", ".evil.example")
		}
		return extending(`^[^/?#]*[@.]`, "@evil.example/", ".evil.example/", ".evil.example")
	case strings.HasPrefix(after, "."): // only the top-level domain is fixed
		return &language{rule: "url", what: what, fix: host.fix, scope: fewStrings, attacks: []string{"evil"}}
	case isURL && f.Before == "":
		return url.worded("the URL in "+f.Sink.Name, url.fix)
	}
	return host.worded(what, host.fix)
}

var beforeTable = regexp.MustCompile("(?i)\\b(from|join|into|update|table|exists|truncate|describe)\\s+([\\w\"`" + flow.Unknown + "]+\\.)?[\"`]?$")

func (c patternCache) inSQL(f flow.Flow, at arrival) *language {
	what, fix := "the statement in "+f.Sink.Name, "pass it as a bound parameter"
	quote := flow.OpenQuote(0, f.Before, false)
	var l *language
	switch {
	case quote == 0 && at.known.Has(flow.QuotedForSQL), quote == '\'' && at.known.Has(flow.QuoteDoubled),
		quote != '\'' && quote != 0 && at.known.Has(flow.NameQuoteDoubled):
		return nil
	case strings.TrimSpace(f.Before) == "":
		return sql.worded(what, sql.fix)
	case quote == 0:
		l = sqlWord.worded(what, fix+", or offer an enum if it is a name")
	default:
		mark := string(quote)
		l = &language{rule: "sql", what: what, fix: fix, dangers: []*pattern.Pattern{c.compile(mark)}, attacks: []string{mark + " OR 1=1 --"}}
		if strings.Contains(f.After, flow.Unknown) { // in MySQL it takes the closing quote, and the next value is read as SQL
			l.dangers = append(l.dangers, c.compile(`\\$`))
		}
	}
	if beforeTable.MatchString(f.Before) {
		l.what, l.fix = "the name of a table in "+f.Sink.Name, "offer an enum of tables"
		l.scope, l.attacks = fewStrings, append(slices.Clip(l.attacks), "secrets")
	}
	return l
}
