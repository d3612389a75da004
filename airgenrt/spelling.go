package airgenrt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/spell"
)

// respelling returns another spelling of a faulty value that might pass, or "".
func respelling(t *tree, f *fault) string {
	if !isRespellable(t, f) {
		return ""
	}
	try := respelledScalar(t, f)
	switch literal := t.literal(f.node); {
	case f.code == "enum" || f.code == "const":
		at := t.position(f.node) // which knows the other variants of a union
		if try != "" && !f.mayAllow(try) && (f.isRestricted || !(&fault{values: at.values, others: at.otherTypes}).mayAllow(try)) {
			return ""
		}
		return try
	case f.code != "type", try != "" && typesStarting(try[0])&f.types != 0:
		return try
	case f.types&Array == 0, t.is(f.node, Null), literal == `""`, t.is(f.node, String) && opensContainer(t.text(f.node), Array):
		return ""
	default: // one value where a list of them is wanted
		return "[" + literal + "]"
	}
}

// mayAllow reports whether a JSON text could be one of the values that f lists, or has one of its other types.
func (f *fault) mayAllow(text string) bool {
	types := typesStarting(text[0])
	return f.others&types != 0 || types == String && slices.Contains(f.choices, textOf(text)) || slices.ContainsFunc(f.values, func(value string) bool {
		return typesStarting(value[0]) == types && (types&(Array|Object) != 0 || equalScalars(value, text))
	})
}

//go:noinline
func isRespellable(t *tree, f *fault) bool {
	switch f.code {
	case "type", "enum", "const":
		return true
	case "pattern", "format", "anyOf", "oneOf": // the string may hold what another branch wants
		return t.is(f.node, String)
	}
	return false
}

func respelledScalar(t *tree, f *fault) string {
	switch literal := t.literal(f.node); t.types(f.node) {
	case String:
		return respelledString(t.text(f.node), f)
	case Integer | Number:
		if n, whole := jsonnum.WholeValue(literal); whole && f.types&Integer != 0 {
			return strconv.FormatInt(n, 10)
		}
		return jsonstr.Quote(literal)
	case Boolean:
		return jsonstr.Quote(literal)
	}
	return ""
}

func respelledString(text string, f *fault) string {
	if choice, ok := spell.InOtherCase(text, f.strings()); ok {
		return jsonstr.Quote(choice)
	}
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return strings.ToLower(text)
	}
	inner, broken := parse(text)
	if broken != nil || len(inner.duplicates) > 0 {
		return ""
	}
	if inner.is(0, Number) && f.types&Number == 0 {
		if n, whole := jsonnum.WholeValue(inner.literal(0)); whole {
			return strconv.FormatInt(n, 10)
		}
	}
	return inner.literal(0)
}
