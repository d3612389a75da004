package shape

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

func (b *builder) scalar(v *view) *Type {
	t, complete := &Type{Kind: Bool}, true
	switch v.types {
	case schema.Boolean:
	case schema.String:
		t = stringType(v)
	case schema.Integer:
		t, complete = intType(v)
		t.AnySpelling = b.spec || !v.strictInteger()
	default:
		t, complete = floatType(v)
	}
	if complete && v.decided() {
		return t
	}
	if t.Kind == Float { // its Check alone decides, on the number as written and as rounded
		t.Rules = Rules{}
	}
	t.Check = wholeCheck(v.nodes)
	return t
}

func stringType(v *view) *Type {
	bounds := v.nodes.Bounds()
	withPattern := slices.DeleteFunc(slices.Clone(v.nodes), func(n *schema.Node) bool { return n.Pattern == nil })
	return &Type{Kind: String, Rules: Rules{Count: bounds.Length, Patterns: withPattern, Formats: bounds.Formats}}
}

// A bound is the tightest of one keyword, and where it goes in a type's rules.
type bound struct {
	*schema.Number
	rule       *string
	lower      bool
	roundsDown bool // to the integer that admits the same integers
}

func boundsOf(v *view, rules *Rules) []bound {
	merged := v.nodes.Bounds()
	for _, divisor := range merged.MultipleOf {
		rules.MultipleOf = append(rules.MultipleOf, divisor.Text)
	}
	return slices.DeleteFunc([]bound{
		{Number: merged.Minimum, rule: &rules.Least, lower: true},
		{Number: merged.ExclusiveMinimum, rule: &rules.Above, lower: true, roundsDown: true},
		{Number: merged.Maximum, rule: &rules.Most, roundsDown: true},
		{Number: merged.ExclusiveMaximum, rule: &rules.Below},
	}, func(b bound) bool { return b.Number == nil })
}

func intType(v *view) (t *Type, complete bool) {
	t, complete = &Type{Kind: Int}, true
	for _, b := range boundsOf(v, &t.Rules) {
		n := new(big.Int).Div(b.Rat.Num(), b.Rat.Denom())
		if !b.roundsDown && !b.Rat.IsInt() {
			n.Add(n, big.NewInt(1))
		}
		if n.IsInt64() {
			*b.rule = n.String()
		} else if n.Sign() > 0 == b.lower { // else every int64 meets it
			complete = false
		}
	}
	return t, complete
}

func floatType(v *view) (t *Type, complete bool) {
	t, complete = &Type{Kind: Float}, true
	for _, b := range boundsOf(v, &t.Rules) {
		f, exact := asFloat(jsonval.NewNumber(b.Text))
		*b.rule = floatLiteral(f)
		complete = complete && exact && math.Abs(f) < math.MaxFloat64
	}
	return t, complete
}

// floatLiteral spells f in Go.
func floatLiteral(f float64) string {
	if size := math.Abs(f); size == 0 || size >= 1e-6 && size < 1e21 {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return strconv.FormatFloat(f, 'g', -1, 64)
}

func asInt(v *jsonval.Value) (int64, bool) {
	if v.Kind != jsonval.Number {
		return 0, false
	}
	r, ok := v.Rat()
	if !ok || !r.IsInt() || !r.Num().IsInt64() {
		return 0, false
	}
	return r.Num().Int64(), true
}

// asFloat returns the nearest float64, and whether its shortest spelling has v's value.
func asFloat(v *jsonval.Value) (f float64, exact bool) {
	f, err := strconv.ParseFloat(v.Text, 64)
	return f, err == nil && jsonval.Equal(v, jsonval.NewNumber(floatLiteral(f)))
}

// NumberLiteral spells in Go the number v, which t holds.
func NumberLiteral(t *Type, v *jsonval.Value) string {
	if n, ok := asInt(v); ok && t.Kind == Int {
		return strconv.FormatInt(n, 10)
	}
	f, _ := asFloat(v)
	return floatLiteral(f)
}

// TimeFormat returns "date-time" or "date" for a String whose Go type has a Time method, and otherwise "".
func (t *Type) TimeFormat() string {
	for _, format := range []string{"date-time", "date"} {
		if slices.Contains(t.Formats, format) {
			return format
		}
	}
	return ""
}
