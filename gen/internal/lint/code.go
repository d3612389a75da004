package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/flow"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// CheckCode is Check, after following the tools' arguments through the Go packages that the patterns name, from dir.
// An argument that reaches a dangerous call is an error, unless its schema or the code on the way excludes the danger.
func CheckCode(tools []*schema.Tool, disabled []string, dir string, patterns []string, diags *diag.List) Report {
	named := Check(tools, disabled, diags)
	if diags.Errors() > 0 {
		return Report{Findings: named}
	}
	types := shape.Build(tools, diags)
	if diags.Errors() > 0 {
		return Report{Findings: named}
	}
	traced := flow.Trace(types, dir, patterns, diags)
	if diags.Errors() > 0 {
		return Report{Findings: named}
	}
	r := newReview(diags)
	for _, source := range traced.Sources {
		for _, a := range r.argumentsAt(source) {
			if _, unfollowed := traced.Unfollowed[source.Tool]; unfollowed {
				r.end(a, lost)
			}
		}
	}
	r.findConfined(traced.Flows)
	for _, judge := range []func(*argument, flow.Flow){r.follow, r.followName} {
		for _, f := range traced.Flows {
			for _, a := range r.argumentsAt(f.Source) {
				if !isProbe(f) || !r.confined[a.id()] {
					judge(a, f)
				}
			}
		}
	}
	for _, d := range traced.Detours {
		r.followDetour(d)
	}
	for _, tool := range types.Definitions() {
		if why, ok := traced.Unfollowed[tool]; ok && !allowedThroughout(tool.Def).has(ruleIndex(lostRule)) {
			r.warnings = append(r.warnings, Finding{Tool: tool.Def.Name, Rule: lostRule, Pos: tool.Def.Pos, Message: "the " + tool.Def.Noun() + " " + why})
		}
	}
	needed := r.neededAllowances()
	for _, tool := range types.Definitions() {
		r.warnings = append(r.warnings, needlessAllowances(tool.Def, needed)...)
	}
	r.warnings = slices.DeleteFunc(r.warnings, func(f Finding) bool { return slices.Contains(disabled, f.Rule) })
	findings := slices.Concat(slices.DeleteFunc(named, r.settles), r.warnings)
	sortByPosition(findings)
	return Report{Findings: append(findings, r.errors...), Endings: r.count()}
}

// isProbe reports whether a helper asks what kind of file a path names, as the check of a path often does.
func isProbe(f flow.Flow) bool {
	return len(f.Route) > 1 && slices.Contains([]string{"os.Stat", "os.Lstat", "os.Readlink"}, f.Sink.Name)
}

// findConfined notes the arguments that are probed, and then used as a path that the code has confined.
func (r *review) findConfined(flows []flow.Flow) {
	probed := map[*flow.Source]bool{}
	for _, f := range flows {
		probed[f.Source] = probed[f.Source] || isProbe(f)
	}
	for _, f := range flows {
		if !probed[f.Source] || f.Use != flow.File && f.Use != flow.Path {
			continue
		}
		for _, a := range r.argumentsAt(f.Source) {
			if !r.confined[a.id()] {
				r.confined[a.id()] = lists.All(r.arrivals(a.strings(), f.Stages), func(at arrival) bool { return at.known.Has(flow.Confined) })
			}
		}
	}
}

// follow judges one flow of an argument.
func (r *review) follow(a *argument, f flow.Flow) {
	if mayBeDangerous(f) {
		for _, at := range r.arrivals(a.strings(), f.Stages) {
			for _, l := range r.languagesAt(f, at) {
				if r.check(a, f, at, l) {
					break // a string that breaks out of a command need not be an option as well
				}
			}
		}
	}
	switch f.Use {
	case flow.Unnamed:
		r.lose(a, f, fmt.Sprintf("passes into %s, which is not followed; name that package with -code too", f.Sink.Name))
	case flow.Lost:
		r.lose(a, f, fmt.Sprintf("is lost in %s; see that it is harmless there, and allow %q with the reason", f.Sink.Name, lostRule))
	}
}

