package flow

import (
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

func writerStubs() map[string]stub {
	write := func(text func(*external) *value) stub {
		return func(c *external) *value {
			added, to := text(c), c.args[0]
			if len(to.unboxed().refs) == 0 || to.open || slices.ContainsFunc(to.boxes, func(b box) bool { return !isBuilder(pointee(b.dynamic)) }) {
				if !printsToConsole(c.instr) {
					c.args = []*value{to, added}
					c.withoutStub(false)
				}
				return nil
			}
			c.update(c.args[0].unboxed(), func(old *value, surely bool) *value {
				if surely {
					return concat(old, added)
				}
				return join(old, concat(old, added))
			})
			return nil
		}
	}
	return map[string]stub{
		"fmt.Sprintf":  func(c *external) *value { return c.format(0) },
		"fmt.Sprint":   func(c *external) *value { return c.print(0, "") },
		"fmt.Sprintln": func(c *external) *value { return c.print(0, " ") },
		"fmt.Appendf":  func(c *external) *value { return concat(c.args[0], c.format(1)) },
		"fmt.Fprintf":  write(func(c *external) *value { return c.format(1) }),
		"fmt.Fprint":   write(func(c *external) *value { return c.print(1, "") }),
		"fmt.Fprintln": write(func(c *external) *value { return c.print(1, " ") }),

		"(*{strings.Builder,bytes.Buffer}).Write{,String,Byte,Rune} io.WriteString": write(func(c *external) *value { return c.args[1].asChar() }),
		"(*{strings.Builder,bytes.Buffer}).{String,Bytes}":                          func(c *external) *value { return c.textIn(c.args[0]) },
		"(*{strings.Builder,bytes.Buffer}).Reset": func(c *external) *value {
			c.store(c.args[0], constantString(""))
			return nil
		},
		"encoding/json.Marshal{,Indent}": func(c *external) *value {
			parts := stringOf(c.reach(c.args[0]).texts...).given(c.facts).mapPieces(func(p piece) piece { return p.changed(unchanged, unchecked) })
			return tuple(concat(unknown, quoted(parts), unknown), unknown)
		},
	}
}

func printsToConsole(instr ssa.Instruction) bool {
	return slices.ContainsFunc(instr.Operands(nil), func(v *ssa.Value) bool {
		writer, ok := (*v).(*ssa.MakeInterface)
		return ok && (writer.X.String() == "*os.Stderr" || writer.X.String() == "*os.Stdout")
	})
}

// textIn returns a string, or the text in a builder or a reader.
func (f *frame) textIn(v *value) *value {
	v = v.unboxed()
	if len(v.refs) > 0 {
		v = f.load(v)
	}
	return stringOf(v.forms()...)
}

// printed returns v as fmt prints it.
func (c *external) printed(v *value) *value {
	if len(v.boxes) == 0 {
		return c.printedPlainly(v)
	}
	var all *value
	for _, b := range v.boxes {
		method, _, _ := types.LookupFieldOrMethod(b.dynamic, false, nil, "String")
		if stringer, ok := method.(*types.Func); ok && stringer.Signature().Params().Len() == 0 && c.reach(b.value).tainted() {
			before := c.state
			c.state = before.clone()
			all = join(all, c.invoke(value{boxes: []box{b}}.sealed(), b.dynamic, stringer, nil))
			c.state = before
		} else {
			all = join(all, c.printedPlainly(b.value))
		}
	}
	if v.open {
		all = join(all, stringOf(v.forms()...))
	}
	return orUnknown(all)
}

func (c *external) printedPlainly(v *value) *value {
	if len(v.texts) > 0 {
		return stringOf(v.forms()...)
	}
	if parts := c.anyHoleOf(unchanged, v); parts.tainted {
		return concat(unknown, parts, unknown)
	}
	return unknown
}

func (c *external) print(i int, separator string) *value {
	var parts []*value
	for _, operand := range c.variadic(i) {
		parts = append(parts, constantString(separator), c.printed(operand))
	}
	return concat(parts[min(1, len(parts)):]...)
}

var verb = regexp.MustCompile(`%[-+# 0]*(\*|\d*)(?:\.(\*|\d*))?(?:\[(\d+)\])?(.)`)

// format is Sprintf, with the format at args[i].
func (c *external) format(i int) (all *value) {
	operands := lists.Map(c.variadic(i+1), c.printed)
	forms := c.load(c.args[i+1]).listForms()
	exact := len(forms) == 1 && forms[0].fixed() == len(forms[0])
	for _, t := range c.args[i].forms() {
		var parts []*value
		next := 0
		for _, p := range t {
			if p.constant == Unknown {
				parts = append(parts, stringOf(text{p}))
				continue
			}
			literals := verb.Split(p.constant, -1)
			for n, m := range verb.FindAllStringSubmatch(p.constant, -1) {
				parts = append(parts, constantString(literals[n]))
				if m[4] == "%" {
					parts = append(parts, constantString("%"))
					continue
				}
				next += strings.Count(m[1]+m[2], "*")
				if m[3] != "" {
					position, _ := strconv.Atoi(m[3])
					next = max(position-1, 0)
				}
				operand := orUnknown(join(operands...))
				if exact && next < len(operands) {
					operand = operands[next]
				}
				parts, next = append(parts, formatted(m[4], operand)), next+1
			}
			parts = append(parts, constantString(literals[len(literals)-1]))
		}
		if !t.isConstant() { // the verbs for the other operands are in the part that is not known
			for _, operand := range operands[min(next, len(operands)):] {
				parts = append(parts, operand, unknown)
			}
		}
		all = join(all, concat(parts...))
	}
	return all
}

func formatted(verb string, operand *value) *value {
	switch verb {
	case "s", "v", "c":
		return operand
	case "q": // Go's escapes are neither SQL's nor a shell's
		return quoted(operand)
	}
	return unknown
}
