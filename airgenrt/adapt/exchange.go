package adapt

import (
	"context"
	"slices"
)

// An Exchange is a model's turn, answered. R is the SDK's type for the turn, and M that for a message of a request.
type Exchange[R, M any] struct {
	Response R
	Messages []M  // to append to the conversation: the model's own turn, ready to send, and then Replies
	Replies  []M  // the answers to its calls
	Done     bool // the model waits for nothing from the adapter
}

// NewExchange joins the model's own messages and the replies to them.
func NewExchange[R, M any](response R, t Turn, own, replies []M) Exchange[R, M] {
	return Exchange[R, M]{response, slices.Concat(own, replies), replies, len(replies) == 0 && t.Ending != Paused}
}

// A Reply is what came of one call.
type Reply[T any] struct {
	Outcome[T]
	ID, Tool, Namespace string
	Arguments           string // for the history: a JSON object. Only RunTurn sets it.
}

// Replies runs the calls of a turn that may run, and answers each under the id and name that it came with.
func Replies[T any](ctx context.Context, s Settings, t Turn) []Reply[T] {
	return runAll[T](ctx, s, t.judged())
}

// ReplyTo is Replies for one call of the turn.
func ReplyTo[T any](ctx context.Context, s Settings, t Turn, call Call) Reply[T] {
	return runAll[T](ctx, s, []Call{t.judge(call)})[0]
}

// RunTurn is Replies for a turn that goes back to the provider. Each reply also has its call as the history must hold
// it: a provider that cannot read a call there refuses every later request, and the model never gets its hint.
// If the Guard is set up wrongly, nothing runs and that is the error.
func RunTurn[T any](ctx context.Context, s Settings, t Turn) ([]Reply[T], error) {
	if _, err := s.guardTools(); err != nil {
		return nil, err
	}
	calls := t.Identified()
	replies := runAll[T](ctx, s, calls)
	for i, call := range calls {
		replies[i].Arguments = HarmlessArguments(call.Arguments)
		if replies[i].isRefusal && !s.Pipeline.Has(call.Tool) {
			replies[i].Tool = HarmlessName(call.Tool)
		}
	}
	return replies, nil
}

// AskAgain adds to a turn the reply to its refused answer.
func AskAgain[R, M any](turn *Exchange[R, M], message M) {
	turn.Messages, turn.Replies, turn.Done = append(turn.Messages, message), append(turn.Replies, message), false
}