func mayBeDangerous(f flow.Flow) bool {
	_, isSQL := statementAround(f)
	return f.Use < flow.Data || isSQL
}

// followDetour loses the arguments that are harmless so far, unless any text at all is harmless where the detour ends.
func (r *review) followDetour(d flow.Detour) {
	f := d.Flow
	isHarmful := func(at arrival) bool {
		return slices.ContainsFunc(r.languagesAt(f, at), func(l *language) bool { return !l.provesHarmless(r.arriving(at, l)) })
	}
	end := "reach " + f.Sink.Name + "; check the text before that call"
	if f.Use == flow.Lost || f.Use == flow.Unnamed {
		end = "is then lost in " + f.Sink.Name + "; see that it is harmless there"
	} else if !mayBeDangerous(f) || !slices.ContainsFunc(r.arrivals(anyString, f.Stages), isHarmful) {
		return
	}
	for _, source := range d.Sources {
		for _, a := range r.argumentsAt(source) {
			if r.endings[a.id()] == harmless {
				r.lose(a, f, fmt.Sprintf("may come back through %s and %s, or allow %q with the reason", d.Through, end, lostRule))
			}
		}
	}
}

// followName lets an error about a name stand where another program gets the argument, and may read it in that language.
func (r *review) followName(a *argument, f flow.Flow) {
	l := a.language
	if l == nil || l.isGuess || !handsOn(f, l) || r.end(a, harmless).broken.has(ruleIndex(l.rule)) {
		return
	}
	if slices.ContainsFunc(r.arrivals(a.strings(), f.Stages), func(at arrival) bool { return !r.isHarmlessAs(l, f, at) }) {
		r.lose(a, f, fmt.Sprintf("is handed to %s, where it may be taken for %s, so the code does not clear it", cmp.Or(f.Command.Program, f.Sink.Name), l.what))
	}
}

// check reports whether what arrives is dangerous in a language, and keeps one finding for each sink.
func (r *review) check(a *argument, f flow.Flow, at arrival, l *language) bool {
	key := sinkSite{a.id(), l.rule, f.Sink.Pos}
	i, seen := r.reported[key]
	if l.provesHarmless(r.arriving(at, l)) {
		return false
	}
	r.end(a, dangerous).broken |= 1 << ruleIndex(l.rule)
	switch {
	case a.allowed.has(ruleIndex(l.rule)):
	case !seen:
		r.reported[key], r.errors = len(r.errors), append(r.errors, r.describe(a, f, at, l))
	case r.errors[i].Example == "":
		if better := r.describe(a, f, at, l); better.Example != "" {
			r.errors[i] = better
		}
	}
	return true
}

// arriving returns the strings that arrive, less those that an escape rules out in the language.
func (c patternCache) arriving(at arrival, l *language) pattern.Query {
	if at.known.Has(flow.EscapedForURL) && (l.rule == url.rule || l.rule == filePath.rule) {
		return at.strings.Avoiding(c.compile(`[/\\?#@]`))
	}
	return at.strings
}

// handsOn reports whether the sink gives the string to another program, which may read it in the language of its name.
func handsOn(f flow.Flow, named *language) bool {
	if f.Use == flow.URL && named.rule == url.rule { // it is this very URL, unless it is a value in the query
		return isInQuery(f.Before)
	}
	return slices.Contains([]flow.Use{flow.Argument, flow.Script, flow.Code, flow.URL, flow.Data}, f.Use)
}

// isHarmlessAs reports whether a string that is handed on would be harmless in the language of its name.
func (c patternCache) isHarmlessAs(named *language, f flow.Flow, at arrival) bool {
	switch {
	case named == filePath:
		if f.Use, f.After = flow.Path, ""; !slices.Contains([]string{"/", `\`}, f.Before[max(0, len(f.Before)-1):]) {
			f.Before = ""
		}
		named = c.inPath(f, at)
	case named.rule == url.rule && at.known.Has(flow.KnownHost), named == regex && at.known.Has(flow.EscapedForRegexp):
		return true
	}
	return named.provesHarmless(at.strings)
}
