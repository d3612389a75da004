package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/spell"
)

// When a value fits no branch of a union, the model needs the faults of the branch that it meant. So each branch is
// probed: run with a log of its own, and only a level or two deep. The branch whose faults weigh least is reported.

// unexplained is the code of a fault that lies deeper than a probe looks. It never reaches a hint.
const unexplained = "unexplained"

// The weights of faults. The heavier they are, the less likely it is that their branch was meant.
const (
	wrongDetail = 1
	wrongType   = 2
	wrongKey    = 10
	wrongTag    = 1 << 16
	wrongKind   = 1 << 24
)

// A probe holds the faults that one branch of a union finds in a value.
type probe struct {
	branch *Schema
	log    *Log
	worst  Fault
	weight int
}

// refuseUnion reports a value that fits no branch, with the faults of the branch that was meant if there is one.
func (v value) refuseUnion(code string, branches []*Schema) {
	if v.c.log.Respelling != nil && v.applyRespellable(branches) {
		return
	}
	nearest := v.likeliestBranches(branches)
	if len(nearest) == 1 || haveSameUnexplained(nearest) {
		v.reportBranch(nearest[0])
		return
	}
	for _, p := range nearest {
		v.markKeysOf(p.branch)
	}
	if f, ok := missedByAll(nearest); ok {
		v.at(f.Node).refuse(f)
	} else if f, ok := mergeFaults(nearest); ok {
		v.at(f.Node).noteListed(f.Values)
		v.at(f.Node).refuse(f)
		v.reportTagInOtherCase(nearest, f.Node)
	} else {
		v.refuse(Fault{Code: code, Want: "one of its alternatives (" + v.alternatives(nearest) + ")"})
	}
}

// reportBranch makes the faults of p's branch those of v. Within a probe they are copied, since running the branch again
// would double the work for each union in a union.
func (v value) reportBranch(p probe) {
	if v.mode != probing {
		v.apply(p.branch)
		return
	}
	for _, f := range p.log.Faults {
		v.c.log.add(f)
	}
	v.c.log.listings = append(v.c.log.listings, p.log.listings...)
}

// reportTagInOtherCase goes on with the branch whose tag came in the wrong case, so that one retry can fix all faults.
func (v value) reportTagInOtherCase(probes []probe, tag int32) {
	t := v.c.call
	if t.Parent(tag) != v.node || !t.Is(tag, tree.String) {
		return
	}
	for _, p := range probes {
		if _, meant := spell.InOtherCase(t.Text(tag), p.worst.Strings()); meant {
			v.reportBranch(p)
			return
		}
	}
}

// likeliestBranches returns the branches that v comes closest to. Kind, tags and keys decide first, and only a tie takes a
// closer look. Neither goes deep, or a fault under many unions would cost the size of the text for each.
func (v value) likeliestBranches(branches []*Schema) []probe {
	if v.mode == probing {
		return v.lightestProbes(branches, wrongDetail)
	}
	v.probeDepth = 0
	probes := v.lightestProbes(branches, wrongKey)
	if len(probes) == 1 {
		return probes
	}
	tied := make([]*Schema, len(probes))
	for i, p := range probes {
		tied[i] = p.branch
	}
	v.probeDepth = 1
	return v.lightestProbes(tied, wrongDetail)
}

// lightestProbes returns the probes of the branches whose faults weigh least.
func (v value) lightestProbes(branches []*Schema, least int) []probe {
	probes := v.probes(branches, least)
	best := probes[0].weight
	for i := range probes {
		best = min(best, probes[i].weight)
	}
	return mem.Except(probes, func(p probe) bool { return p.weight > best })
}

// probes tries each branch, and adds up its faults of at least the given weight.
func (v value) probes(branches []*Schema, least int) []probe {
	c, log := v.c, v.c.log
	probes, logs := make([]probe, len(branches)), make([]Log, len(branches))
	for i, branch := range branches {
		logs[i] = *NewLog(c.call)
		c.log = &logs[i]
		if c.call.Ending == nil {
			c.log.Ignores = log.Ignores // what a Guard would drop speaks against no branch
		}
		v.unevaluating().run(probing, branch)
		c.log.sort()
		probes[i] = probe{branch: branch, log: c.log}
	}
	c.log = log

	for i := range probes {
		v.rank(&probes[i], probes, least)
	}
	return probes
}

