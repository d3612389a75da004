package provider

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// A draft is a version of JSON Schema whose name a rendered schema may keep.
type draft int

const (
	otherDraft draft = iota - 1 // draft 4, which reads too much differently, or a custom metaschema
	draft6
	draft7
	draft2019
	draft2020
)

func draftOf(url string) draft {
	switch strings.TrimSuffix(url, "#") {
	case "http://json-schema.org/draft-06/schema":
		return draft6
	case "http://json-schema.org/draft-07/schema":
		return draft7
	case "https://json-schema.org/draft/2019-09/schema":
		return draft2019
	case "https://json-schema.org/draft/2020-12/schema":
		return draft2020
	}
	return otherDraft
}

var introducedIn = map[string]draft{
	"if":                    draft7,
	"dependentRequired":     draft2019,
	"dependentSchemas":      draft2019,
	"minContains":           draft2019,
	"maxContains":           draft2019,
	"unevaluatedProperties": draft2019,
	"unevaluatedItems":      draft2020, // it has counted contains only since then
	"prefixItems":           draft2020,
}

// oldestDraft returns the first draft in which the keywords of one schema mean what they do in 2020-12.
func oldestDraft(members keywords) draft {
	oldest := draft6
	for _, m := range members {
		oldest = max(oldest, introducedIn[m.Key])
	}
	assertsBesideRef := func(m jsonval.Member) bool { return m.Key != "$ref" && modelled[m.Key] }
	if members.get("$ref") != nil && slices.ContainsFunc(members, assertsBesideRef) {
		return max(oldest, draft2019)
	}
	return oldest
}

// olderSpellings gives the keywords that may have stood in the source for one of draft 2020-12.
var olderSpellings = map[string][]string{
	"$defs":             {"definitions"},
	"$ref":              {"$dynamicRef", "$recursiveRef"},
	"prefixItems":       {"items"},
	"dependentRequired": {"dependencies"},
	"dependentSchemas":  {"dependencies"},
}

// inSourceOrder sorts the keys of a fresh object as source has them. An added type goes first, other added keys last.
func inSourceOrder(object, source *jsonval.Value) *jsonval.Value {
	if source == nil {
		return object
	}
	place := make(map[string]int, len(source.Members))
	for i, m := range source.Members {
		place[m.Key] = i
	}
	rank := func(m jsonval.Member) int {
		for _, key := range append([]string{m.Key}, olderSpellings[m.Key]...) {
			if i, ok := place[key]; ok {
				return i
			}
		}
		if m.Key == "type" {
			return -1
		}
		return len(place)
	}
	slices.SortStableFunc(object.Members, func(a, b jsonval.Member) int { return rank(a) - rank(b) })
	return object
}
