package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/airgen/airgen/gen"
)

// A console prints results to stdout and everything else to stderr.
type console struct {
	stdout, stderr io.Writer
	command        string // once it is known
}

// print writes a command's result.
func (c *console) print(text string) status {
	if _, err := io.WriteString(c.stdout, text); err != nil {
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

// misusef answers a wrong command line.
func (c *console) misusef(format string, args ...any) status {
	name := strings.TrimSpace("airgen " + c.command)
	c.complainf("%s: %s", name, fmt.Sprintf(format, args...))
	c.complainf("Run %q for usage.", name+" -h")
	return failed
}

func (c *console) complainf(format string, args ...any) {
	fmt.Fprintln(c.stderr, printable(fmt.Sprintf(format, args...)))
}

// printable escapes what would break the line or command a terminal, which even a file's name may hold.
func printable(line string) string {
	var b strings.Builder
	for _, r := range line {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
