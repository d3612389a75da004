package airgentest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt"
)

func verdictOf(call airgenrt.Call, err error) string {
	switch {
	case err != nil:
		return refuse
	case call.NeedsApproval():
		return approval
	}
	return accept
}

// check says how the package fails to give text the verdict want, if it does.
func (s Suite[C]) check(ctx context.Context, tool Tool, text, want string) error {
	if tool.HasUserTypes {
		if _, err := s.decode(tool, text); refusedByUserTypes(err) {
			want = refuse
		}
	}
	ways := s.ways(tool)
	for _, way := range slices.Sorted(maps.Keys(ways)) {
		call, refusal := ways[way](text)
		if got := verdictOf(call, refusal); got != want {
			return errors.Join(fmt.Errorf("%s gives %s, want %s", way, got, want), refusal)
		}
		var err error
		if refusal != nil {
			err = checkRefusal(refusal)
		} else {
			err = s.checkCall(call, tool, text)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", way, err)
		}
	}
	if _, err := s.Guard(ctx, tool.Name, []byte(text)); tool.Answer == nil && (err == nil) != (want == accept) {
		return errors.Join(fmt.Errorf("the Guard does not give %s", want), err)
	}
	return nil
}

func (s Suite[C]) ways(tool Tool) Decoders {
	if tool.Answer != nil {
		return Decoders{"the answer's decoder": tool.Answer}
	}
	ways := maps.Clone(tool.Typed)
	ways["Decode"] = func(text string) (airgenrt.Call, error) { return s.Decode(tool.Name, text) }
	ways["Decode of bytes"] = func(text string) (airgenrt.Call, error) {
		raw := []byte(text)
		defer clear(raw) // spoils a result that aliases it
		return s.DecodeBytes(tool.Name, raw)
	}
	return ways
}

// refusedByUserTypes reports whether err has only issues of the kinds that such a type causes, by refusing a value or
// a default.
func refusedByUserTypes(err error) bool {
	var refusal *airgenrt.Error
	return errors.As(err, &refusal) && !slices.ContainsFunc(refusal.Issues, func(issue airgenrt.Issue) bool {
		isOfDefault := issue.Code == "required" && strings.Contains(issue.Hint, "its default")
		return issue.Code != "format" && issue.Code != "range" && !isOfDefault
	})
}

func checkRefusal(err error) error {
	const maxResponse = 8 << 10
	var refusal interface{ Response() string }
	if !errors.As(err, &refusal) {
		return fmt.Errorf("the error has no response for the model: %w", err)
	}
	var response struct {
		Hints []string `json:"fix_hints"`
	}
	text := refusal.Response()
	if json.Unmarshal([]byte(text), &response) != nil || len(response.Hints) == 0 || len(text) >= maxResponse {
		return fmt.Errorf("the response is of no use to a model: %.200s", text)
	}
	return nil
}

func (s Suite[C]) checkCall(call airgenrt.Call, tool Tool, text string) error {
	encoded, err := call.MarshalJSON()
	if err = errors.Join(err, call.Validate()); err != nil {
		return fmt.Errorf("the decoded call is not valid: %w", err)
	}
	if tool.Answer == nil && call.ToolName() != tool.Name {
		return fmt.Errorf("the call is for %q", call.ToolName())
	}
	if tool.HasUserTypes || tool.Answer != nil && strings.Contains(text, "null") { // what is respelled or dropped must at least be stable
		again, err := s.decode(tool, string(encoded))
		if err != nil {
			return err
		}
		respelled, _ := again.MarshalJSON() // an error leaves no text, which is reported below
		text = string(respelled)
	}
	sent, sentErr := parse([]byte(cmp.Or(strings.Trim(text, " \t\r\n"), "{}")))
	back, backErr := parse(encoded)
	if err := errors.Join(sentErr, backErr); err != nil || !same(sent, back) {
		return errors.Join(fmt.Errorf("the call marshals as %.200s", encoded), err)
	}
	return nil
}

func parse(text []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// same compares parsed values, and numbers as a float64 holds them.
func same(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, same)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, same)
	case json.Number:
		b, ok := b.(json.Number)
		x, _ := strconv.ParseFloat(a.String(), 64)
		y, _ := strconv.ParseFloat(b.String(), 64)
		return ok && x == y
	}
	return a == b
}
