package airgenrt

import (
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Text is a call as it came.
type Text struct {
	text     string
	borrowed bool // it views the caller's bytes
}

// TextOf returns raw without copying it.
func TextOf[T ~string | ~[]byte](raw T) Text {
	text, borrowed := mem.View(raw)
	return Text{text, borrowed}
}

// A reading is the slow path of one call: one that the first pass refused, or for which a Guard has more to do.
// Each of its passes runs decode.
type reading struct {
	*Contract
	Leniency
	restriction *Restriction // or nil
	steps       *guardSteps  // nil without a Guard
	decode      func(*Decoder)
	ending      *ending // if the text is a prefix, what closes it

	leftOutDefaults     bool     // a condition has forbidden some
	accepted            Text     // the text that passed
	stripped, respelled []string // JSON Pointers, for the Guard's hooks
	reportRoom          int      // how many more bytes those may take
}

// settle decodes raw, repaired if the options allow and it needs that. It returns the text that passed, or the refusal.
func (r *reading) settle(raw Text) (Text, *Error) {
	if len(raw.text) > r.MaxBytes {
		return raw, r.refusal(tooLarge(len(raw.text), r.MaxBytes))
	}
	raw.text = r.arguments(raw.text)
	if r.accepts(raw) {
		return raw, nil
	}
	text := strings.Clone(raw.text) // neither an error nor a path may alias the caller's bytes
	if r.repairs() {
		var passes bool
		if text, passes = r.steps.repair(r, text); passes {
			return Text{text: text}, nil
		}
	}
	return raw, r.explain(text)
}

func tooLarge(size, limit int) Issue {
	return rootIssue("maxBytes", strconv.Itoa(size)+" bytes is over the limit of "+strconv.Itoa(limit)+
		"; send less, or split the work into several calls")
}

//go:noinline
func (c *Contract) refusal(issues ...Issue) *Error { return &Error{Tool: c.Name, Issues: issues} }

// accepts reports whether raw passes both the restriction and a first pass.
func (r *reading) accepts(raw Text) bool {
	if (r.restriction != nil || r.Spec && r.ignoresKeys()) && r.steps.stopsFirstPass(r, raw.text) {
		return false
	}
	forbidden := map[filledDefault]bool{}
	for range 2 { // the second time, without the defaults that the first found forbidden
		d := r.decoder(raw.text)
		d.Borrowed, d.forbidden, d.forbiddenKnown = raw.borrowed, forbidden, len(forbidden) > 0
		r.decode(d)
		if !d.Close() {
			return false
		}
		if d.forbiddenKnown || len(forbidden) == 0 {
			break
		}
	}
	r.leftOutDefaults = len(forbidden) > 0
	return true
}

//go:noinline
func (r *reading) decoder(text string) *Decoder {
	d := &Decoder{Cursor: jsonstr.Cursor{Src: text, Pos: skipSpace(text, 0)}, contract: r.Contract, spec: r.Spec}
	d.allow(r.Leniency)
	return d
}

// parse returns the tree of a call, which knows its outline.
func (r *reading) parse(text string) (*tree, *syntaxError) {
	t, broken := parse(text)
	if broken == nil {
		t.root, t.ending = r.root(), r.ending
	}
	return t, broken
}

// inspect is the second pass: it gives log each fault of a parsed call.
func (r *reading) inspect(log *faultLog) *faultLog {
	t := log.tree
	if t.ending != nil && log.ignores == nil {
		log.ignores = r.steps.mayVanish(r, t)
	}
	for _, n := range t.duplicates {
		log.add(fault{code: "duplicateKey", node: n})
	}
	if r.restriction != nil {
		r.steps.inspect(r.restriction, t, log.add)
	}
	d := r.decoder(t.src)
	d.tree, d.log, d.Faults = t, log, textFaults{d}
	r.decode(d)
	d.Close()
	log.sort()
	return log
}

// explain returns the refusal of a text that did not pass.
func (r *reading) explain(text string) *Error {
	t, broken := r.parse(text)
	if broken != nil {
		return r.refusal(broken.issue(text, r.HasSecrets))
	}
	log := newFaultLog(t)
	if r.repairs() && r.reportRoom >= 0 && len(t.duplicates) == 0 {
		log.ignores = r.steps.wouldDrop(r, t)
	}
	r.inspect(log)
	if len(log.faults) == 0 {
		log = r.inspect(newFaultLog(t))
	}
	return r.refusalOf(log)
}

// refusalOf makes a refusal of the first faults in log.
func (r *reading) refusalOf(log *faultLog) *Error {
	t := log.tree
	if r.restriction != nil {
		r.steps.conceal(r.restriction, log)
	}
	e := r.refusal(make([]Issue, min(len(log.faults), maxIssues))...)
	for i := range e.Issues {
		f := &log.faults[i]
		r.completeFault(t, f)
		p := log.path(f)
		e.Issues[i] = Issue{Path: p.pointer(), Code: f.code, Hint: r.hint(t, f, p)}
		if f.code == unknownKey {
			e.blocked = append(e.blocked, p.String())
		}
	}
	r.suggest(e.Issues, log)
	return e
}

// completeFault adds to a fault what the outline allows, and takes from it what the restriction does not.
func (r *reading) completeFault(t *tree, f *fault) {
	if !f.missing {
		t.position(f.node).addBranches(t, f)
	}
	if r.restriction != nil {
		r.steps.narrow(r.restriction, t, f)
	}
}
