package airgenadapt

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/templates/internal/tools"
)

// From 2^53 on, several integers share one float64. From 1e21 on, it is written with an exponent, and no longer
// passes for an integer.
const (
	firstInexact  = 1 << 53
	firstExponent = 1e21
)

const (
	maxIssues     = 20
	maxPlaceRunes = 80
)

var (
	pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")
	plainKey       = regexp.MustCompile(`^[\w-]+$`)
)

// Decoded returns a call whose arguments an SDK has already decoded, with each number as a float64.
func Decoded(tool string, arguments any) Call {
	text, err := json.Marshal(arguments)
	if err != nil {
		return Call{Tool: tool, Issues: []tools.Issue{{Code: "syntax", Hint: "the arguments are not JSON; send one JSON object"}}}
	}
	return Call{Tool: tool, Arguments: text, Issues: roundedIntegers(arguments)}
}

// Reencoded returns a call whose text an SDK may have written from decoded arguments.
func Reencoded(tool string, text []byte) Call {
	var arguments any
	_ = json.Unmarshal(text, &arguments) // the guard words what is wrong with broken text
	return Call{Tool: tool, Arguments: text, Issues: roundedIntegers(arguments)}
}

// roundedIntegers returns a fault for each integer in args that may not be the one that the model wrote.
func roundedIntegers(args any) []tools.Issue {
	var issues []tools.Issue
	var visit func(v any, pointer, place string)
	visit = func(v any, pointer, place string) {
		switch v := v.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				visit(v[key], pointer+"/"+pointerEscapes.Replace(key), place+step(key))
			}
		case []any:
			for i, item := range v {
				visit(item, pointer+"/"+strconv.Itoa(i), place+"["+strconv.Itoa(i)+"]")
			}
		case float64:
			if size := math.Abs(v); size >= firstInexact && size < firstExponent && len(issues) < maxIssues {
				hint := fmt.Sprintf("%.*s: a number this large may have been rounded on its way here; use one from %d to %d",
					maxPlaceRunes, strings.TrimPrefix(place, "."), 1-int64(firstInexact), int64(firstInexact)-1)
				issues = append(issues, tools.Issue{Path: pointer, Code: "range", Hint: hint})
			}
		}
	}
	visit(args, "", "")
	return issues
}

func step(key string) string {
	if plainKey.MatchString(key) {
		return "." + key
	}
	return "[" + strconv.QuoteToASCII(key) + "]"
}
