package airgenrt

import (
	"slices"
	"strings"
)

// probeFuel bounds the references that one probe follows, and so the cost of explaining a nested union.
const probeFuel = 32

// How far from a branch a fault puts a value.
const (
	wrongValue = 1
	wrongKey   = 10
	wrongTag   = 1 << 16
	wrongKind  = 1 << 24
)

// A probe is what one branch of a union has against a value.
type probe struct {
	branch   Check
	worst    fault
	distance int
}

// blame reports a value that fits no branch, with the faults of the branch that was meant if there is one.
func (v Value) blame(code string, branches []Check) {
	nearest := v.nearest(branches)
	if len(nearest) == 1 {
		nearest[0].branch(v)
		return
	}
	for _, p := range nearest {
		v.survey(p.branch)
	}
	if f, ok := mergeFaults(nearest); ok {
		v.at(f.node).refuse(f)
		return
	}
	var ways []string
	for _, p := range nearest[:min(len(nearest), 4)] {
		way := v.c.log.path(&p.worst)[len(v.c.tree.path(v.node)):].String()
		if p.worst.missing {
			way = "with the key " + way
		} else {
			way = strings.TrimPrefix(way+" "+p.worst.allowed(), " ")
		}
		ways = append(ways, way)
	}
	v.refuse(fault{code: code, want: "one of its alternatives (" + shorten(strings.Join(slices.Compact(ways), "; or "), 240) + ")"})
}

// nearest returns the branches that v comes closest to.
func (v Value) nearest(branches []Check) []probe {
	var nearest []probe
	for _, branch := range branches {
		switch p := v.probe(branch); {
		case len(nearest) == 0 || p.distance < nearest[0].distance:
			nearest = append(nearest[:0], p)
		case p.distance == nearest[0].distance:
			nearest = append(nearest, p)
		}
	}
	return nearest
}

func (v Value) probe(branch Check) probe {
	c, log := v.c, v.c.log
	if v.mode != probing {
		c.fuel = probeFuel
	}
	c.log = newFaultLog(c.tree, false)
	v.Unevaluating().run(probing, branch)
	faults := c.log.faults
	c.log = log

	p := probe{branch: branch, worst: fault{node: v.node}}
	worst := 0
	for _, f := range faults {
		weight := v.weigh(&f)
		if p.distance += weight; weight > worst {
			p.worst, worst = f, weight
		}
	}
	if worst >= wrongTag { // the other faults of a branch that was not meant say nothing
		p.distance = worst
	}
	return p
}

func (v Value) weigh(f *fault) int {
	t := v.c.tree
	self, child := f.node == v.node, t.nodes[f.node].parent == v.node
	switch {
	case self && f.code == "type" && !t.is(v.node, f.types):
		return wrongKind
	case self && f.values != nil, child && len(f.values) == 1:
		return wrongTag
	case self && f.missing, child && f.code == unknownKey:
		return wrongKey
	}
	return wrongValue
}

// probeRef is Ref while probing, where memos would hide the faults.
func (v Value) probeRef(name string, check Check) {
	if v.c.fuel--; v.c.fuel >= 0 {
		check(v)
	} else if v.test(func(v Value) { v.Ref(name, check) }) == failed {
		v.refuse(fault{code: "$ref", want: "a value that fits its schema"})
	}
}

// mergeFaults joins the branches' complaints into one, if all are about the type or all about the choice of one value.
func mergeFaults(probes []probe) (fault, bool) {
	merged := fault{code: "type", node: probes[0].worst.node}
	if probes[0].worst.values != nil {
		merged.code = "enum"
	}
	for _, p := range probes {
		f := p.worst
		if f.node != merged.node || merged.code == "type" && f.code != "type" || merged.code == "enum" && f.values == nil {
			return merged, false
		}
		merged.types |= f.types
		merged.values = append(merged.values, f.values...)
	}
	return merged, true
}
