package adapt

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// A Turn is one response of a model, as far as its calls go.
type Turn struct {
	Calls  []Call
	Ending Ending

	// LastIsWhole says that a limit cannot have cut the last call: something follows it, or the provider sends only
	// calls that it has parsed.
	LastIsWhole bool
	// NeedsNoIDs says that the provider matches replies to calls by their order, where it gave no ids.
	NeedsNoIDs bool
}

// An Ending says how a turn ended, and so which of its calls may run.
type Ending int

// The endings, from the mildest to the gravest.
const (
	Whole     Ending = iota // the model ended the turn itself
	Unstated                // the provider gave no reason
	Limited                 // a limit cut the turn off, perhaps within a call
	Paused                  // the provider goes on with the turn once it is sent back
	Stopped                 // a Watch closed the stream, so the provider never said how the turn would have ended
	Discarded               // the turn was refused, filtered or cancelled
)

var withoutSeparators = strings.NewReplacer("_", "", "-", "")

// EndingOf reads any provider's stop reason. A reason that it does not know discards the turn, since providers keep
// adding names for their filters.
func EndingOf(reason string) Ending {
	switch strings.TrimPrefix(withoutSeparators.Replace(strings.ToLower(reason)), "finishreason") {
	case "stop", "toolcalls", "toolcall", "functioncall", "tooluse", "endturn", "complete", "completed", "eos", "eostoken":
		return Whole
	case "", "null", "unspecified":
		return Unstated
	case "length", "modellength", "maxtokens", "maxoutputtokens", "maxmessages", "modelcontextwindowexceeded",
		"stopsequence", "steered", "continuation":
		return Limited
	case "pauseturn":
		return Paused
	}
	return Discarded
}

// StatedEnding is EndingOf for a provider that always gives a reason. Without one its stream broke off, perhaps just
// before a refusal.
func StatedEnding(reason string) Ending {
	if ending := EndingOf(reason); ending != Unstated {
		return ending
	}
	return Discarded
}

// ResponseEnding is EndingOf for OpenAI's Responses, which have a status and, if that is incomplete, a reason.
func ResponseEnding(status, reason string) Ending {
	if status == "incomplete" {
		return max(Limited, EndingOf(reason))
	}
	return EndingOf(cmp.Or(status, "completed"))
}

// Graver returns the one of a stream's stop reasons that counts: a filter may speak before or after the model's own
// end. Either may be "".
func Graver(earlier, later string) string {
	if earlier == "" || later != "" && EndingOf(later) > EndingOf(earlier) {
		return later
	}
	return earlier
}

// judged returns the calls, each with the standing that the turn gives it.
func (t Turn) judged() []Call {
	calls, isGarbled := slices.Clone(t.Calls), t.isGarbled()
	for i := range calls {
		calls[i].Standing = t.standing(calls[i], i == len(calls)-1, isGarbled)
	}
	return calls
}

// judge does that for one call. Unless its id shows that another follows it, it counts as the last.
func (t Turn) judge(call Call) Call {
	at := slices.IndexFunc(t.Calls, func(c Call) bool { return c.ID == call.ID })
	call.Standing = t.standing(call, call.ID == "" || at < 0 || at == len(t.Calls)-1, t.isGarbled())
	return call
}

func (t Turn) standing(call Call, isLast, isGarbled bool) Standing {
	isBlank := len(bytes.Trim(call.Arguments, whitespace)) == 0
	mayBeCut := isLast && !t.LastIsWhole
	switch {
	case t.Ending == Discarded:
		return OfDiscardedTurn
	case t.Ending == Stopped:
		return OfStoppedTurn
	case t.Ending == Paused:
		return OfPausedTurn
	case isGarbled:
		return Garbled
	// Valid JSON proves nothing here: vLLM rebuilds the arguments from the keys that it got.
	case t.Ending == Limited && (mayBeCut || isBlank), t.Ending == Unstated && mayBeCut && isBlank:
		return CutOff
	}
	return call.Standing
}

// isGarbled reports the signs of one call delivered as two, or twice: a call without a name, an id that is repeated,
// or an id on only some of the calls.
func (t Turn) isGarbled() bool {
	ids := map[string]bool{}
	for _, call := range t.Calls {
		if call.Standing == Garbled || call.Tool == "" || call.ID != "" && ids[call.ID] {
			return true
		}
		ids[call.ID] = true
	}
	return ids[""] && len(ids) > 1
}
