package diff

import (
	"math/big"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// The effort that goes into witnesses.
const (
	maxTries       = 8   // values of one source, and leads of one change
	maxSearches    = 300 // for values and calls, in one tool
	randomCalls    = 300
	maxPaddedBytes = 64 << 10 // a witness to a larger cap would drown the report
)

// A witnesser looks for calls that only the new definition takes.
type witnesser struct {
	before, after *schema.Tool
	sampler       *sample.Sampler
	searches      int
}

// findWitnesses marks as Wider each finding for which it finds a witness.
func findWitnesses(before, after *schema.Tool, found []*finding) {
	w := &witnesser{before: before, after: after, sampler: sample.New(after, 0)}
	suspects := filter(found, func(f *finding) bool { return f.ofCalls && f.Verdict == Unproven })
	for _, f := range suspects {
		for _, l := range f.leads[:min(len(f.leads), maxTries)] {
			if f.take(w.follow(l)) {
				break
			}
		}
	}
	if slices.ContainsFunc(suspects, (*finding).hasWitness) {
		return
	}
	first := suspects[0]
	if len(first.leads) == 0 || len(first.leads[0].route) == 0 || !first.take(w.probe(first.leads[0])) {
		// Such a witness does not say which change let it in, so the first takes the blame.
		first.take(w.anywhere())
	}
}

// take makes call the witness of f, unless it is empty.
func (f *finding) take(call string) bool {
	if call != "" {
		f.Verdict, f.Witness = Wider, call
	}
	return call != ""
}

func (w *witnesser) proves(call string) bool {
	return call != "" && len(call) <= w.before.MaxBytes && isWitness(w.before, w.after, call)
}

func isWitness(before, after *schema.Tool, call string) bool {
	return oracle.Judge(before, []byte(call)) == oracle.Invalid && oracle.Judge(after, []byte(call)) == oracle.Valid
}

func (w *witnesser) follow(l lead) string {
	if call := w.carry(l, l.values...); call != "" {
		return call
	}
	for _, goal := range l.goals {
		for _, draw := range []func(...*schema.Node) (*jsonval.Value, bool){w.sampler.Least, w.sampler.Value} {
			if !w.spend() {
				return ""
			}
			v, ok := draw(goal...)
			if !ok {
				break
			}
			if call := w.carry(l, v); call != "" {
				return call
			}
		}
	}
	return ""
}

func (w *witnesser) spend() bool {
	w.searches++
	return w.searches <= maxSearches
}

// probe tries the values at the edges of all the constraints at and below a lead, which is slow.
func (w *witnesser) probe(l lead) string {
	w.searches = 0
	return w.carry(l, filter(w.sampler.Values(l.new.nodes()...), func(v *jsonval.Value) bool { return !l.old.admits(v) })...)
}

// carry returns a witness that has one of values at the position of l, or "".
func (w *witnesser) carry(l lead, values ...*jsonval.Value) string {
	path := each(l.route, func(h hop) sample.Step { return h.slot.Step })
	for _, v := range values[:min(len(values), maxTries)] {
		call, ok := v, w.spend()
		if ok && len(path) > 0 {
			call, ok = w.sampler.Carrying(path, v, through(l.route))
		}
		if ok && w.proves(call.String()) {
			return w.withWholeNumbers(call).String()
		}
	}
	return ""
}

// withWholeNumbers returns a witness in which a nearby integer stands for each other number, where that will do.
func (w *witnesser) withWholeNumbers(call *jsonval.Value) *jsonval.Value {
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
		if tries++; tries > maxTries {
			return
		}
		written, floor := *v, new(big.Int).Div(exact.Num(), exact.Denom())
		for _, offset := range []int64{0, 1, -1, 2} {
			whole := new(big.Int).Add(floor, big.NewInt(offset))
			if *v = *jsonval.NewNumber(whole.String()); whole.IsInt64() && w.proves(call.String()) {
				return
			}
		}
		*v = written
	}
	round(call)
	return call
}

// through returns the schema of the values that take the same branches as route.
func through(route []hop) *schema.Node {
	n := schema.New()
	if len(route) == 0 {
		return n
	}
	at, rest := route[0].slot, through(route[1:])
	n.AllOf = filter(route[0].from.nodes(), func(n *schema.Node) bool { return n.Source != nil })
	if at.IsItem {
		n.PrefixItems = append(slices.Repeat([]*schema.Node{schema.New()}, at.Index), rest)
	} else {
		n.Properties = []schema.Property{{Name: at.Key, Schema: rest}}
	}
	return n
}

// anywhere tries the calls on both sides of every constraint of either definition, and then random ones.
func (w *witnesser) anywhere() string {
	for _, draw := range []func() []sample.Call{
		func() []sample.Call { return sample.Table(w.before) },
		func() []sample.Call { return sample.Table(w.after) },
		func() []sample.Call { return w.sampler.Calls(randomCalls) },
	} {
		for _, call := range draw() {
			// The sampler varies white space, which would only hinder the reader.
			if v, ok := oracle.Parse([]byte(call.Text)); ok && w.proves(v.String()) {
				return w.withWholeNumbers(v).String()
			}
		}
	}
	return ""
}

// oversizedWitness returns a valid call, padded to just past the old size cap, or "".
func oversizedWitness(before, after *schema.Tool) string {
	if before.MaxBytes >= maxPaddedBytes {
		return ""
	}
	for _, c := range sample.Table(after) {
		if call := c.Text + strings.Repeat(" ", max(0, before.MaxBytes+1-len(c.Text))); len(call) < 2*maxPaddedBytes && isWitness(before, after, call) {
			return call
		}
	}
	return ""
}
