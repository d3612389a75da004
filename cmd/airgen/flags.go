package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen"
)

// parse adds advice to the flag package's errors, and refuses the flags that it would take for paths.
func parse(flags *flag.FlagSet, args []string) error {
	if err := flags.Parse(args); err != nil {
		if typed, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
			return unknownFlag(flags, typed)
		}
		return err
	}
	if slices.Contains(args[:len(args)-flags.NArg()], "--") {
		return nil
	}
	for _, arg := range flags.Args() {
		if strings.HasPrefix(arg, "-") && arg != "-" {
			return fmt.Errorf("flags go before paths: move %q in front of %q", arg, flags.Arg(0))
		}
	}
	return nil
}

func unknownFlag(flags *flag.FlagSet, typed string) error {
	var names []string
	flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	if meant, found := suggest(typed, names); found {
		return fmt.Errorf("unknown flag -%s; did you mean -%s?", typed, meant)
	}
	return fmt.Errorf("unknown flag -%s", typed)
}

// readFlags declares the flags of every command that reads definitions.
func readFlags(flags *flag.FlagSet, opts *gen.ReadOptions) {
	flags.BoolVar(&opts.Spec, "spec", false, "give plain JSON Schema verdicts instead of the tool rules")
	flags.BoolVar(&opts.Formats, "formats", false, "with -spec, still assert \"format\"")
	flags.StringVar(&opts.Draft, "draft", "2020-12", "the `dialect` of a schema without \"$schema\": 2020-12, 2019-09, 7, 6 or 4")
	opts.Map = map[string]string{}
	flags.Func("map", "for `URL=DIR`, resolve references under that URL prefix from that folder; repeatable", func(value string) error {
		prefix, folder, _ := strings.Cut(value, "=")
		switch earlier, repeated := opts.Map[prefix]; {
		case prefix == "" || folder == "":
			return errors.New("want URL=DIR, such as https://example.com/schemas/=shared")
		case repeated && earlier != folder:
			return fmt.Errorf("that URL is already mapped to %q", earlier)
		}
		opts.Map[prefix] = folder
		return nil
	})
}

// listFlag declares a repeatable flag whose values are separated by commas.
func listFlag(flags *flag.FlagSet, list *[]string, name, usage string) {
	flags.Func(name, usage, func(value string) error {
		*list = append(*list, strings.Fields(strings.ReplaceAll(value, ",", " "))...)
		return nil
	})
}
