package adapt

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/airgen/airgen/airgenrt"
)

// An Outcome is what to tell the model. T is the SDK's own type for that.
type Outcome[T any] struct {
	Own     *T // a copy of the handler's result, when that is a T; the other fields are then unset
	Text    string
	IsJSON  bool
	IsError bool  // the call was refused, or it failed
	Err     error // why; not for the model
}

// Object returns the text of a successful call if it is a JSON object, or else nil.
func (o Outcome[T]) Object() json.RawMessage {
	if o.IsError || !o.IsJSON || !strings.HasPrefix(o.Text, "{") {
		return nil
	}
	return json.RawMessage(o.Text)
}

// success sets only Err for a result that has no JSON form.
func success[T any](s Settings, done airgenrt.Outcome) Outcome[T] {
	result := done.Result
	if s.Unwrap != nil {
		result = s.Unwrap(result)
	}
	if own, ok := result.(*T); ok && own != nil {
		result = *own
	}
	switch result := result.(type) {
	case string:
		return Outcome[T]{Text: result}
	case T:
		return Outcome[T]{Own: &result}
	}
	if done.JSON != nil {
		return Outcome[T]{Text: string(done.JSON), IsJSON: true}
	}
	text, err := encode(result)
	if err != nil {
		return Outcome[T]{Err: err}
	}
	return Outcome[T]{Text: text, IsJSON: true}
}

func encode(v any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return strings.TrimSuffix(text.String(), "\n"), err
}

// An effect tells the model whether a call that failed is safe to repeat.
type effect string

const (
	didNotRun  effect = "The call did not run, so it changed nothing."
	mayHaveRun effect = "The call may have run, in whole or in part. Check before you repeat one that changes anything."
	didRun     effect = "The call ran. Do not repeat it."
)

func failure[T any](shown string, reached effect, err error) Outcome[T] {
	standard := "The tool failed."
	if reached == didRun {
		standard = "The tool ran, but its result cannot be shown. Do not repeat the call."
	}
	quoted, _ := encode(cmp.Or(shown, standard)) // a string always encodes
	text := `{"status":"failed","error":` + quoted + `,"effect":"` + string(reached) + `"}`
	return Outcome[T]{Text: text, IsJSON: true, IsError: true, Err: err}
}
