package diff

import (
	"math/big"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// The effort that goes into witnesses.
const (
	maxTries    = 8   // of values from one source, and of sources for one change
	maxSearches = 300 // for values and calls, in one tool
	// A call holds all that is required, so without these limits the work would grow with the square of a tool's width.
	maxTriedBytes    = 256 << 10 // of the calls that one stage of the search tries
	maxProbedSchemas = 150       // in a value whose every constraint is probed, or that is drawn at random
	randomCalls      = 300
	maxPaddedBytes   = 64 << 10 // a witness to a larger cap would be too long to print
)

// A witnessFinder looks for calls that only the new definition takes.
type witnessFinder struct {
	before, after *schema.Tool
	sampler       *sample.Sampler
	searches      int
	triedBytes    int
}

// findWitnesses marks as Wider each finding for which it finds a witness.
func findWitnesses(before, after *schema.Tool, found []*finding) {
	w := &witnessFinder{before: before, after: after, sampler: sample.New(after, 0)}
	unproven := lists.Filter(found, func(f *finding) bool { return f.ofCalls && f.Verdict == Unproven })
	for _, f := range unproven {
		for _, c := range f.candidates[:min(len(f.candidates), maxTries)] {
			if f.setWitness(w.follow(c)) {
				break
			}
		}
	}
	if slices.ContainsFunc(unproven, (*finding).hasWitness) {
		return
	}
	first := unproven[0]
	if len(first.candidates) == 0 || len(first.candidates[0].route) == 0 || !first.setWitness(w.probe(first.candidates[0])) {
		// Such a witness does not say which change let it in, so it is given to the first.
		first.setWitness(w.searchWholeTool())
	}
}

// setWitness makes call the witness of f, unless it is empty.
func (f *finding) setWitness(call string) bool {
	if call != "" {
		f.Verdict, f.Witness = Wider, call
	}
	return call != ""
}

func (w *witnessFinder) proves(call string) bool {
	if call == "" || len(call) > w.before.MaxBytes {
		return false
	}
	w.triedBytes += min(len(call), maxTriedBytes/maxTries) // a few long calls must leave room for the others
	return isWitness(w.before, w.after, call)
}

func isWitness(before, after *schema.Tool, call string) bool {
	return oracle.Judge(before, []byte(call)) == oracle.Invalid && oracle.Judge(after, []byte(call)) == oracle.Valid
}

func (w *witnessFinder) follow(c candidates) string {
	if call := w.callWith(c, c.values...); call != "" {
		return call
	}
	for _, goal := range c.goals {
		for _, draw := range []func(...*schema.Node) (*jsonval.Value, bool){w.sampler.Least, w.sampler.Value} {
			if !w.withinBudget() {
				return ""
			}
			v, ok := draw(goal...)
			if !ok {
				break
			}
			if call := w.callWith(c, v); call != "" {
				return call
			}
		}
	}
	return ""
}

func (w *witnessFinder) withinBudget() bool {
	w.searches++
	return w.searches <= maxSearches && w.triedBytes <= maxTriedBytes
}

func isSmall(nodes ...*schema.Node) bool {
	all := schema.Having(func(n *schema.Node) { n.AllOf = nodes })
	return len(slices.Collect(schema.Walk(all))) <= maxProbedSchemas
}

// probe tries the values at the edges of all the constraints at and below a position, which is slow.
func (w *witnessFinder) probe(c candidates) string {
	if !isSmall(c.new.nodes()...) {
		return ""
	}
	w.searches, w.triedBytes = 0, 0
	return w.callWith(c, lists.Filter(w.sampler.Values(c.new.nodes()...), func(v *jsonval.Value) bool { return !c.old.admits(v) })...)
}

// callWith returns a witness that has one of values at the position of c, or "".
func (w *witnessFinder) callWith(c candidates, values ...*jsonval.Value) string {
	path := lists.Map(c.route, func(step routeStep) sample.Step { return step.child.Step })
	for _, v := range values[:min(len(values), maxTries)] {
		call, ok := v, w.withinBudget()
		if ok && len(path) > 0 {
			call, ok = w.sampler.Carrying(path, v, through(c.route))
		}
		if ok && w.proves(call.String()) {
			return w.withWholeNumbers(call).String()
		}
	}
	return ""
}

// withWholeNumbers returns a witness in which a nearby integer stands for each other number, where that will do.
func (w *witnessFinder) withWholeNumbers(call *jsonval.Value) *jsonval.Value {
	call, _ = oracle.Parse([]byte(call.String())) // a copy, since values are shared with the schemas
	tries := 0
	var round func(v *jsonval.Value)
	round = func(v *jsonval.Value) {
		for _, item := range v.Items {
			round(item)
		}
		for _, m := range v.Members {
			round(m.Value)
		}
		exact, ok := v.Rat()
		if !ok || !strings.ContainsAny(v.Text, ".eE") {
			return
		}
		tries++
		if tries > maxTries {
			return
		}
		written, floor := *v, new(big.Int).Div(exact.Num(), exact.Denom())
		for _, offset := range []int64{0, 1, -1, 2} {
			whole := new(big.Int).Add(floor, big.NewInt(offset))
			*v = *jsonval.NewNumber(whole.String())
			if whole.IsInt64() && w.proves(call.String()) {
				return
			}
		}
		*v = written
	}
	round(call)
	return call
}

// through returns the schema of the values that take the same branches as route.
func through(route []routeStep) *schema.Node {
	n := schema.New()
	if len(route) == 0 {
		return n
	}
	at, rest := route[0].child, through(route[1:])
	n.AllOf = lists.Filter(route[0].from.nodes(), func(n *schema.Node) bool { return n.Source != nil })
	if at.IsItem {
		n.PrefixItems = append(slices.Repeat([]*schema.Node{schema.New()}, at.Index), rest)
	} else {
		n.Properties = []schema.Property{{Name: at.Key, Schema: rest}}
	}
	return n
}

// searchWholeTool tries the calls on both sides of every constraint of either definition, and then random ones.
func (w *witnessFinder) searchWholeTool() string {
	// A row's verdict is that of its own tool, which rules out most rows without a second one.
	for _, side := range []struct {
		tool   *schema.Tool
		wanted oracle.Verdict
	}{{w.before, oracle.Invalid}, {w.after, oracle.Valid}} {
		w.triedBytes = 0
		for _, row := range sample.Rows(side.tool) {
			if row.Verdict != side.wanted || w.triedBytes > maxTriedBytes {
				continue
			}
			if call := w.compacted(row.Text()); call != "" {
				return call
			}
		}
	}
	if !isSmall(w.after.Input) {
		return ""
	}
	for _, random := range w.sampler.Calls(randomCalls) {
		if call := w.compacted(random.Text); call != "" {
			return call
		}
	}
	return ""
}

// compacted returns a call without the white space that the sampler varies, if that is a witness, or else "".
func (w *witnessFinder) compacted(call string) string {
	if v, ok := oracle.Parse([]byte(call)); ok && w.proves(v.String()) {
		return w.withWholeNumbers(v).String()
	}
	return ""
}

// oversizedWitness returns a valid call, padded to just past the old size cap, or "".
func oversizedWitness(before, after *schema.Tool) string {
	if before.MaxBytes >= maxPaddedBytes {
		return ""
	}
	least, ok := sample.New(after, 0).Plainest()
	if !ok {
		return ""
	}
	call := least.String()
	call += strings.Repeat(" ", max(0, before.MaxBytes+1-len(call)))
	if len(call) >= 2*maxPaddedBytes || !isWitness(before, after, call) {
		return ""
	}
	return call
}
