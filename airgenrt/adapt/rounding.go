package adapt

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/guard"
)

// Many SDKs pass JSON through float64, which rounds integers from 2^53 on.

// roundedIn returns an issue for each large integer that is written as a float64 would be. Any other spelling has not
// been through one, and is exact.
func roundedIn(text []byte) []airgenrt.Issue {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var arguments any
	_ = decoder.Decode(&arguments) // the guard words what is wrong with broken text
	return guard.RoundedIntegers(withFloats(arguments))
}

// withFloats turns each number that is spelled as Go writes a float64 into one.
func withFloats(v any) any {
	switch v := v.(type) {
	case map[string]any:
		for key, member := range v {
			v[key] = withFloats(member)
		}
	case []any:
		for i, item := range v {
			v[i] = withFloats(item)
		}
	case json.Number:
		f, _ := v.Float64() // one out of range is the guard's to refuse
		if text := v.String(); text == strconv.FormatFloat(f, 'f', -1, 64) || text == strconv.FormatFloat(f, 'f', 0, 64) {
			return f
		}
	}
	return v
}

// SurvivesFloat64 reports whether JSON keeps its integers through an SDK that decodes and encodes it.
func SurvivesFloat64(text string) bool {
	var value any
	return json.Unmarshal([]byte(text), &value) == nil && guard.RoundedIntegers(value) == nil
}
