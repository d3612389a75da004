package adapt

import (
	"bytes"
	"strings"

	"github.com/airgen/airgen/airgenrt"
)

// An Ending says how a model's turn ended, and so which of its calls may run.
type Ending int

// The endings.
const (
	Whole     Ending = iota // the model ended the turn itself
	Unstated                // the provider gave no reason
	Limited                 // a limit cut the turn off, perhaps within a call
	Discarded               // the turn was refused, filtered or cancelled: none of its calls runs
)

// EndingOf reads any provider's stop reason. A reason that it does not know discards the turn, since providers keep
// adding names for their filters.
func EndingOf(reason string) Ending {
	switch strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(reason), "_", ""), "finishreason") {
	case "stop", "toolcalls", "toolcall", "functioncall", "tooluse", "endturn", "pauseturn", "complete", "completed", "eos", "eostoken":
		return Whole
	case "", "null", "unspecified":
		return Unstated
	case "length", "modellength", "maxtokens", "maxoutputtokens", "maxmessages", "modelcontextwindowexceeded",
		"stopsequence", "steered", "continuation":
		return Limited
	}
	return Discarded
}

// Mark returns call with the fault that the end of its turn gives it, if any. mayBeCut says that the call could be
// incomplete without the decoder noticing, if the turn is.
func (e Ending) Mark(call Call, mayBeCut bool) Call {
	switch {
	case e == Discarded:
		call.Issues = discarded("the provider refused, filtered or cancelled the reply that held this call, so none of its calls ran")
	case e != Whole && mayBeCut:
		call.Issues = CutOff()
	}
	return call
}

// MarkText is Mark for a call whose arguments are the model's own text. There the decoder notices every cut but one
// before the first brace.
func (e Ending) MarkText(call Call) Call { return e.Mark(call, isBlank(call.Arguments)) }

const whitespace = " \t\r\n"

func isBlank(text []byte) bool { return len(bytes.Trim(text, whitespace)) == 0 }

func discarded(why string) []airgenrt.Issue { return []airgenrt.Issue{{Code: "discarded", Hint: why}} }
