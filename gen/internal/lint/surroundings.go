package lint

import (
	"cmp"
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
		l = asArgument(f.Program, f.Before, at)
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
			l = regex.at("a regular expression", "pass it through regexp.QuoteMeta, or offer an enum of patterns")
		}
	}
	return present(l)
}

func present(languages ...*language) []*language {
	return slices.DeleteFunc(languages, func(l *language) bool { return l == nil })
}

// at returns the language with the words for a sink.
func (l language) at(what, fix string) *language {
	l.what, l.fix = what, fix
	return &l
}

var (
	anyProgram = &language{
		rule: "shell", what: "the name of a program to run", fix: "look the program up in a table, or offer an enum",
		scope: fewStrings, attacks: []string{"/bin/sh", "sh", "reboot"},
	}
	systemFolder = regexp.MustCompile(`^(/usr(/local)?)?/s?bin/$`)
)

func (c patternCache) asProgram(f flow.Flow, at arrival) *language {
	switch {
	case at.known.Has(flow.Confined):
		return nil
	case !strings.Contains(f.Before, "/") || systemFolder.MatchString(f.Before):
		return anyProgram
	}
	f.Use = flow.File // one of the programs in a folder that was set up for it
	l := c.inPath(f, at).at(anyProgram.what, anyProgram.fix)
	l.rule = anyProgram.rule
	return l
}

// harmfulOptions has an option that writes a file or runs a program.
var harmfulOptions = map[string]string{
	"git": "--output=x", "curl": "--output=x", "sort": "--output=x", "wget": "--output-document=x", "tar": "--to-command=x",
	"ssh": "-oProxyCommand=x", "scp": "-oProxyCommand=x", "rsync": "--rsh=x", "find": "-delete", "rg": "--pre=x", "zip": "--unzip-command=x",
	"kubectl": "--kubeconfig=x", "helm": "--post-renderer=x", "docker": "--privileged", "go": "-toolexec=x", "make": "--eval=x",
	"npm": "--script-shell=x", "pip": "--index-url=x", "nmap": "--script=x",
}

func asArgument(program, before string, at arrival) *language {
	l := operand.at("an argument of "+cmp.Or(program, "a program"), `put "--" before it, or start the pattern with [a-z]`)
	switch {
	case before == "-" || before == "--":
		l.what, l.fix = "the name of an option of "+cmp.Or(program, "a program"), "offer an enum of options"
		l.scope, l.attacks = fewStrings, []string{strings.TrimLeft(cmp.Or(harmfulOptions[program], "output=x"), "-"), "help"}
	case before != "" || at.known.Has(flow.Prefixed):
		return nil
	case harmfulOptions[program] != "":
		l.attacks = slices.Concat([]string{harmfulOptions[program]}, l.attacks)
	}
	return l
}

const leaveTheShell = "run the program without a shell, with the value as an argument of its own"

var (
	commandStart = regexp.MustCompile("(?s)^.*[;&|\n(`]")
	shellWord    = &language{rule: "shell", dangers: shellSyntax, attacks: []string{"x; rm -rf ~", "a;b", "$(id)"}}
	shellQuoted  = map[rune]*language{
		'\'': {rule: "shell", dangers: patterns(`'`), attacks: []string{"'; rm -rf ~; '"}},
		'"':  {rule: "shell", dangers: patterns("[$`]", `["\\]`), attacks: []string{"$(rm -rf ~)", "`id`"}},
	}
	laterOption = patterns(` -`)
)

func inScript(f flow.Flow, at arrival) []*language {
	what := "a command line of " + cmp.Or(f.Program, "a shell")
	quote := flow.OpenQuote(0, f.Before, true)
	words := strings.Split(strings.NewReplacer(`'`, "", `"`, "", "\t", " ").Replace(commandStart.ReplaceAllString(f.Before, "")), " ")
	started := words[len(words)-1]
	use, program, matters := flow.UseAfter(slices.DeleteFunc(words[:len(words)-1], func(w string) bool { return w == "" || strings.Contains(w, "=") && w[0] != '-' }))
	namesProgram := use == flow.Program && matters && started == ""
	syntax := cmp.Or(shellQuoted[quote], shellWord)
	switch {
	case quote == 0 && at.known.Has(flow.QuotedForShell), quote == '\'' && (at.known.Has(flow.ShellQuoteEscaped) || at.known.Has(flow.QuoteDoubled)):
		syntax = nil
	case syntax == shellWord && namesProgram:
		return present(shell.at(what, shell.fix))
	}
	var meaning *language
	switch {
	case namesProgram:
		meaning = anyProgram
	case harmfulOptions[program] != "" && use == flow.Argument && matters:
		meaning = asArgument(program, started, at)
	}
	if harmfulOptions[program] != "" && syntax == shellWord && !slices.Contains(words, "--") { // a space starts another word
		meaning = cmp.Or(meaning, &language{rule: "option", what: "an argument of " + program}).at("an argument of "+program, leaveTheShell)
		meaning.dangers = laterOption
	}
	if syntax != nil {
		syntax = syntax.at(what, leaveTheShell)
	}
	return present(syntax, meaning)
}

func (c patternCache) inCode(f flow.Flow) *language {
	l := &language{
		rule: "shell", what: "the code that " + f.Program + " runs", fix: "keep the code constant, and pass the value as an argument",
		dangers: []*pattern.Pattern{c.compile(`[^\w.+-]`)}, attacks: []string{"exit(1)"},
	}
	if quote := string(flow.OpenQuote(0, f.Before, true)); quote != "\x00" {
		l.dangers, l.attacks = []*pattern.Pattern{c.compile(quote), c.compile(`[\\\n\r]|[$#@]\{`)}, []string{quote + "+exit(1)+" + quote}
	}
	return l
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
	switch {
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
	isName := at.isNamed || at.known.Has(flow.BaseName) || at.known.Has(flow.EscapedForURL)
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

func (c patternCache) inURL(f flow.Flow, at arrival) *language {
	before, ended := flow.Authority(f.Before)
	after, _ := flow.Authority("//" + f.After)
	what := "the host in " + f.Sink.Name
	extending := func(danger string, attacks ...string) *language {
		return &language{
			rule: "url", what: what, fix: `end the host with "/" before it, or use a pattern of letters and digits`,
			dangers: []*pattern.Pattern{c.compile(danger)}, attacks: attacks,
		}
	}
	switch isURL := f.Use == flow.URL; {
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
		return url.at("the URL in "+f.Sink.Name, url.fix)
	}
	return host.at(what, host.fix)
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
		return sql.at(what, sql.fix)
	case quote == 0:
		l = sqlWord.at(what, fix+", or offer an enum if it is a name")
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
