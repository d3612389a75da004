package lint

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// anyArgumentHarms matches the programs that run, delete or fetch whatever a plain word names.
	anyArgumentHarms = regexp.MustCompile(`(^|/)((ba|z|k|da|a|fi|t?c)?sh|cmd|powershell|pwsh|python[\d.]*|node|deno|bun|npx|uvx|perl|ruby|php|lua|java|` +
		`awk|sed|eval|exec|command|source|sudo|doas|su|env|nice|nohup|timeout|time|watch|xargs|busybox|ssh|scp|rsync|nc|curl|wget|` +
		`rm|mv|cp|dd|tee|shred|chmod|chown|kill|killall|pkill)(\.exe)?$`)
	hasSubcommands = regexp.MustCompile(`(^|/)(git|hg|svn|gh|docker|podman|kubectl|oc|helm|systemctl|npm|yarn|pnpm|pip3?|go|cargo|make|` +
		`apt|apt-get|dnf|brew|terraform|aws|gcloud|az)(\.exe)?$`)
)

// commandOf finds the program, its subcommand, and the destinations of its arguments.
func commandOf(line string) (destinations []string, within string) {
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
	destinations, word := wordsOf(words[fixed:])
	return append(destinations, words[:fixed]...), `^ *` + strings.ReplaceAll(regexp.QuoteMeta(strings.Join(words[:fixed], " ")), " ", " +") + `( +` + word + `)* *$`
}

func argumentsOf(line string) (destinations []string, within string) {
	destinations, word := wordsOf(strings.Fields(line))
	return append(destinations, ""), `^ *` + word + `( +` + word + `)* *$`
}

// wordsOf finds the options and the top folders among a program's arguments. Its pattern matches one of those, or a plain word.
func wordsOf(words []string) (destinations []string, word string) {
	choices := []string{`[^ /-][^ ]*`}
	for _, w := range words {
		switch name, _, hasValue := strings.Cut(w, "="); {
		case topFolder.MatchString(w) && w[0] == '/':
			folder := topFolder.FindString(w)
			destinations, choices = append(destinations, folder), append(choices, regexp.QuoteMeta(folder)+`(/[^ ]*)?`)
		case w[0] == '-' && hasValue:
			destinations, choices = append(destinations, name), append(choices, regexp.QuoteMeta(name)+`=[^ ]*`)
		case w[0] == '-' || w[0] == '/':
			destinations, choices = append(destinations, w), append(choices, anyNumber(w))
		}
	}
	return destinations, `(?:` + strings.Join(choices, "|") + `)`
}
