package airgenrt

import (
	"slices"
	"strings"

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
	branch Check
	log    *faultLog
	worst  fault
	weight int
}

// A listing holds the values that an enum or a const of a probed branch allows for one member.
type listing struct {
	node   int32
	values []string
}

// refuseUnion reports a value that fits no branch, with the faults of the branch that was meant if there is one.
func (v Value) refuseUnion(code string, branches []Check) {
	if v.c.log.take != nil && v.applyRespellable(branches) {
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
		v.at(f.node).refuse(f)
	} else if f, ok := mergeFaults(nearest); ok {
		v.at(f.node).noteListed(f.values)
		v.at(f.node).refuse(f)
		v.reportTagInOtherCase(nearest, f.node)
	} else {
		v.refuse(fault{code: code, want: "one of its alternatives (" + v.alternatives(nearest) + ")"})
	}
}

// reportBranch makes the faults of p's branch those of v. Within a probe they are copied, since running the branch again
// would double the work for each union in a union.
func (v Value) reportBranch(p probe) {
	if v.mode != probing {
		p.branch(v)
		return
	}
	for _, f := range p.log.faults {
		v.c.log.add(f)
	}
	v.c.log.listings = append(v.c.log.listings, p.log.listings...)
}

// reportTagInOtherCase goes on with the branch whose tag came in the wrong case, so that one retry can fix all faults.
func (v Value) reportTagInOtherCase(probes []probe, tag int32) {
	t := v.c.tree
	if t.nodes[tag].parent != v.node || !t.is(tag, String) {
		return
	}
	for _, p := range probes {
		if _, meant := spell.InOtherCase(t.text(tag), p.worst.strings()); meant {
			v.reportBranch(p)
			return
		}
	}
}

// likeliestBranches returns the branches that v comes closest to. Kind, tags and keys decide first, and only a tie takes a
// closer look. Neither goes deep, or a fault under many unions would cost the size of the text for each.
func (v Value) likeliestBranches(branches []Check) []probe {
	if v.mode == probing {
		return v.lightestProbes(branches, wrongDetail)
	}
	v.probeDepth = 0
	probes := v.lightestProbes(branches, wrongKey)
	if len(probes) == 1 {
		return probes
	}
	tied := make([]Check, len(probes))
	for i, p := range probes {
		tied[i] = p.branch
	}
	v.probeDepth = 1
	return v.lightestProbes(tied, wrongDetail)
}

// lightestProbes returns the probes of the branches whose faults weigh least.
func (v Value) lightestProbes(branches []Check, least int) []probe {
	probes := v.probes(branches, least)
	best := probes[0].weight
	for i := range probes {
		best = min(best, probes[i].weight)
	}
	return except(probes, func(p probe) bool { return p.weight > best })
}

// probes tries each branch, and adds up its faults of at least the given weight.
func (v Value) probes(branches []Check, least int) []probe {
	c, log := v.c, v.c.log
	probes, logs := make([]probe, len(branches)), make([]faultLog, len(branches))
	for i, branch := range branches {
		logs[i] = *newFaultLog(c.tree)
		c.log = &logs[i]
		if c.tree.ending == nil {
			c.log.ignores = log.ignores // what a Guard would drop speaks against no branch
		}
		v.Unevaluating().run(probing, branch)
		c.log.sort()
		probes[i] = probe{branch: branch, log: c.log}
	}
	c.log = log

	for i := range probes {
		v.rank(&probes[i], probes, least)
	}
	return probes
}

func (v Value) rank(p *probe, all []probe, least int) {
	p.worst = fault{code: unexplained, node: v.node}
	worst := 0
	for _, f := range p.log.faults {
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

func (v Value) weigh(f *fault, p *probe, all []probe) int {
	t := v.c.tree
	self, child := f.node == v.node, t.nodes[f.node].parent == v.node
	switch {
	case self && f.code == "type" && !t.is(v.node, f.types):
		return wrongKind
	case self && f.values != nil, p.lists(f.node) && isTag(f.node, all):
		return wrongTag
	case f.missing, f.code == unknownKey:
		return wrongKey
	case child && f.code == "type":
		return wrongType
	}
	return wrongDetail
}

// noteListed records, in a probe, the values that a keyword lists for the member v.
func (v Value) noteListed(values []string) {
	t, log := v.c.tree, v.c.log
	if v.mode == probing && values != nil && t.is(t.nodes[v.node].parent, Object) && len(log.listings) < keptFaults {
		log.listings = append(log.listings, listing{v.node, values})
	}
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

// descend applies check to an item or a member. Past a probe's depth, an array or an object only passes or fails.
func (v Value) descend(check Check) {
	switch {
	case v.mode != probing || !v.is(Array|Object):
		check(v)
	case v.probeDepth > 0:
		v.probeDepth--
		check(v)
	case v.test(check) == passed:
	case v.c.forbidden == v.node:
		Never(v)
	default:
		v.refuse(fault{code: unexplained, want: "a value that fits its schema"})
	}
}

func haveSameUnexplained(probes []probe) bool {
	return !slices.ContainsFunc(probes, func(p probe) bool {
		return p.worst.code != unexplained || p.worst.node != probes[0].worst.node
	})
}

// missedByAll returns the fault of a key that the value lacks whichever branch was meant.
func missedByAll(probes []probe) (fault, bool) {
	for _, f := range probes[0].log.faults {
		same := func(g fault) bool { return g.missing && g.node == f.node && g.key == f.key }
		if f.missing && f.node == probes[0].worst.node &&
			!slices.ContainsFunc(probes, func(p probe) bool { return !slices.ContainsFunc(p.log.faults, same) }) {
			return f, true
		}
	}
	return fault{}, false
}

// mergeFaults joins the branches' worst faults into one, if all are about the type or the choice of one value.
func mergeFaults(probes []probe) (fault, bool) {
	merged := fault{code: "enum", node: probes[0].worst.node}
	for _, p := range probes {
		f := p.worst
		if f.node != merged.node || f.code != "type" && f.values == nil {
			return merged, false
		}
		merged.types |= f.types
		merged.values = append(merged.values, f.values...)
	}
	if merged.values == nil {
		merged.code = "type"
	} else {
		merged.others = merged.types
	}
	return merged, true
}

// alternatives says what each of the first few branches wants.
func (v Value) alternatives(probes []probe) string {
	const shown = 4
	var ways []string
	for _, p := range probes[:min(len(probes), shown)] {
		way := v.c.log.path(&p.worst)[len(v.c.tree.path(v.node)):].String()
		if p.worst.missing {
			way = "with the key " + way
		} else {
			way = strings.TrimPrefix(way+" "+p.worst.allowed(), " ")
		}
		ways = append(ways, way)
	}
	words := shorten(strings.Join(slices.Compact(ways), "; or "), maxList)
	if len(probes) > shown {
		words += "; or " + counted(len(probes)-shown, "other")
	}
	return words
}
