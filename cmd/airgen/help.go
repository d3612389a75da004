package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/spell"
)

func overview() string {
	var b strings.Builder
	b.WriteString("Airgen turns the JSON Schema definitions of a model's tools into Go types and validating decoders.\n")
	b.WriteString("\nUsage:\n  airgen COMMAND [flags] PATH...\n\nCommands:\n")
	for _, cmd := range commands {
		fmt.Fprintf(&b, "  %-9s %s\n", cmd.name, cmd.summary)
	}
	b.WriteString("\nA PATH is a JSON or YAML file, or a folder of them.\n")
	b.WriteString("The exit status is 0 when all is well, 1 for findings, and 2 when the job could not be done.\n")
	b.WriteString("Run \"airgen COMMAND -h\" for flags and examples.\n")
	return b.String()
}

func (cmd *command) help(flags *flag.FlagSet) string {
	var defaults strings.Builder
	flags.SetOutput(&defaults)
	flags.PrintDefaults()
	return cmd.summary + "\n" + section("Usage", cmd.lines(cmd.usage)) +
		section("Flags", defaults.String()) + section("Examples", cmd.lines(cmd.examples))
}

func (cmd *command) lines(forms []string) string {
	var b strings.Builder
	for _, form := range forms {
		fmt.Fprintln(&b, strings.TrimRight("  airgen "+cmd.name+" "+form, " "))
	}
	return b.String()
}

func section(title, body string) string {
	if body == "" {
		return ""
	}
	return "\n" + title + ":\n" + body
}

func suggestCommand(typed string) string {
	var names []string
	for _, cmd := range commands {
		names = append(names, cmd.name)
	}
	if meant, found := suggest(typed, names); found {
		return fmt.Sprintf("; did you mean %q?", meant)
	}
	if strings.HasPrefix(typed, "-") {
		return "; the command comes first, then its flags"
	}
	return "; the commands are " + strings.Join(names, ", ")
}

// suggest finds the name that was misspelt or cut short.
func suggest(typed string, names []string) (best string, found bool) {
	if best, found = (spell.Tolerance{OneFrom: 3, TwoFrom: 6}).Nearest(typed, names); found {
		return best, true
	}
	if i := slices.IndexFunc(names, func(name string) bool { return typed != "" && strings.HasPrefix(name, typed) }); i >= 0 {
		return names[i], true
	}
	return spell.Meant(typed, names)
}
