package lint

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/flow"
	"github.com/airgen/airgen/gen/internal/pattern"
)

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
	l := c.inPath(f, at).worded(anyProgram.what, anyProgram.fix)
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

// readsDashes matches the programs that are known to take all after "--" for operands.
var readsDashes = regexp.MustCompile(`^(ls|rm|rmdir|cat|wc|stat|file|du|df|cp|mv|ln|mkdir|head|tail|sed|sort|diff|chmod|chown|tar|gzip|[ef]?grep|rg|` +
	`curl|wget|ssh|scp|rsync|ping|systemctl|journalctl|docker|podman|helm|pip3?|apt(-get)?)$`)

// endingOptions says how to keep a program from taking a value for an option.
func endingOptions(command flow.Command) string {
	fix := `refuse a leading "-", in the handler or with a pattern such as ^\w[\w./-]*$`
	switch {
	case command.Program == "git" && slices.Contains([]string{"checkout", "reset", "rev-parse"}, command.Subcommand):
		fix = `put "--" before it if it is a path, and otherwise ` + fix // many versions of these do not know --end-of-options
	case command.Program == "git":
		fix = `put "--end-of-options" before it ("--" only if it is a path), or ` + fix
	case readsDashes.MatchString(command.Program):
		fix = `put it last, after "--", or ` + fix
	}
	if flag := command.Flag; len(flag) > 2 && strings.HasPrefix(flag, "--") && !strings.Contains(flag, "=") {
		fix += `; if it is the value of ` + flag + `, join the two with "="`
	}
	return strings.ReplaceAll(fix, flow.Unknown, "...")
}

func asArgument(command flow.Command, before string, at arrival) *language {
	program := command.Program
	l := operand.worded("an argument of "+cmp.Or(program, "a program"), endingOptions(command))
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
	what := "a command line of " + cmp.Or(f.Command.Program, "a shell")
	quote := flow.OpenQuote(0, f.Before, true)
	words := strings.Split(strings.NewReplacer(`'`, "", `"`, "", "\t", " ").Replace(commandStart.ReplaceAllString(f.Before, "")), " ")
	started := words[len(words)-1]
	use, command := flow.UseAfter(slices.DeleteFunc(words[:len(words)-1], func(w string) bool { return w == "" || strings.Contains(w, "=") && w[0] != '-' }))
	program, namesProgram := command.Program, use == flow.Program && started == ""
	syntax := cmp.Or(shellQuoted[quote], shellWord)
	switch {
	case quote == 0 && at.known.Has(flow.QuotedForShell), quote == '\'' && (at.known.Has(flow.ShellQuoteEscaped) || at.known.Has(flow.QuoteDoubled)):
		syntax = nil
	case syntax == shellWord && namesProgram:
		return withoutNil(shell.worded(what, shell.fix))
	}
	var meaning *language
	switch {
	case namesProgram:
		meaning = anyProgram
	case harmfulOptions[program] != "" && use == flow.Argument:
		meaning = asArgument(command, started, at)
	}
	if harmfulOptions[program] != "" && syntax == shellWord && !slices.Contains(words, "--") { // a space starts another word
		meaning = cmp.Or(meaning, &language{rule: "option", what: "an argument of " + program}).worded("an argument of "+program, leaveTheShell)
		meaning.dangers = laterOption
	}
	if syntax != nil {
		syntax = syntax.worded(what, leaveTheShell)
	}
	return withoutNil(syntax, meaning)
}

func (c patternCache) inCode(f flow.Flow) *language {
	l := &language{
		rule: "shell", what: "the code that " + f.Command.Program + " runs", fix: "keep the code constant, and pass the value as an argument",
		dangers: []*pattern.Pattern{c.compile(`[^\w.+-]`)}, attacks: []string{"exit(1)"},
	}
	if quote := string(flow.OpenQuote(0, f.Before, true)); quote != "\x00" {
		l.dangers, l.attacks = []*pattern.Pattern{c.compile(quote), c.compile(`[\\\n\r]|[$#@]\{`)}, []string{quote + "+exit(1)+" + quote}
	}
	return l
}
