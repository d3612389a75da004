package adapt

import (
	"bytes"
	"context"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/guard"
)

// A Call is a model's call as an SDK delivers it.
type Call struct {
	ID, Tool  string
	Namespace string // or toolset
	Arguments []byte
	Standing  Standing
	Issues    []airgenrt.Issue // further faults that the decoder cannot see in Arguments

	// These are passed on in the pipeline's request.
	Ask    func(context.Context, guard.Question) error
	Ticket *guard.Ticket

	// These are set while the call is streamed.
	stream  *guard.Stream
	refusal *airgenrt.Error
}

// A Standing says whether a call arrived in a state in which it may run. An adapter sets what it sees in the one call,
// and [Turn.judged] adds what follows from the whole turn.
type Standing int

// The standings. From CutOff on, the call does not run.
const (
	Sound     Standing = iota
	Reencoded          // the SDK may have written the text from float64 numbers
	CutOff             // it may be incomplete, however whole it looks
	Garbled            // it, or another call of its turn, came in a form that could be misread
	OfDiscardedTurn
	OfPausedTurn
	OfStoppedTurn
)

var hints = map[Standing]string{
	CutOff:          "the reply ended before this call was complete, so it did not run; send it again, shorter if you can",
	Garbled:         "the calls of this reply arrived garbled or under one id, so none of them ran; send them again, one call in each reply",
	OfDiscardedTurn: "the provider refused, filtered or cancelled the reply that held this call, so none of its calls ran",
	OfPausedTurn:    "the provider paused the reply that held this call, so none of its calls ran; send it again",
	OfStoppedTurn:   "the reply was stopped because another of its calls was refused, so this one did not run; send it again",
}

// faults returns what refuses c, whatever its schema says.
func (c Call) faults() []airgenrt.Issue {
	switch {
	case c.Standing == OfStoppedTurn && c.refusal != nil:
		return c.refusal.Issues
	case c.Standing == CutOff:
		return []airgenrt.Issue{{Code: "truncated", Hint: hints[CutOff]}}
	case c.Standing > CutOff:
		return []airgenrt.Issue{{Code: "discarded", Hint: hints[c.Standing]}}
	case c.Standing == Reencoded && c.Issues == nil && c.Ticket == nil:
		return roundedIn(c.Arguments)
	}
	return c.Issues
}

// Decoded returns a call whose arguments an SDK has already decoded, with each number as a float64.
func Decoded(id, tool string, arguments any) Call {
	text, err := encode(arguments)
	if err != nil {
		return Call{ID: id, Tool: tool, Issues: notJSON()}
	}
	return Call{ID: id, Tool: tool, Arguments: []byte(text), Issues: guard.RoundedIntegers(arguments)}
}

// Relayed returns a call from a framework that has many backends. Only that of OpenAI's Chat Completions, which shows
// in the stop reason, is known to keep the model's text. Others write it from a map, and {} for what they cannot parse.
func Relayed(id, tool, arguments, stopReason string) Call {
	call := Call{ID: id, Tool: tool, Arguments: []byte(arguments)}
	if stopReason != "tool_calls" {
		call.Standing = Reencoded
	}
	if EndingOf(stopReason) == Limited {
		call.Arguments = BlankIfEmpty(call.Arguments)
	}
	return call
}

func notJSON() []airgenrt.Issue {
	return []airgenrt.Issue{{Code: "syntax", Hint: "the arguments are not JSON; send one JSON object"}}
}

// BlankIfEmpty is for an SDK that writes {} for arguments that were cut off. Blank text is read as {} too, but is
// not trusted in a turn that reached a limit.
func BlankIfEmpty(arguments []byte) []byte {
	if string(arguments) == "{}" {
		return nil
	}
	return arguments
}

const whitespace = " \t\r\n"

// isAbsent reports whether text stands for no arguments.
func isAbsent(text []byte) bool {
	text = bytes.Trim(text, whitespace)
	return len(text) == 0 || string(text) == "null"
}
