package airgenrt

import (
	"cmp"
	"sync"
	"sync/atomic"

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

	isPart       bool
	part         atomic.Pointer[Contract]
	outlineRead  sync.Once
	rootPosition position
}

// Part returns the contract of a value that is not a whole call: a nested one, or a result.
func (c *Contract) Part() *Contract {
	if c.part.Load() == nil {
		c.part.Store(&Contract{Name: c.Name, MaxBytes: Unbounded, Spec: c.Spec, HasSecrets: c.HasSecrets, isPart: true})
	}
	return c.part.Load()
}

// root returns the position of a whole call. A part has no outline to tell which values are secret, so all may be.
func (c *Contract) root() position {
	if c.isPart {
		return position{place: nowhere, secret: c.HasSecrets}
	}
	c.outlineRead.Do(func() { c.rootPosition = readOutline(cmp.Or(c.Outline, c.InputSchema), c.KeyPatterns) })
	return c.rootPosition
}

// arguments returns text, or what a blank one stands for.
//
//go:noinline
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

// Unmarshal decodes raw into a value, which is zero after a refusal. Like Validate it takes functions rather than a
// type parameter, which would have it compiled once for each type.
func Unmarshal(c *Contract, raw []byte, zero func(), decode func(*Decoder)) error {
	var d Decoder
	Open(&d, c, raw)
	zero()
	decode(&d)
	if d.Close() {
		return nil
	}
	r := reading{Contract: c, decode: func(d *Decoder) {
		zero()
		decode(d)
	}}
	if _, refusal := r.settle(TextOf(raw)); refusal != nil {
		zero()
		return refusal
	}
	return nil
}

// NeedsApproval reports whether the call that encode writes lacks a value that would exempt it.
func (c *Contract) NeedsApproval(encode func(*Encoder)) bool {
	e := BorrowEncoder()
	defer e.release()
	encode(e)
	t, broken := parse(mem.AsString(e.written()))
	return e.problem != nil || broken != nil || !c.exempts(t)
}

func (c *Contract) exempts(call *tree) bool {
	unless, broken := parse(c.Unless)
	if broken != nil {
		return false
	}
	for want := unless.firstChild(0); want >= 0; want = unless.nextSibling(want) {
		if got := call.member(0, unless.key(want)); got < 0 || !equal(unless, want, call, got) {
			return false
		}
	}
	return true
}
