package flow

import (
	"cmp"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// An external is a call of a function whose body is not run.
type external struct {
	*frame
	object    *types.Func // nil when it is not known which function it is
	name      string      // as in "(*strings.Builder).String"
	signature *types.Signature
	args      []*value // the receiver first
	generic   bool
	skipped   bool // it is the program's own, but too deep
}

// A stub stands in for the body of a function. It returns nil to say nothing about the results.
type stub func(*external) *value

// stubs has them by name. It is filled late, since a stub may call back into the program.
var stubs = map[string]stub{}

func init() {
	for _, table := range []map[string]stub{
		stringStubs(), writerStubs(), predicateStubs(), pathStubs(), urlStubs(),
		listStubs(), regexpStubs(), decoderStubs(), commandStubs(),
	} {
		for name, m := range byName(table) {
			stubs[name] = m
			if rest, ok := strings.CutPrefix(name, "strings."); ok {
				stubs["bytes."+rest] = m
			}
		}
	}
}

func externalOf(fn *ssa.Function, args []*value) *external {
	object, _ := fn.Object().(*types.Func)
	return &external{object: object, name: fullName(fn.Object()), signature: fn.Signature, args: args, generic: fn.Origin() != nil}
}

func (f *frame) external(c *external) *value {
	if c.frame = f; f.detours != nil {
		return c.withDetours()
	}
	return c.run()
}

func (c *external) run() *value {
	reachesSink := c.object != nil && isSink(c.object)
	if reachesSink {
		c.checkSinks()
	}
	if m := stubs[c.name]; m != nil {
		return m(c)
	}
	if part := c.generatedMethod(); part != nil {
		return part
	}
	return c.withoutStub(reachesSink)
}

// generatedMethod returns the result of one that takes a part out of a struct, or nil: Get and Or of an Opt, and the
// method that copies the fields of a shared struct out of one that includes it.
func (c *external) generatedMethod() *value {
	if c.object == nil || c.homeOf(c.object) != inAirgen || c.signature.Recv() == nil || c.signature.Results().Len() == 0 {
		return nil
	}
	whole, isStruct := c.signature.Recv().Type().Underlying().(*types.Struct)
	part, isStructToo := c.signature.Results().At(0).Type().Underlying().(*types.Struct)
	switch name := funcName(c.object); {
	case isStruct && name == "Opt.Get":
		return tuple(c.namedField(c.args[0], whole, "Value"), c.namedField(c.args[0], whole, "Set"))
	case isStruct && name == "Opt.Or":
		return join(c.namedField(c.args[0], whole, "Value"), c.args[1])
	case !isStruct || !isStructToo || !strings.HasPrefix(c.object.Name(), "As"):
		return nil
	}
	var fields []*value
	for field := range part.Fields() {
		own := c.namedField(c.args[0], whole, field.Name())
		if found, _, _ := types.LookupFieldOrMethod(whole, false, nil, field.Name()); found != nil && !types.Identical(found.Type(), field.Type()) {
			own = tuple(own, unknown, unknown) // required here, and an Opt there
		}
		fields = append(fields, own)
	}
	return tuple(fields...)
}

// maybeCall runs a function that may be called any number of times, and returns its result.
func (f *frame) maybeCall(fn closure, args ...*value) (result *value) {
	for range 2 {
		before := f.clone()
		result = join(result, f.callFunction(fn, args))
		f.state = joinStates(before, f.state).clone()
		if f.id() == before.id() {
			break
		}
	}
	return result
}

func (c *external) paramTypes() (all []types.Type) {
	if receiver := c.signature.Recv(); receiver != nil {
		all = append(all, receiver.Type())
	}
	for param := range c.signature.Params().Variables() {
		all = append(all, param.Type())
	}
	return all[:min(len(all), len(c.args))]
}

// anyHoleOf returns a string that may be any hole in the values, after a change.
func (f *frame) anyHoleOf(change *Change, values ...*value) *value {
	return stringOf(lists.Map(f.reach(values...).holes, func(p piece) text { return text{p.given(f.facts).changed(change, unchecked)} })...)
}

func orUnknown(v *value) *value { return cmp.Or(v, unknown) }

// variadic returns the arguments that were gathered in a slice. When their number varies, each may be any of them.
func (c *external) variadic(i int) []*value {
	contents := c.load(c.args[i])
	if forms := contents.listForms(); len(forms) == 1 {
		return lists.Map(forms[0], func(it item) *value { return it.value })
	}
	return []*value{orUnknown(contents.anyItem())}
}

// passing returns v as the first result.
func (c *external) passing(v *value) *value {
	if c.signature.Results().Len() == 1 {
		return v
	}
	return tuple(v, unknown)
}
