package flow

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
)

// This file knows how programs read their arguments.

var (
	shellName = regexp.MustCompile(`^((ba|z|k|da|a|fi|t?c)?sh|cmd|powershell|pwsh|su)$`)
	// scriptFlag matches -c, -lc and their kin.
	scriptFlag    = regexp.MustCompile(`^(-[a-z]*c|/[cCkK]|(?i:-{1,2}command))$`)
	containerTool = regexp.MustCompile(`^(docker(-compose)?|podman|nerdctl)$`)
	// wrappers run the program that their arguments name.
	wrappers = strings.Fields("sudo doas env nice nohup timeout time xargs stdbuf setsid ionice busybox")
)

// An interpreter takes a program's text after some flags.
type interpreter struct {
	flags []string
	use   Use
}

var interpreters = byName(map[string]interpreter{
	"python{,2,3}":                    {[]string{"-c"}, Code},
	"node bun":                        {[]string{"-e", "-p", "--eval", "--print"}, Code},
	"perl ruby lua osascript Rscript": {[]string{"-e", "-E"}, Code},
	"php":                             {[]string{"-r"}, Code},
	"psql":                            {[]string{"-c", "--command"}, SQL},
	"mysql mariadb":                   {[]string{"-e", "--execute"}, SQL},
	"sqlite3 duckdb":                  {[]string{"-c", "-cmd"}, SQL},
})

// valuedLetters has, for some programs, the one-letter flags that take the next argument. Their others take none.
// A subcommand may have its own.
var valuedLetters = byName(map[string]string{
	"git:{add,rm,mv,reset,stash,apply,fetch,push,pull,remote,rev-parse,ls-files,cat-file,clean}": "jmo", "git:branch": "u", "git:{diff,show,log}": "GLOSn",
	"git:{checkout,switch,worktree}": "BCbc", "git:clone": "bcjou", "git:blame": "LS", "git:{commit,tag,merge}": "CFXcmu",
	"{docker,podman}:{logs,rm,rmi,stop,kill,pull,push}": "nst", "{kubectl,oc}:logs": "cln",
	"git": "BCFGLOSUXbcemnot", "grep egrep fgrep rg git:grep": "ABCEMTdefgmt", "tar": "CTXbf", "curl": "ACDEFHKTUXbcdemoruwxyz", "wget": "OPTUaeiotw",
	"ssh scp sftp": "DEFJLOPRSWbceilmop", "rsync": "BTef", "ls": "ITw", "rm rmdir cat wc stat file du df echo unzip chmod chown gzip which": "",
	"cp mv ln": "St", "mkdir": "m", "head tail": "cn", "sed": "ef", "sort": "STkot", "ping": "IWcistw", "zip": "bn", "diff": "CUx",
	"sudo doas": "CDghpu", "env": "CSu", "timeout": "ks", "xargs": "EILPadns", "nohup setsid": "",
	"docker podman nerdctl docker-compose": "Hcefhlmnpuvw", "kubectl helm oc": "LcfklnopsvF", "systemctl journalctl": "HMSUnoptu", "npm pip pip3 apt apt-get": "cirtw",
})

// Any other flag takes a value if its name says so. In doubt it is a switch, after which an option can stand.
var (
	valuedName = regexp.MustCompile(`^-([cefimnop]|tags|run|bench|\w*flags)$|(file|dir|path|name|^--?(for|from|to|set(-\w+)?|values|tail|net|add-host|max-\w+)|` +
		`-(namespace|directory|output|format|type|config|kubeconfig|context|selector|filter|label|user|password|token|key|secret|cert|host|server|ur[il]|` +
		`port|address|region|zone|project|profile|cluster|id|version|revision|branch|tag|repo|message|title|body|description|author|grep|since|until|` +
		`after|before|date|time|timeout|depth|limit|size|level|mode|pattern|regexp|glob|include|exclude|query|data|header|request|method|by|group|` +
		`image|container|env|volume|mount|network|publish|platform|memory|cpus|entrypoint|restart|opt|cap-\w+|target|replicas|command|execute|eval))$`)
	switchName = regexp.MustCompile(`^--?(no|all|show|print|force|ignore|skip|allow|with|without|use|enable|disable|keep|create|delete|single|full|dry)-`)
)

// A Command is what is known of the command line around a word.
type Command struct {
	Program, Subcommand string
	Flag                string // the word before, if it is one
}

func endsOptions(word string) bool { return word == "--" || word == "--end-of-options" }

