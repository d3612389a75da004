// Package airgenrt is the runtime of the code that airgen generates, and is for that code only. Programs use the names
// in their generated package.
//
// A call is read by generated functions that drive a [Decoder]. That first pass stops at the first fault and records
// nothing. Only when it fails do the same functions run again, over a parsed tree and with a log: to word a refusal,
// to find what a Guard's options may mend, or to judge the prefix that a [Stream] has seen.
//
// Keywords that no Go type carries are checked by generated functions over a [Value] of the tree.
package airgenrt
