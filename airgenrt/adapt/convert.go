package adapt

import (
	"encoding/json"
	"maps"
	"strings"
)

// Fields reads into a T the JSON that an SDK's value came from, or that it would have if it was built in Go.
// An adapter thus sees keys that an old version of the SDK has no field for.
func Fields[T any](v interface{ RawJSON() string }) T {
	if text := v.RawJSON(); text != "" {
		return Convert[T](json.RawMessage(text))
	}
	return Convert[T](v)
}

// Convert passes a value through its JSON form. What does not fit into a T is left out.
func Convert[T any](from any) (to T) {
	text, _ := encode(from)
	_ = json.Unmarshal([]byte(text), &to)
	return to
}

// With returns a copy of an SDK's extra fields with one more. The original may be a handler's, and shared.
func With(fields map[string]any, key string, value any) map[string]any {
	more := map[string]any{}
	maps.Copy(more, fields)
	more[key] = value
	return more
}

func encode(v any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return strings.TrimSuffix(text.String(), "\n"), err
}

func quote(text string) string {
	quoted, _ := encode(text) // a string always encodes
	return quoted
}

// Each translates a list item by item. It returns nil for an empty one, which an SDK then leaves out.
func Each[From, To any](list []From, translate func(From) To) (translated []To) {
	for _, item := range list {
		translated = append(translated, translate(item))
	}
	return translated
}
