package flow

import (
	"regexp"
	"strings"
	"unicode"
)

// A Change is something that the code does to a string.
type Change struct {
	Name string
	// Alters matches the strings that it does not leave as they are, or all when it is empty.
	Alters string
	// Start matches what stands in the input before the first character of a result.
	Start string
	// Adds has the characters that a result may have although the input does not.
	Adds string
	// Deletes says that characters which stood apart may meet.
	Deletes bool
	// Decodes says that the input's form tells nothing about the result's.
	Decodes bool
	// Apply gives the results for one input, and Undo an input for one result. Either may be nil.
	Apply func(string) []string
	Undo  func(string) string

	covers    bool   // the results together hold all of the input, except perhaps characters in gaps
	gaps      string // see covers
	end       string // like Start, for what follows a result
	isChar    bool   // each result is one character
	isRest    bool   // the result is what is left after a beginning is cut off
	isDetour  bool   // see [Detour]
	onlyFirst bool   // the one result is the first character
	pick      uint64 // if not 0, the change only picks one item of a collection
}

func (c *Change) id() uint64 { return mix(digest(c.Name), c.pick) }

// unknownChange is that of a function without a stub.
var unknownChange = &Change{Name: "another function", Deletes: true}

// cut describes a function whose result is a part of its input.
func cut(name, alters, start string) *Change {
	return &Change{Name: name, Alters: alters, Start: start}
}

func (c *Change) applying(apply func(string) string) *Change {
	c.Apply = func(s string) []string { return []string{apply(s)} }
	return c
}

// unchanged gives a hole a new subject, so that a check of what holds it is not taken for a check of the argument.
var unchanged = &Change{Name: "a copy", Alters: `[]`}

// lift returns what holds of a string when check holds of every part that c cuts from it.
func (c *Change) lift(check Check) Check {
	if len(check) == 0 {
		switch {
		case c.onlyFirst:
			return unchecked
		case strings.TrimSpace(c.gaps) == "":
			return ownString
		}
		// What was cut away is still the model's choice.
		return lacking(charsWhere(func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(c.gaps, r)
		}))
	}
	clause := check.common()[0]
	lifted := lacking(clause.Lacks.filter(func(r rune) bool { return !strings.ContainsRune(c.gaps, r) }))
	if c.onlyFirst {
		return avoiding(`^` + clause.Lacks.Pattern())
	}
	for _, term := range clause.Terms {
		literal, atStart := strings.CutPrefix(term.Pattern, `^`)
		if term.Kind != Avoids || !literalPattern.MatchString(literal) || strings.ContainsAny(literal, c.gaps) {
			continue
		}
		if atStart {
			literal = c.Start + literal
		}
		if whole, atEnd := strings.CutSuffix(literal, `$`); atEnd && !strings.HasSuffix(whole, `\`) {
			literal = whole + c.end
		}
		lifted = lifted.and(avoiding(literal))
	}
	return lifted
}

var literalPattern = regexp.MustCompile(`^([^\\()\[\]|*+?]|\\.)+$`)
