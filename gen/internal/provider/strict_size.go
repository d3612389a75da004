package provider

import (
	"fmt"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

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
