package airgenrt

import "encoding/json"

// Opt is a value that may be absent or null.
type Opt[T any] struct {
	Value T    // the default, if there is one, when the key is absent
	Set   bool // the key was there
	Null  bool // and it was null
}

// Get returns the value, and whether the key came with one other than null.
func (o Opt[T]) Get() (value T, ok bool) { return o.Value, o.Set && !o.Null }

// Or returns the value that came, or else fallback, even in place of a default.
func (o Opt[T]) Or(fallback T) T {
	if o.Set && !o.Null {
		return o.Value
	}
	return fallback
}

// Some wraps a value that was given.
func Some[T any](v T) Opt[T] { return Opt[T]{Value: v, Set: true} }

// SomeRaw is Some for untyped JSON, which may be null.
func SomeRaw(raw json.RawMessage) Opt[json.RawMessage] {
	return Opt[json.RawMessage]{Value: raw, Set: true, Null: string(raw) == "null"}
}

// Fill marks o as given, and returns its value for a decoder to fill.
func Fill[T any](o *Opt[T]) *T {
	o.Set = true
	return &o.Value
}

// New points p at a new value, and returns that for a decoder to fill.
func New[T any](p **T) *T {
	*p = new(T)
	return *p
}

// Nullable reads null, or else a value.
func Nullable[T any](d *Decoder, value func() T) Opt[T] {
	if d.null() {
		return Opt[T]{Set: true, Null: true}
	}
	return Opt[T]{Value: value(), Set: true}
}

func (d *Decoder) null() bool {
	if rest := d.Src[d.Pos:]; len(rest) >= 4 && rest[:4] == "null" {
		d.Pos += 4
		return true
	}
	return false
}