func (v value) rank(p *probe, all []probe, least int) {
	p.worst = Fault{Code: unexplained, Node: v.node}
	worst := 0
	for _, f := range p.log.Faults {
		weight := v.weigh(&f, p, all)
		if weight >= least {
			p.weight += weight
		}
		if weight > worst {
			p.worst, worst = f, weight
		}
	}
	if worst >= wrongTag { // the lesser faults of a branch that was not meant say nothing
		p.weight -= p.weight % worst
	}
}

func (v value) weigh(f *Fault, p *probe, all []probe) int {
	t := v.c.call
	self, child := f.Node == v.node, t.Parent(f.Node) == v.node
	switch {
	case self && f.Code == "type" && !t.Is(v.node, f.Types):
		return wrongKind
	case self && f.Values != nil, p.lists(f.Node) && isTag(f.Node, all):
		return wrongTag
	case f.Missing, f.Code == UnknownKey:
		return wrongKey
	case child && f.Code == "type":
		return wrongType
	}
	return wrongDetail
}

func (p *probe) lists(member int32) bool {
	return slices.ContainsFunc(p.log.listings, func(l listing) bool { return l.node == member })
}

// isTag reports whether the branches can be told apart by the values that they list for a member.
func isTag(member int32, probes []probe) bool {
	var first []string
	for _, p := range probes {
		for _, l := range p.log.listings {
			switch {
			case l.node != member:
			case len(l.values) == 1, first != nil && !slices.Equal(first, l.values):
				return true
			default:
				first = l.values
			}
		}
	}
	return false
}

// descend applies s to an item or a member. Past a probe's depth, an array or an object only passes or fails.
func (v value) descend(s *Schema) {
	switch {
	case v.mode != probing || !v.is(tree.Array|tree.Object):
		v.apply(s)
	case v.probeDepth > 0:
		v.probeDepth--
		v.apply(s)
	case v.test(s) == passed:
	case v.c.forbidden == v.node:
		v.forbid()
	default:
		v.refuse(Fault{Code: unexplained, Want: "a value that fits its schema"})
	}
}

func haveSameUnexplained(probes []probe) bool {
	return !slices.ContainsFunc(probes, func(p probe) bool {
		return p.worst.Code != unexplained || p.worst.Node != probes[0].worst.Node
	})
}

// missedByAll returns the fault of a key that the value lacks whichever branch was meant.
func missedByAll(probes []probe) (Fault, bool) {
	for _, f := range probes[0].log.Faults {
		same := func(g Fault) bool { return g.Missing && g.Node == f.Node && g.Key == f.Key }
		if f.Missing && f.Node == probes[0].worst.Node &&
			!slices.ContainsFunc(probes, func(p probe) bool { return !slices.ContainsFunc(p.log.Faults, same) }) {
			return f, true
		}
	}
	return Fault{}, false
}

// mergeFaults joins the branches' worst faults into one, if all are about the type or the choice of one value.
func mergeFaults(probes []probe) (Fault, bool) {
	merged := Fault{Code: "enum", Node: probes[0].worst.Node}
	for _, p := range probes {
		f := p.worst
		if f.Node != merged.Node || f.Code != "type" && f.Values == nil {
			return merged, false
		}
		merged.Types |= f.Types
		merged.Values = append(merged.Values, f.Values...)
	}
	if merged.Values == nil {
		merged.Code = "type"
	} else {
		merged.Others = merged.Types
	}
	return merged, true
}

// alternatives says what each of the first few branches wants.
func (v value) alternatives(probes []probe) string {
	const shown = 4
	var ways []string
	for _, p := range probes[:min(len(probes), shown)] {
		way := v.c.log.Path(&p.worst)[len(v.c.call.Path(v.node)):].String()
		if v.c.call.PositionOf(&p.worst).IsSecret {
			p.worst.Values, p.worst.Want = nil, cmp.Or(p.worst.Want, "a listed value")
		}
		if p.worst.Missing {
			way = "with the key " + way
		} else {
			way = strings.TrimPrefix(way+" "+p.worst.Allowed(), " ")
		}
		ways = append(ways, way)
	}
	words := spell.Shorten(strings.Join(slices.Compact(ways), "; or "), spell.MaxList)
	if len(probes) > shown {
		words += "; or " + spell.Counted(len(probes)-shown, "other")
	}
	return words
}
