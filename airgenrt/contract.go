package airgenrt

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/spell"
)

// A Contract is what is known of a tool besides its decoder.
type Contract struct {
	Name, Title, Description string

	// JSON texts for the model, or "".
	InputSchema, OutputSchema, Annotations, Meta, Icons string

	MaxBytes int
	Spec     bool   // plain JSON Schema verdicts instead of the tool rules
	Approval bool   // calls need approval,
	Unless   string // unless they carry all members of this JSON object

	isPart bool
	parsed sync.Once
	shown  *tree
}

// Part returns the contract of a value that is not a whole call: a nested one, or a result.
func (c *Contract) Part() *Contract {
	return &Contract{Name: c.Name, MaxBytes: Unbounded, Spec: c.Spec, isPart: true}
}

func (c *Contract) shownSchema() *tree {
	c.parsed.Do(func() { c.shown, _ = parseToDepth(c.InputSchema, Unbounded) })
	return c.shown
}

// arguments returns text, or what a blank one stands for.
func (c *Contract) arguments(text string) string {
	if !c.Spec && !c.isPart && skipSpace(text, 0) == len(text) {
		return "{}"
	}
	return text
}

func accepts[T ~string | ~[]byte](c *Contract, raw T, read func(*Decoder)) bool {
	text, borrowed := mem.View(raw)
	if len(text) > c.MaxBytes {
		return false
	}
	text = c.arguments(text)
	d := Decoder{src: text, pos: skipSpace(text, 0), borrowed: borrowed, spec: c.Spec}
	read(&d)
	return d.Close()
}

// Reread settles a call that was not accepted after Open. Nearly always, it zeroes v and explains why.
func Reread[T ~string | ~[]byte, V any](c *Contract, raw T, v *V, decode func(*V, *Decoder)) error {
	scratch := new(V) // giving v to decode would move it to the heap for valid calls too
	read := func(d *Decoder) {
		*scratch = *new(V)
		decode(scratch, d)
	}
	text, _ := mem.View(raw)
	if mem.ByteAt(text, 0) <= ' ' && accepts(c, raw, read) {
		*v = *scratch
		return nil
	}
	*v = *new(V)
	return c.explain(text, read)
}

// Unmarshal decodes raw into v, which is zero after a refusal.
func Unmarshal[V any](c *Contract, raw []byte, v *V, decode func(*V, *Decoder)) error {
	var d Decoder
	Open(&d, c, raw)
	*v = *new(V)
	if decode(v, &d); d.Close() {
		return nil
	}
	return Reread(c, raw, v, decode)
}

// Validate gives the decoder's verdict on a value that was built in Go.
func Validate[V any](c *Contract, encode func(*Encoder), decode func(*V, *Decoder)) error {
	var e Encoder
	if encode(&e); e.problem != nil {
		return &Error{Tool: c.Name, Issues: []Issue{e.problem.issue()}}
	}
	if len(e.buf) > c.MaxBytes { // 1e20 may have come within the cap, and grown since
		e = Encoder{terse: true}
		encode(&e)
	}
	return Unmarshal(c, e.buf, new(V), decode)
}

// NeedsApproval reports whether the call that encode writes lacks a value that would exempt it.
func (c *Contract) NeedsApproval(encode func(*Encoder)) bool {
	var e Encoder
	encode(&e)
	t, broken := parse(mem.AsString(e.buf))
	return e.problem != nil || broken != nil || !c.exempts(t)
}

func (c *Contract) exempts(call *tree) bool {
	unless, broken := parse(c.Unless)
	if broken != nil {
		return false
	}
	for want := range unless.children(0) {
		if got := call.member(0, unless.key(want)); got < 0 || !equal(unless, want, call, got) {
			return false
		}
	}
	return true
}

// inspect reads text a second time, logging its faults. For broken JSON it returns the one issue instead.
func (c *Contract) inspect(text string, read func(*Decoder), stripping bool) (*faultLog, Issue) {
	if len(text) > c.MaxBytes {
		return nil, rootIssue("maxBytes", strconv.Itoa(len(text))+" bytes is over the limit of "+strconv.Itoa(c.MaxBytes)+
			"; send less, or split the work into several calls")
	}
	text = c.arguments(text)
	t, broken := parse(text)
	if broken != nil {
		return nil, broken.issue(text)
	}
	log := newFaultLog(t, stripping)
	for _, n := range t.duplicates {
		log.add(fault{code: "duplicateKey", node: n})
	}
	d := &Decoder{src: text, pos: int(t.nodes[0].start), spec: c.Spec, tree: t, log: log}
	read(d)
	d.Close()
	log.sort()
	return log, Issue{}
}

// explain words the refusal of text.
func (c *Contract) explain(text string, read func(*Decoder)) *Error {
	if len(text) <= c.MaxBytes {
		text = strings.Clone(text) // the error must not alias the caller's bytes
	}
	log, broken := c.inspect(text, read, false)
	if log == nil {
		return &Error{Tool: c.Name, Issues: []Issue{broken}}
	}
	e := &Error{Tool: c.Name, Issues: make([]Issue, min(len(log.faults), maxIssues))}
	for i := range e.Issues {
		f := &log.faults[i]
		p := log.path(f)
		if !f.missing {
			c.outlineAt(p).sharpen(log.tree, f)
		}
		e.Issues[i] = Issue{Path: p.pointer(), Code: f.code, Hint: c.hint(log.tree, f, p)}
		if f.code == unknownKey {
			e.blocked = append(e.blocked, p.String())
		}
	}
	c.suggest(e.Issues, log, read)
	return e
}

// UnknownTool is the refusal of a call to a tool that is not among those offered.
func UnknownTool(name string, offered []string) *Error {
	hint := "there is no tool " + excerpt(name) + "."
	if meant, ok := spell.Meant(name, offered); ok {
		hint = "there is no tool " + excerpt(name) + "; did you mean " + jsonstr.Quote(meant) + "?"
	}
	if len(offered) > 0 {
		hint += " Available: " + list(slices.Sorted(slices.Values(offered)), spellKey)
	}
	return &Error{Tool: strings.Clone(name), Issues: []Issue{{Code: "unknownTool", Hint: hint}}}
}

// NotApproved is the refusal of a valid call that nobody approved. The model is not shown cause.
func NotApproved(tool string, cause error) *Error {
	hint := "this call needs a person's approval, which it did not get; do not send it again, but tell the user"
	return &Error{Tool: tool, Issues: []Issue{{Code: "approval", Hint: hint}}, cause: cause}
}
