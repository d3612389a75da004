package infer

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
)

// limitName matches the constants that mark one value of a type, such as DefaultLimit, and list no choices.
var limitName = regexp.MustCompile(`^(?i:default|max|min)[A-Z]`)

// enum returns the schema that lists the constants of a string or integer type, or nil when they are not its choices.
func (c *converter) enum(t *types.Named, at site) *node {
	isString := is(t, types.IsString)
	if !isString && !is(t, types.IsInteger) || c.isStandard(t.Obj().Pkg()) { // a time.Duration is no enum
		return nil
	}
	constants := c.constantsOf(t)
	if lists.All(constants, func(k *types.Const) bool { return limitName.MatchString(k.Name()) }) {
		return nil
	}
	n := newNode("string", at)
	if !isString {
		if slices.ContainsFunc(constants, c.isFlagOrUnit) {
			return nil
		}
		if slices.ContainsFunc(constants, (*types.Const).Exported) { // the others count or end the list
			constants = slices.DeleteFunc(constants, func(k *types.Const) bool { return !k.Exported() })
		}
		n.kind = "integer"
	}
	var values []*jsonval.Value
	var legend []string
	seen := map[string]bool{}
	for _, k := range constants {
		text := k.Val().ExactString()
		switch {
		case seen[text], k.Val().Kind() == constant.Unknown:
		case isString:
			values = append(values, jsonval.NewString(constant.StringVal(k.Val())))
		default:
			values = append(values, jsonval.NewNumber(text))
			legend = append(legend, fmt.Sprintf("%s is %s", text, cmp.Or(strings.TrimPrefix(k.Name(), t.Obj().Name()), k.Name())))
		}
		seen[text] = true
	}
	if legend != nil {
		n.legend = strings.Join(legend, ", ") + "."
	}
	return n.set("enum", jsonval.NewArray(values...))
}

// constantsOf returns those that the type's own package declares, in the order of the source.
func (c *converter) constantsOf(t *types.Named) (constants []*types.Const) {
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if k, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(k.Type(), t) {
			constants = append(constants, k)
		}
	}
	slices.SortFunc(constants, func(a, b *types.Const) int { return c.position(a.Pos()).Compare(c.position(b.Pos())) })
	return constants
}

// isFlagOrUnit reports whether a constant is declared with <<, | or *. A value is then often a sum or a multiple.
func (c *converter) isFlagOrUnit(k *types.Const) bool {
	for _, n := range c.declaration(k) {
		if spec, ok := n.(*ast.ValueSpec); ok {
			for n := range ast.Preorder(spec) {
				if e, ok := n.(*ast.BinaryExpr); ok && (e.Op == token.SHL || e.Op == token.OR || e.Op == token.MUL) {
					return true
				}
			}
		}
	}
	return false
}
