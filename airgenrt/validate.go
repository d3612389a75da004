package airgenrt

import (
	"bytes"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Validate gives the decoder's verdict on a value that was built in Go. decode reads into a new value each time.
func Validate(c *Contract, encode func(*Encoder), decode func(*Decoder)) error {
	e := BorrowEncoder()
	defer e.release()
	if refusal := c.validate(e, encode, decode); refusal != nil {
		return refusal
	}
	return nil
}

// validate leaves the value's text in e. The decoded value is dropped, so its strings may share that buffer.
func (c *Contract) validate(e *Encoder, encode func(*Encoder), decode func(*Decoder)) *Error {
	if refusal := c.write(e, encode); refusal != nil {
		return refusal
	}
	text := mem.AsString(e.written())
	e.checker = Decoder{} // a panic in a method of a user's type may have left it half way through another text
	Open(&e.checker, c, text)
	decode(&e.checker)
	passed := e.checker.Close()
	e.checker = Decoder{}
	if passed {
		return nil
	}
	r := reading{Contract: c, decode: decode}
	_, refusal := r.settle(TextOf(text))
	return refusal
}

// validText returns the text of a value that the decoder accepts.
func (c *Contract) validText(encode func(*Encoder), decode func(*Decoder)) ([]byte, *Error) {
	e := BorrowEncoder()
	defer e.release()
	if refusal := c.validate(e, encode, decode); refusal != nil {
		return nil, refusal
	}
	return bytes.Clone(e.written()), nil
}

// write leaves in e the text that a value would have come as.
func (c *Contract) write(e *Encoder, encode func(*Encoder)) *Error {
	encode(e)
	if e.problem != nil {
		return c.refusal(e.problem.issue())
	}
	if len(e.written()) > c.MaxBytes { // 1e20 may have come within the cap, and grown since
		e.buf, e.terse = e.buf[:0], true
		encode(e)
	}
	return nil
}

// encode returns the text that a value would have come as.
func (c *Contract) encode(encode func(*Encoder)) ([]byte, *Error) {
	e := BorrowEncoder()
	defer e.release()
	if refusal := c.write(e, encode); refusal != nil {
		return nil, refusal
	}
	return bytes.Clone(e.written()), nil
}

// Result returns the JSON of what a handler returned, if that is an R which meets the output schema.
func Result[R any](c *Contract, result any, encode func(*R, *Encoder), decode func(*Decoder)) ([]byte, error) {
	typed, ok := result.(R)
	if pointer, isPointer := result.(*R); isPointer && pointer != nil {
		typed, ok = *pointer, true
	}
	if !ok {
		return nil, &ResultError{Tool: c.Name, Issues: []Issue{{Code: "type", Hint: "result: expected the tool's own result type"}}}
	}
	text, refusal := c.Part().validText(func(e *Encoder) { encode(&typed, e) }, decode)
	if refusal != nil {
		return nil, AsResultError(refusal)
	}
	return text, nil
}
