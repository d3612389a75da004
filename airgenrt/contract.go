package airgenrt

import (
	"github.com/airgen/airgen/airgenrt/internal/explain"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// A Contract is what is known of a tool besides its decoder.
type Contract struct {
	Name, Title, Description string

	// JSON texts for the model, or "".
	InputSchema, OutputSchema, Annotations, Meta, Icons string

	MaxBytes int
	Role     explain.Role // Answer if it is no tool, and Args is what the model answers
	Approval bool         // calls need approval,
	Unless   string       // unless they carry all members of this JSON object
	Digest   string       // of what decides a call's effect, for tickets

	Args  string // the name in Table of the arguments' type
	Table Table
}

// Answer is the role of a definition that describes the model's answer.
const Answer = explain.Answer

// A Subject is one of a tool's Go types, in the role that it has there.
type Subject struct {
	contract *Contract
	name     string
	role     explain.Role
}

// Call returns the type of the arguments, or of the answer.
func (c *Contract) Call() Subject { return Subject{c, c.Args, c.Role} }

// Part returns a type within the arguments.
func (c *Contract) Part(name string) Subject { return Subject{c, name, explain.Part} }

// Result returns the type of the result, or one within it.
func (c *Contract) Result(name string) Subject { return Subject{c, name, explain.Result} }

// Reading returns the slow path of a text of s, with no option set.
func (s Subject) Reading() *explain.Reading {
	c := s.contract
	r := &explain.Reading{Tool: c.Name, Role: s.role, Root: c.Table.Schema(s.name), MaxBytes: s.maxBytes()}
	if s.role == explain.Arguments {
		r.Approval, r.Unless = c.Approval, c.Unless
	}
	return r
}

func (s Subject) maxBytes() int {
	if s.role < explain.Part {
		return s.contract.MaxBytes
	}
	return Unbounded
}

// start makes d, which is open, ready to read a text of s.
func (s Subject) start(d *Decoder) *Decoder {
	if s.role == explain.Arguments {
		return d.For(s.contract)
	}
	d.Pos = tree.SkipSpace(d.Src, 0)
	d.Assert(len(d.Src) <= s.maxBytes() || d.uncapped)
	return d
}

// errorOf gives a refusal the type that its reader expects.
func (s Subject) errorOf(refusal *Error) error {
	if s.role == explain.Result {
		return &ResultError{Tool: refusal.Tool, Issues: refusal.Issues}
	}
	return refusal
}

// Explain returns the refusal of a call that d has failed to read.
//
//go:noinline
func (c *Contract) Explain(d *Decoder) error { return c.Call().Reading().Explain(d.Src) }

// Unmarshal decodes raw into a value, which is zero after a refusal. Like Validate it takes functions rather than a
// type parameter, which would have it compiled once for each type.
func (s Subject) Unmarshal(raw []byte, zero func(), decode func(*Decoder)) error {
	var d Decoder
	if Open(&d, raw); s.reads(&d, zero, decode) {
		return nil
	}
	return s.errorOf(s.Reading().Explain(d.Src))
}

// UnmarshalAnswer is Unmarshal for an answer, in which null stands for an absent property.
func UnmarshalAnswer(s Subject, raw []byte, zero func(), decode func(*Decoder)) error {
	d := Decoder{absentMark: 'n'}
	if Open(&d, raw); s.reads(&d, zero, decode) {
		return nil
	}
	r := s.Reading()
	r.NullIsAbsent = true // a null under rules is for the interpreter to drop
	settled, _, refusal := r.Settle(d.Src)
	switch {
	case refusal != nil:
		return refusal
	case s.reads(Settled(settled), zero, decode):
		return nil
	}
	return r.Explain(d.Src)
}

// reads reports whether decode accepts the text of d.
func (s Subject) reads(d *Decoder, zero func(), decode func(*Decoder)) bool {
	zero()
	if decode(s.start(d)); d.Close() {
		return true
	}
	zero()
	return false
}

// NeedsApproval reports whether the call that encode writes lacks a value that would exempt it.
func (c *Contract) NeedsApproval(encode func(*Encoder)) bool {
	e := BorrowEncoder()
	defer e.release()
	encode(e)
	t, broken := tree.Parse(mem.AsString(e.written()))
	return e.problem != nil || broken != nil || !explain.Exempts(c.Unless, t)
}
