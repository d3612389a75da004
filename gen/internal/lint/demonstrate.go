package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/flow"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/sample"
)

// describe returns the finding for a flow that could not be proved harmless.
func (c patternCache) describe(a *argument, f flow.Flow, at arrival, l *language) Finding {
	arriving := c.arriving(at, l)
	finding := Finding{Tool: a.tool.Name, Path: a.pointer, Rule: l.rule, Error: true, Pos: a.pos, Sink: f.Sink, Route: f.Route, label: a.label}
	for attack := range l.examples(arriving) {
		if attack != "" && arriving.Has(attack) {
			finding.Example, finding.Witness = c.demonstrate(a, f.Stages, attack, l)
			if finding.Example != "" {
				break
			}
		}
	}
	fault := a.whyUnsafe(finding.Example)
	switch {
	case finding.Example == "":
		finding.Witness = c.anyWitness(a, f.Stages)
	case !a.hasPattern():
		fault = fmt.Sprintf(", and nothing refuses %.120q", finding.Example)
	}
	finding.Message = fmt.Sprintf("%s reaches %s%s; %s", a.subject(), l.what, fault, l.fix)
	return finding
}

// demonstrate returns a value of the argument that passes the schema and the code's checks and arrives dangerous,
// and a call that carries it.
func (c patternCache) demonstrate(a *argument, stages []flow.Stage, attack string, l *language) (example, witness string) {
	isDangerous := func(s string) bool {
		return s == attack || slices.ContainsFunc(l.dangers, func(p *pattern.Pattern) bool { return p.Match(s) })
	}
	for _, input := range c.inputs(attack, a.strings(), stages) {
		if !slices.ContainsFunc(c.results(input, stages), isDangerous) {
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

// results runs a string through the stages, and returns what arrives.
func (c patternCache) results(s string, stages []flow.Stage) []string {
	all := []string{s}
	for _, stage := range stages {
		if stage.Change != nil && stage.Change.Apply != nil {
			var next []string
			for _, input := range all {
				next = append(next, stage.Change.Apply(input)...)
			}
			all = next
		}
		all = slices.DeleteFunc(all, func(s string) bool {
			return !slices.ContainsFunc(stage.Check, func(clause flow.Clause) bool { return c.narrow(anyString, clause).Has(s) })
		})
	}
	return all
}

// inputs returns strings of which the stages may make result.
func (c patternCache) inputs(result string, admitted pattern.Query, stages []flow.Stage) []string {
	start := ""
	for _, stage := range slices.Backward(stages[1:]) {
		if stage.Change.Undo != nil {
			result = stage.Change.Undo(result)
		}
		if stage.Change.Start != `^` {
			start = stage.Change.Start
		}
	}
	all := []string{result}
	if len(stages) == 1 {
		return all
	}
	all = append(all, " "+result, strings.ReplaceAll(result, "../", "....//"))
	for _, clause := range stages[0].Check {
		for _, end := range []string{`$`, ``} {
			if p := c.compile(start + regexp.QuoteMeta(result) + end); p != nil {
				if s, answer := c.narrow(admitted, clause).Matching(p).Find(); answer == pattern.Found {
					all = append(all, s)
				}
			}
		}
	}
	return all
}
