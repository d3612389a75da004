package lint

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/flow"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// CheckCode follows the tools' arguments through the Go packages that the patterns name, from dir. It returns an error
// for each that reaches a dangerous call, unless its schema or the code on the way excludes the danger.
func CheckCode(tools []*schema.Tool, dir string, patterns []string, diags *diag.List) []Finding {
	errorsBefore := diags.Errors()
	types := shape.Build(tools, diags)
	if diags.Errors() > errorsBefore {
		return nil
	}
	type site struct {
		tool        *schema.Tool
		label, rule string
		sink        diag.Pos
	}
	var findings []Finding
	c, reported, tops := patternCache{}, map[site]int{}, map[*schema.Tool]slot{}
	for _, f := range flow.Trace(types, dir, patterns, diags) {
		tool := f.Source.Tool.Def
		if _, ok := tops[tool]; !ok {
			tops[tool] = rootSlot(tool, allowedBy(tool.Allow))
		}
		var w walker
		for _, a := range w.stringsAt(tops[tool], f.Source) {
			for _, at := range c.arrivals(a.strings(), f.Stages) {
				for _, l := range c.languagesAt(f, at) {
					key := site{tool, a.label, l.rule, f.Sink.Pos}
					i, seen := reported[key]
					if a.allowed.has(ruleIndex(l.rule)) || seen && findings[i].Example != "" {
						break
					}
					finding, found := c.judge(a, f, at, l)
					switch {
					case !found:
						continue
					case !seen:
						reported[key], findings = len(findings), append(findings, finding)
					case finding.Example != "":
						findings[i] = finding
					}
					break // a string that breaks out of a command need not be an option as well
				}
			}
		}
		if w.isExhausted() {
			tooManyUnions(tool, diags)
		}
	}
	return findings
}

// WithoutGuesses leaves out the warnings that an argument may be pasted into a command or a query, since -code finds out.
func WithoutGuesses(findings []Finding) []Finding {
	return slices.DeleteFunc(findings, func(f Finding) bool { return !f.Error && (f.Rule == operand.rule || f.Rule == sqlWord.rule) })
}

// judge proves that what arrives is harmless, or returns the finding.
func (c patternCache) judge(a *argument, f flow.Flow, at arrival, l *language) (Finding, bool) {
	arriving := at.strings
	if at.known.Has(flow.EscapedForURL) && (l.rule == url.rule || l.rule == filePath.rule) {
		arriving = avoiding(arriving, c.compile(`[/\\?#@]`))
	}
	finding := Finding{Tool: a.tool.Name, Path: a.pointer, Rule: l.rule, Error: true, Pos: a.pos, Sink: f.Sink, Route: f.Route}
	safe := true
	for dangerous := range l.examples(arriving) {
		safe = false
		if dangerous != "" && arriving.Has(dangerous) {
			finding.Example, finding.Witness = c.demonstrate(a, f.Stages, dangerous, l)
			if finding.Example != "" {
				break
			}
		}
	}
	if safe {
		return Finding{}, false
	}
	fault := a.whyUnsafe(finding.Example)
	switch {
	case finding.Example == "":
		finding.Witness = c.anyWitness(a, f.Stages)
	case !a.hasPattern():
		fault = fmt.Sprintf(", and nothing refuses %.120q", finding.Example)
	}
	finding.Message = fmt.Sprintf("%s reaches %s%s; %s", a.subject(), l.what, fault, l.fix)
	return finding, true
}

// demonstrate returns a value of the argument that passes the schema and the code's checks and arrives dangerous,
// and a call that carries it.
func (c patternCache) demonstrate(a *argument, stages []flow.Stage, dangerous string, l *language) (example, witness string) {
	isDangerous := func(s string) bool {
		return s == dangerous || slices.ContainsFunc(l.dangers, func(p *pattern.Pattern) bool { return p.Match(s) })
	}
	for _, input := range c.inputs(dangerous, a.strings(), stages) {
		if !slices.ContainsFunc(c.outcomes(input, stages), isDangerous) {
			continue
		}
		if call := a.witness(input); call != nil {
			return input, call.String()
		}
	}
	return "", ""
}

// anyWitness returns a call that at least has the argument.
func (c patternCache) anyWitness(a *argument, stages []flow.Stage) string {
	for _, clause := range stages[0].Check {
		if s, answer := c.narrow(a.strings(), clause).Find(); answer == pattern.Found {
			if call := a.witness(s); call != nil {
				return call.String()
			}
		}
	}
	if v, ok := sample.New(a.tool, 0).Least(a.nodes...); ok {
		if call := a.witness(v.Text); call != nil {
			return call.String()
		}
	}
	return ""
}
