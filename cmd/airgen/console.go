package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/airgen/airgen/gen"
	"github.com/airgen/airgen/internal/escape"
)

// A console prints results to stdout and everything else to stderr.
type console struct {
	stdout, stderr io.Writer
	command        string // once it is known
}

// print writes a command's result.
func (c *console) print(text string) status {
	if _, err := io.WriteString(c.stdout, escape.Commands(text)); err != nil {
		c.complainf("airgen: %v", err)
		return failed
	}
	return fine
}

func (c *console) report(diagnostics []gen.Diagnostic) {
	for _, d := range diagnostics {
		if d.File == "" {
			c.complainf("airgen: %v", d)
		} else {
			c.complainf("%v", d)
		}
	}
}

// Mistakes that several commands answer.
const (
	noPaths     = "name the definitions: a file or a folder, after the flags"
	badMaxBytes = "-max-bytes must be positive"
)

// misusef answers a wrong command line.
func (c *console) misusef(format string, args ...any) status {
	name := strings.TrimSpace("airgen " + c.command)
	c.complainf("%s: %s", name, fmt.Sprintf(format, args...))
	c.complainf("Run %q for usage.", name+" -h")
	return failed
}

func (c *console) complainf(format string, args ...any) {
	fmt.Fprintln(c.stderr, escape.Line(fmt.Sprintf(format, args...)))
}
