package provider

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// A strictMode is the part of JSON Schema that a provider can hold a model to.
type strictMode struct {
	requiresAll    bool // every property is required, and null stands for an absent one
	takesRecursion bool
	takesDefault   bool
	takes          func(constraint jsonval.Member) bool
	excess         func(strictSize) string // the limit that one tool breaks, or ""
	perRequest     *Cost                   // nil when tools do not add up
}

var (
	commonFormats = setOf("date-time time date duration email hostname ipv4 ipv6 uuid")
	openAIBounds  = setOf("minimum exclusiveMinimum maximum exclusiveMaximum multipleOf minItems maxItems")
)

var openAIStrict = &strictMode{
	requiresAll:    true,
	takesRecursion: true,
	takes:          func(m jsonval.Member) bool { return openAIBounds[m.Key] || allTake(m) },
	excess: func(s strictSize) string {
		return firstExcess(
			limit{s.properties, 5000, "properties"},
			limit{s.depth, 10, "levels of nesting"},
			limit{s.enumValues, 1000, "enum values"},
			limit{s.characters, 120_000, "characters of names and values"},
			limit{s.longEnum, 15_000, "characters in one enum of over 250 values"},
		)
	},
}

var anthropicStrict = &strictMode{
	takesDefault: true,
	takes: func(m jsonval.Member) bool {
		return m.Key == "minItems" && m.Value.Text == "1" || m.Key == "format" && m.Value.Text == "uri" || allTake(m)
	},
	excess:     func(s strictSize) string { return s.cost().excess(anthropicRequest) },
	perRequest: &anthropicRequest,
}

var anthropicRequest = Cost{Tools: 20, Optional: 24, Unions: 16}

// A Cost is what strict tools count towards the limits of one request.
type Cost struct{ Tools, Optional, Unions int }

func (c Cost) plus(d Cost) Cost {
	return Cost{c.Tools + d.Tools, c.Optional + d.Optional, c.Unions + d.Unions}
}

func (c Cost) excess(most Cost) string {
	return firstExcess(
		limit{c.Tools, most.Tools, "strict tools"},
		limit{c.Optional, most.Optional, "optional parameters"},
		limit{c.Unions, most.Unions, "parameters of several types"},
	)
}

// allTake reports whether every strict mode takes a constraint.
func allTake(m jsonval.Member) bool {
	switch m.Key {
	case "format":
		return commonFormats[m.Value.Text]
	case "pattern":
		// What RE2 cannot read, lookaround above all, a provider's grammar cannot either.
		re, err := syntax.Parse(m.Value.Text, syntax.Perl)
		return err == nil && !strings.Contains(strings.ToLower(m.Value.Text), `\p`) && !isCostly(re)
	}
	return false
}

// maxRepeat is a cautious reading of "large", which no provider puts a number on.
const maxRepeat = 100

func isCostly(re *syntax.Regexp) bool {
	return re.Op == syntax.OpWordBoundary || re.Op == syntax.OpNoWordBoundary ||
		max(re.Min, re.Max) > maxRepeat || slices.ContainsFunc(re.Sub, isCostly)
}

// A strictSize counts what went into a strict form.
type strictSize struct {
	schemas, depth                    int
	properties, optional, absentNulls int
	unions                            int
	enumValues, characters, longEnum  int
}

func (s strictSize) cost() Cost { return Cost{Tools: 1, Optional: s.optional, Unions: s.unions} }

func (s *strictSize) addProperty(name string, isRequired bool) {
	s.properties++
	s.characters += utf8.RuneCountInString(name)
	if !isRequired {
		s.optional++
	}
}

func (s *strictSize) addEnum(values []*jsonval.Value) {
	characters := 0
	for _, v := range values {
		characters += utf8.RuneCountInString(v.Text)
	}
	s.enumValues += len(values)
	s.characters += characters
	if len(values) >= 250 { // null may yet join them
		s.longEnum = max(s.longEnum, characters)
	}
}

type limit struct {
	count, most int
	what        string
}

func firstExcess(limits ...limit) string {
	for _, l := range limits {
		if l.count > l.most {
			return fmt.Sprintf("%d %s, where the provider takes %d", l.count, l.what, l.most)
		}
	}
	return ""
}
