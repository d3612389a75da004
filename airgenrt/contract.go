package airgenrt

import (
	"cmp"
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A Contract is what is known of a tool besides its decoder.
type Contract struct {
	Name, Title, Description string

	// JSON texts for the model, or "".
	InputSchema, OutputSchema, Annotations, Meta, Icons string

	// Outline is InputSchema with its branches merged and its secrets marked, or "" when it has neither.
	Outline     string
	KeyPatterns []*Pattern // those of the outline's patternProperties
	HasSecrets  bool       // in a call or in a result

	MaxBytes int
	Spec     bool   // plain JSON Schema verdicts instead of the tool rules
	Approval bool   // calls need approval,
	Unless   string // unless they carry all members of this JSON object
	Digest   string // of what decides a call's effect, for tickets

	isPart      bool
	outlineRead sync.Once
	rootPlace   *place
}

// Part returns the contract of a value that is not a whole call: a nested one, or a result.
func (c *Contract) Part() *Contract {
	return &Contract{Name: c.Name, MaxBytes: Unbounded, Spec: c.Spec, HasSecrets: c.HasSecrets, isPart: true}
}

// root returns the position of a whole call. A part has no outline to tell which values are secret, so all may be.
func (c *Contract) root() position {
	if c.isPart {
		return position{nowhere, c.HasSecrets}
	}
	c.outlineRead.Do(func() { c.rootPlace = readOutline(cmp.Or(c.Outline, c.InputSchema), c.KeyPatterns) })
	return position{c.rootPlace, c.rootPlace.isSecret}
}

// arguments returns text, or what a blank one stands for.
func (c *Contract) arguments(text string) string {
	if !c.Spec && !c.isPart && skipSpace(text, 0) == len(text) {
		return "{}"
	}
	return text
}

// Reread settles a call that was not accepted after Open. Nearly always, it zeroes v and explains why.
func Reread[T ~string | ~[]byte, V any](c *Contract, raw T, v *V, decode func(*V, *Decoder)) error {
	scratch := new(V) // giving v to decode would move it to the heap for valid calls too
	r := reading{Contract: c, decode: func(d *Decoder) {
		*scratch = *new(V)
		decode(scratch, d)
	}}
	if _, refusal := r.settle(TextOf(raw)); refusal != nil {
		*v = *new(V)
		return refusal
	}
	*v = *scratch
	return nil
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
	text, refusal := c.encode(encode)
	if refusal != nil {
		return refusal
	}
	return Unmarshal(c, text, new(V), decode)
}

// encode returns the text that a value would have come as.
func (c *Contract) encode(encode func(*Encoder)) ([]byte, *Error) {
	var e Encoder
	if encode(&e); e.problem != nil {
		return nil, &Error{Tool: c.Name, Issues: []Issue{e.problem.issue()}}
	}
	if len(e.buf) > c.MaxBytes { // 1e20 may have come within the cap, and grown since
		e = Encoder{terse: true}
		encode(&e)
	}
	return e.buf, nil
}

// Result returns the JSON of what a handler returned, if that is an R which meets the output schema.
func Result[R any](c *Contract, result any, encode func(R, *Encoder), decode func(*R, *Decoder)) ([]byte, error) {
	typed, ok := result.(R)
	if pointer, isPointer := result.(*R); isPointer && pointer != nil {
		typed, ok = *pointer, true
	}
	if !ok {
		return nil, &ResultError{Tool: c.Name, Issues: []Issue{{Code: "type", Hint: "result: expected the tool's own result type"}}}
	}
	part := c.Part()
	text, refusal := part.encode(func(e *Encoder) { encode(typed, e) })
	if refusal != nil {
		return nil, AsResultError(refusal)
	}
	if err := Unmarshal(part, text, new(R), decode); err != nil {
		return nil, AsResultError(err)
	}
	return text, nil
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
