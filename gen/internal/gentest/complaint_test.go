package gentest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
)

// What a refusal may hold.
const (
	maxIssues   = 20
	maxResponse = 8 << 10
)

var codes = strings.Fields(`type enum const minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
	minLength maxLength pattern format items unevaluatedItems minItems maxItems uniqueItems contains minContains maxContains
	required dependentRequired additionalProperties propertyNames minProperties maxProperties anyOf oneOf not
	syntax truncated duplicateKey range maxBytes maxDepth unknownTool`)

// Complaint says what is wrong with a as the answer to call, or returns "". Besides the verdict, it checks that a
// valid call survives the round trip and that a refusal can be shown to a model.
func (a Answer) Complaint(call string, valid bool) string {
	switch {
	case a.Fault != "":
		return a.Fault
	case slices.ContainsFunc(slices.Concat(a.Issues, a.StreamIssues), func(i Issue) bool { return i.Code == "internal" }):
		return "the decoder fails, and the interpreter finds no fault"
	case a.Valid && !valid:
		return "accepted"
	case a.Valid:
		sent, _ := oracle.Parse([]byte(cmp.Or(strings.TrimSpace(call), "{}")))
		if back, ok := oracle.Parse([]byte(a.Encoded)); !ok || !survives(sent, back) {
			return fmt.Sprintf("marshals as %.500s", a.Encoded)
		}
	case valid:
		return fmt.Sprintf("refused: %+v", a.Issues)
	case len(a.Issues) == 0 || len(a.Issues) > maxIssues:
		return fmt.Sprintf("refused with %d issues", len(a.Issues))
	case slices.ContainsFunc(a.Issues, func(i Issue) bool { return !slices.Contains(codes, i.Code) || i.Hint == "" }):
		return fmt.Sprintf("an issue lacks a documented code or its hint: %+v", a.Issues)
	case len(a.Response) >= maxResponse || !json.Valid([]byte(a.Response)):
		return fmt.Sprintf("a response of %d bytes: %.500s", len(a.Response), a.Response)
	}
	return ""
}

// survives reports whether back is the value sent, but for the rounding of numbers to float64.
func survives(sent, back *jsonval.Value) bool {
	if sent.Kind != back.Kind || len(sent.Members) != len(back.Members) {
		return false
	}
	switch sent.Kind {
	case jsonval.Number:
		f, _ := strconv.ParseFloat(sent.Text, 64)
		g, _ := strconv.ParseFloat(back.Text, 64)
		// Only a float64's own spelling may differ from what was sent, so a wrong digit of an int64 shows.
		return jsonval.Equal(sent, back) || f == g && jsonval.Equal(back, jsonval.NewNumber(strconv.FormatFloat(g, 'e', -1, 64)))
	case jsonval.Array:
		return slices.EqualFunc(sent.Items, back.Items, survives)
	case jsonval.Object:
		return !slices.ContainsFunc(sent.Members, func(m jsonval.Member) bool {
			other := back.Get(m.Key)
			return other == nil || !survives(m.Value, other)
		})
	}
	return jsonval.Equal(sent, back)
}
