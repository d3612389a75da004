package oracle

import (
	"bytes"
	"encoding/json"
	"regexp"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// MaxDepth is the number of nested arrays and objects that a call may have.
const MaxDepth = 128

// Parse reads RFC 8259 JSON in UTF-8, without duplicate keys or lone surrogates, at most MaxDepth deep.
func Parse(text []byte) (*jsonval.Value, bool) {
	if !utf8.Valid(text) || !json.Valid(text) || hasLoneSurrogate(text) {
		return nil, false
	}
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	v := readValue(tokens, 0)
	return v, v != nil
}

// escape matches one escape of a JSON string, or a surrogate pair. Its group is the start of any other surrogate.
var escape = regexp.MustCompile(`(?i)\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f])|.)`)

func hasLoneSurrogate(text []byte) bool {
	for _, groups := range escape.FindAllSubmatch(text, -1) {
		if groups[1] != nil {
			return true
		}
	}
	return false
}

// readValue returns nil for a duplicate key or too deep a value. The syntax is known to be right.
func readValue(tokens *json.Decoder, depth int) *jsonval.Value {
	token, _ := tokens.Token()
	switch token := token.(type) {
	case bool:
		return jsonval.NewBool(token)
	case json.Number:
		return jsonval.NewNumber(token.String())
	case string:
		return jsonval.NewString(token)
	case json.Delim:
		if depth == MaxDepth {
			return nil
		}
		if token == '[' {
			return readArray(tokens, depth+1)
		}
		return readObject(tokens, depth+1)
	}
	return jsonval.NewNull()
}

func readArray(tokens *json.Decoder, depth int) *jsonval.Value {
	var items []*jsonval.Value
	for tokens.More() {
		item := readValue(tokens, depth)
		if item == nil {
			return nil
		}
		items = append(items, item)
	}
	_, _ = tokens.Token()
	return jsonval.NewArray(items...)
}

func readObject(tokens *json.Decoder, depth int) *jsonval.Value {
	var members []jsonval.Member
	seen := map[string]bool{}
	for tokens.More() {
		key := readValue(tokens, depth).Text
		value := readValue(tokens, depth)
		if value == nil || seen[key] {
			return nil
		}
		seen[key] = true
		members = append(members, jsonval.Member{Key: key, Value: value})
	}
	_, _ = tokens.Token()
	return jsonval.NewObject(members...)
}
