package adapt

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/airgen/airgen/airgenrt"
)

// An AnswerForm is what one provider is told of an answer.
type AnswerForm struct {
	Name, Description string
	Schema            string // JSON
	Strict            bool   // Schema is in the provider's strict subset
	Cost              Cost
}

// Keywords returns the schema as a map, as [Tool.Keywords] does.
func (f AnswerForm) Keywords() map[string]any {
	return Tool{Input: json.RawMessage(f.Schema)}.Keywords()
}

// Instruction asks in words for what the provider cannot be given as a format.
func (f AnswerForm) Instruction() string {
	return "Write your final answer as one JSON object, with no code fence and no other text. It must meet this JSON Schema: " + f.Schema
}

// Why a turn has no answer, where asking again would not help.
var (
	ErrDeclined = errors.New("the model declined to answer, or a filter stopped it")
	ErrCutOff   = errors.New("a limit cut the answer off")

	errNotDone = errors.New("the turn has no answer yet: the model waits for its replies")
)

// A Final is what a model's last turn holds of an answer.
type Final struct {
	Text   string
	Done   bool
	Ending Ending
	Reason string // in the provider's or the model's words
}

// ReadAnswer decodes the answer of a turn. If its schema refuses it, again is the text that asks for it once more.
// Text from a turn that did not end by itself is never read: it may be valid, and yet not all that the model meant.
func ReadAnswer[T any](f Final) (answer T, again string, err error) {
	switch {
	case !f.Done:
		return answer, "", errNotDone
	case f.Ending == Limited:
		return answer, "", fmt.Errorf("%w: %.200q", ErrCutOff, f.Reason)
	case f.Ending > Limited:
		return answer, "", fmt.Errorf("%w: %.200q", ErrDeclined, f.Reason)
	}
	err = any(&answer).(json.Unmarshaler).UnmarshalJSON([]byte(f.Text))
	if refusal := (*airgenrt.Error)(nil); errors.As(err, &refusal) {
		again = refusal.Response()
	}
	return answer, again, err
}