// programName returns the name of the program at a path, or "" if the name is not constant.
func programName(word string) string {
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(word, `\`, "/")), ".exe")
	if strings.Contains(name, Unknown) || word == "" {
		return ""
	}
	return name
}

// A commandLine is what the words so far make of the next one.
type commandLine struct {
	program      string
	subcommand   string
	wantsProgram bool   // the next word that is no flag names a program
	shell        string // one that has been named, perhaps as an argument of docker or kubectl
	previous     string
	operands     int
	optionsEnded bool
	scriptGiven  bool
}

// use returns what the next word is taken for.
func (c commandLine) use() Use {
	language := interpreters[c.program]
	switch {
	case c.wantsProgram && (c.program == "" || !c.takesValue()):
		return Program
	case c.runsContainer() && (c.previous == "--entrypoint" || c.subcommand != "exec" && !c.takesValue()): // an image is a program too
		return Program
	case c.runsContainer() && (c.previous == "-v" || c.previous == "--volume"):
		return Path
	case c.scriptGiven && c.shell != "cmd" && c.shell != "powershell" && c.shell != "pwsh": // those append the rest to the script
		return Data
	case c.scriptGiven, c.scriptFollows(), c.program == "ssh" && c.operands > 0 && !c.takesValue():
		return Script
	case slices.Contains(language.flags, c.previous):
		return language.use
	case c.program == "sqlite3" && c.operands > 0:
		return SQL
	case c.optionsEnded || c.takesValue():
		return Data
	case c.operands == 0 && (c.shell == c.program && c.shell != "" || language.use == Code):
		return Program // the file of a script
	}
	return Argument
}

// runsContainer reports whether the next operand is an image or a container, and the one after it a program.
func (c commandLine) runsContainer() bool {
	return containerTool.MatchString(c.program) && slices.Contains([]string{"run", "exec", "create"}, c.subcommand)
}

// scriptFollows also holds after "-c" in a program that is not known, which is then a shell as a rule.
func (c commandLine) scriptFollows() bool {
	return c.shell != "" && scriptFlag.MatchString(c.previous) || c.program == "" && c.operands == 0 && c.previous == "-c"
}

// takesValue reports whether the last word is a flag that takes the next one, whatever that starts with.
func (c commandLine) takesValue() bool {
	flag := c.previous
	letters, known := valuedLetters[c.program]
	if own, ok := valuedLetters[c.program+":"+c.subcommand]; ok {
		letters = own
	}
	switch {
	case len(flag) < 2 || flag[0] != '-' || endsOptions(flag) || strings.Contains(flag, "="):
		return false
	case known && flag[1] != '-':
		return strings.Contains(letters, flag[len(flag)-1:])
	}
	return valuedName.MatchString(flag) && !switchName.MatchString(flag)
}

func (c commandLine) after(word string) commandLine {
	isFlag, isValue := strings.HasPrefix(word, "-"), c.takesValue()
	switch name := programName(word); {
	case c.wantsProgram && c.program != "" && (isFlag || isValue || strings.Contains(word, "=") || c.program == "timeout" && c.operands == 0):
		if !isFlag && !isValue {
			c.operands++
		}
	case c.wantsProgram:
		c = commandLine{program: name, wantsProgram: slices.Contains(wrappers, name)}
		if shellName.MatchString(name) {
			c.shell = name
		}
		return c
	case c.scriptFollows():
		c.scriptGiven = true
	case isValue:
		word = "" // it is no flag, whatever it looks like
	case endsOptions(word):
		c.optionsEnded = c.program != "find" // which reads its expression all the same
		c.wantsProgram = (c.program == "kubectl" || c.program == "oc") && (c.subcommand == "exec" || c.subcommand == "run")
	case c.runsContainer() && !isFlag:
		c.wantsProgram = true
	case shellName.MatchString(name):
		c.shell = name
	case !isFlag:
		c.operands++
		if c.subcommand == "" || containerTool.MatchString(c.program) && (c.subcommand == "container" || c.subcommand == "compose") {
			c.subcommand = word
		}
	}
	c.previous = word
	return c
}

func (c commandLine) command() Command {
	command := Command{Program: c.program, Subcommand: c.subcommand}
	if c.use() == Script && c.shell != "" {
		command.Program = c.shell
	}
	if strings.HasPrefix(c.previous, "-") {
		command.Flag = c.previous
	}
	return command
}

// UseAfter returns what a command takes the word after these for.
func UseAfter(words []string) (Use, Command) { return lineOf(words).use(), lineOf(words).command() }

func lineOf(words []string) commandLine {
	line := commandLine{wantsProgram: true}
	for _, word := range words {
		line = line.after(word)
	}
	return line
}

// checkCommand reports the holes in a program's name and arguments.
func (f *frame) checkCommand(command *value, sink string) {
	for _, words := range command.listForms() {
		lines := []commandLine{{wantsProgram: true}}
		for _, word := range words {
			if word.repeated { // it may be missing, and may follow itself
				lines = append(lines, f.checkWord(lines, word.value, sink)...)
				lines = append(lines, f.checkWord(lines, word.value, sink)...)
			} else {
				lines = f.checkWord(lines, word.value, sink)
			}
		}
	}
}

func (f *frame) checkWord(lines []commandLine, word *value, sink string) (next []commandLine) {
	for _, line := range lines {
		f.report(word.texts, line.use(), sink, line.command())
		if line.runsContainer() && !line.wantsProgram && !line.optionsEnded && !line.takesValue() { // an option can stand for the image
			f.report(word.texts, Argument, sink, line.command())
		}
		for _, form := range word.forms() {
			after := line.after(form.String())
			after.operands = min(after.operands, 1)
			if !slices.Contains(next, after) {
				next = append(next, after)
			}
		}
	}
	return next
}

// readsProgram reports whether a command takes its standard input for a program, and in which language.
func readsProgram(words list) (program string, use Use, ok bool) {
	line := lineOf(lists.Map(words, func(word item) string { return word.value.forms()[0].String() }))
	if language, known := interpreters[line.program]; known {
		return line.program, language.use, language.use == SQL || line.operands == 0 && line.previous == "" || line.previous == "-"
	}
	return line.shell, Script, line.shell != "" && !line.scriptGiven
}
