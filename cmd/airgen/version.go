package main

import (
	"cmp"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
)

var versionCommand = &command{
	name:     "version",
	summary:  "Print airgen's version, and the Go version and platform of its build.",
	usage:    []string{""},
	examples: []string{""},
	define: func(*flag.FlagSet) action {
		return func(c *console, paths []string) status {
			if len(paths) > 0 {
				return c.misusef("takes no arguments")
			}
			info, _ := debug.ReadBuildInfo()
			return c.print(fmt.Sprintf("airgen %s %s %s/%s\n", version(info), runtime.Version(), runtime.GOOS, runtime.GOARCH))
		}
	},
}

// version is what the go command recorded: a tag, a commit's pseudo-version, or "(devel)" when it knew neither.
func version(info *debug.BuildInfo) string {
	const unknown = "(devel)"
	if info == nil {
		return unknown
	}
	// A replaced module keeps the version that was asked for, which is not what was built.
	return cmp.Or(cmp.Or(info.Main.Replace, &info.Main).Version, unknown)
}
