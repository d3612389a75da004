package lint

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/flow"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Endings count the string arguments by what became of them in the code.
type Endings struct {
	Dangerous int `json:"dangerous"` // reach a dangerous call, also where that is allowed
	Harmless  int `json:"harmless"`  // were followed to every use
	Lost      int `json:"lost"`
}

// An ending is what became of an argument. Of several, the greatest counts.
type ending uint8

const (
	harmless ending = iota
	lost
	dangerous
)

// An argumentID is an argument as its user knows it, whichever branch of a union applies.
type argumentID struct {
	tool  *schema.Tool
	label string
}

func (a *argument) id() argumentID { return argumentID{a.tool, a.label} }

// A sinkSite is what a finding about a dangerous call stands for.
type sinkSite struct {
	argumentID
	rule string
	sink diag.Pos
}

// A nameSite is what a finding about a name stands for: all the arguments of that name that share a schema.
type nameSite struct {
	tool, name string
	pos        diag.Pos
}

// A fate is what became of the arguments of a nameSite.
type fate struct {
	arguments []*argument
	isLost    bool
	broken    ruleSet // by their flows
}

// A review gathers what the flows show.
type review struct {
	patternCache
	diags     *diag.List
	tops      map[*schema.Tool]slot
	arguments map[*flow.Source][]*argument

	endings  map[argumentID]ending
	fates    map[nameSite]*fate
	reported map[sinkSite]int // the index in errors
	warned   map[argumentID]bool
	confined map[argumentID]bool

	errors, warnings []Finding
}

func newReview(diags *diag.List) *review {
	return &review{
		patternCache: patternCache{}, diags: diags, tops: map[*schema.Tool]slot{}, arguments: map[*flow.Source][]*argument{},
		endings: map[argumentID]ending{}, fates: map[nameSite]*fate{}, reported: map[sinkSite]int{},
		warned: map[argumentID]bool{}, confined: map[argumentID]bool{},
	}
}

// argumentsAt returns the arguments behind a source. Each is harmless until a flow shows otherwise.
func (r *review) argumentsAt(source *flow.Source) []*argument {
	if known, ok := r.arguments[source]; ok {
		return known
	}
	tool := source.Tool.Def
	if _, ok := r.tops[tool]; !ok {
		r.tops[tool] = rootSlot(tool, allowedBy(tool.Allow))
	}
	var w walker
	r.arguments[source] = w.stringsAt(r.tops[tool], source)
	if w.isExhausted() {
		tooManyUnions(tool, r.diags)
	}
	for _, a := range r.arguments[source] {
		a.language = recognise(a)
		f := r.end(a, harmless)
		f.arguments = append(f.arguments, a)
	}
	return r.arguments[source]
}

// end records an ending of the argument, and returns the fate that it shares.
func (r *review) end(a *argument, e ending) *fate {
	r.endings[a.id()] = max(r.endings[a.id()], e)
	site := nameSite{a.tool.Name, a.name, a.pos}
	if r.fates[site] == nil {
		r.fates[site] = &fate{}
	}
	r.fates[site].isLost = r.fates[site].isLost || e == lost
	return r.fates[site]
}

// lose warns of the first place where an argument is lost.
func (r *review) lose(a *argument, f flow.Flow, message string) {
	r.end(a, lost)
	if !r.warned[a.id()] && !a.allowed.has(ruleIndex(lostRule)) {
		r.warned[a.id()] = true
		r.warnings = append(r.warnings, Finding{
			Tool: a.tool.Name, Path: a.pointer, Rule: lostRule, Pos: a.pos, Message: a.subject() + " " + message,
			Route: append(slices.Clip(f.Route), f.Sink), label: a.label,
		})
	}
}

// settles reports whether the code makes a finding about a name needless: it proves the name wrong, or shows the very call.
func (r *review) settles(named Finding) bool {
	f := r.fates[nameSite{named.Tool, named.name, named.Pos}]
	switch {
	case f == nil || !isLanguageRule(named.Rule):
		return false
	case f.broken.has(ruleIndex(named.Rule)):
		return true
	}
	return !f.isLost && (f.broken == 0 || !named.Error)
}

// neededAllowances returns those that silence a finding, and those around an argument of which nothing is proved.
func (r *review) neededAllowances() map[allowance]bool {
	needed := map[allowance]bool{}
	for _, f := range r.fates {
		for _, a := range f.arguments {
			for _, allowed := range a.allowances {
				stands := f.broken != 0 && a.language != nil && a.language.rule == allowed.rule
				needed[allowed] = needed[allowed] || f.isLost || stands || f.broken.has(ruleIndex(allowed.rule))
			}
		}
	}
	return needed
}

func (r *review) count() *Endings {
	var n [dangerous + 1]int
	for _, e := range r.endings {
		n[e]++
	}
	return &Endings{Dangerous: n[dangerous], Harmless: n[harmless], Lost: n[lost]}
}
