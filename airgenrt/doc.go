// Package airgenrt supports the code that airgen generates. It is written beside that code, so the two always
// match, and nothing else should import it.
//
// A call is read by generated functions that drive a [Decoder]. That first pass stops at the first fault and
// records nothing. Only for a refusal do the same functions run again, with a log, and only then are words made.
//
// The readers are tuned: each has a short path for the usual text, and leaves all else to a general one.
//
// Keywords without a typed shape are checked by generated functions over a [Value] of a parsed tree.
package airgenrt
