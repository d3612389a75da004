package airgenrt

import "sync/atomic"

// A Batch allocates many calls at once. It is for a tool that takes only enums, booleans and numbers, where one
// allocation would be a third of the work. Such a call holds no text, so little stays alive with its neighbours.
type Batch[T any] struct {
	current atomic.Pointer[batchBlock[T]]
}

const batchSize = 16

type batchBlock[T any] struct {
	calls [batchSize]T
	last  atomic.Int32 // the index of the last call that was asked for
}

// New is new(T). It never returns the same call twice.
func (b *Batch[T]) New() *T {
	if block := b.current.Load(); block != nil {
		if i := block.last.Add(1); i < batchSize {
			return &block.calls[i]
		}
	}
	block := new(batchBlock[T])
	b.current.Store(block)
	return &block.calls[0]
}
