package flow

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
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

// A model stands in for the body of a function. It returns nil to say nothing about the results.
type model func(*external) *value

// models has them by name. It is filled late, since a model may call back into the program.
var models = map[string]model{}

func init() {
	for _, table := range []map[string]model{
		stringModels(), writerModels(), predicateModels(), pathModels(), urlModels(),
		listModels(), regexpModels(), decoderModels(), commandModels(),
	} {
		for names, m := range table {
			for _, name := range expand(names) {
				models[name] = m
				if rest, ok := strings.CutPrefix(name, "strings."); ok {
					models["bytes."+rest] = m
				}
			}
		}
	}
}

// expand turns "os.{Open,Create} net.Dial" into three names.
func expand(names string) (all []string) {
	for name := range strings.FieldsSeq(names) {
		before, rest, found := strings.Cut(name, "{")
		if !found {
			all = append(all, name)
			continue
		}
		choices, after, _ := strings.Cut(rest, "}")
		for choice := range strings.SplitSeq(choices, ",") {
			all = append(all, expand(before+choice+after)...)
		}
	}
	return all
}

var versionOrTypeList = regexp.MustCompile(`/v\d+\b|\[.*\]`)

// fullName returns the name under which the tables have a function, for any major version and type arguments.
func fullName(fn *ssa.Function) string {
	if object, ok := fn.Object().(*types.Func); ok {
		return versionOrTypeList.ReplaceAllString(object.FullName(), "")
	}
	return fn.Name()
}

func externalOf(fn *ssa.Function, args []*value) *external {
	object, _ := fn.Object().(*types.Func)
	return &external{object: object, name: fullName(fn), signature: fn.Signature, args: args, generic: fn.Origin() != nil}
}

func (f *frame) external(c *external) *value {
	c.frame = f
	c.checkSinks()
	if m := models[c.name]; m != nil {
		return m(c)
	}
	if part := c.sharedPart(); part != nil {
		return part
	}
	if !c.skipped {
		c.warnIfOwn()
	}
	c.callBack()
	c.overwrite()
	var results []*value
	for result := range c.signature.Results().Variables() {
		results = append(results, c.guess(result.Type()))
	}
	return resultOf(results)
}

// sharedPart is the generated method that copies the fields of a shared struct out of one that includes it, or nil.
func (c *external) sharedPart() *value {
	if c.object == nil || !c.accountedFor[c.object.Pkg()] || !strings.HasPrefix(c.object.Name(), "As") ||
		c.signature.Recv() == nil || c.signature.Results().Len() != 1 {
		return nil
	}
	whole, isStruct := c.signature.Recv().Type().Underlying().(*types.Struct)
	part, isStructToo := c.signature.Results().At(0).Type().Underlying().(*types.Struct)
	if !isStruct || !isStructToo {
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

// warnIfOwn says so when an argument leaves for a package of the user's that -code does not name.
func (c *external) warnIfOwn() {
	if c.object == nil || c.object.Pkg() == nil || !c.reach(c.args...).tainted() {
		return
	}
	pkg := c.object.Pkg()
	own := slices.ContainsFunc(c.modules, func(module string) bool { return strings.HasPrefix(pkg.Path()+"/", module+"/") })
	if own && !c.accountedFor[pkg] && !strings.Contains(pkg.Path(), "/airgen") {
		c.accountedFor[pkg] = true
		c.diags.Warnf(c.here("").Pos, "-code: an argument passes into %s, which is not followed; name that package too", pkg.Path())
	}
}

// callBack runs the functions among the arguments, as errgroup.Go and sync.Once.Do would.
func (c *external) callBack() {
	for _, arg := range c.args {
		for _, fn := range arg.unboxed().funcs {
			if len(fn.bindings) > 0 && (c.reach(fn.bindings...).tainted() || c.toolsPassedTo(fn.fn) != nil) {
				c.maybeCall(fn, mapped(fn.fn.Params, func(p *ssa.Parameter) *value { return c.unknownOf(p.Type()) })...)
			}
		}
	}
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

// overwrite lets the function fill the variables whose address it gets, as Scan and Unmarshal do.
func (c *external) overwrite() {
	for _, at := range c.reach(c.args...).cells {
		if held, ok := c.heap[at]; ok && at.typ != nil && !held.tainted && len(held.lists) == 0 {
			c.heap[at] = join(held, c.unknownOf(at.typ))
		}
	}
}

// guess returns a result of a function about which only its signature is known.
func (c *external) guess(typ types.Type) *value {
	if (c.generic || c.skipped) && c.rootOf(pointee(typ)) == nil {
		if v := c.byType(typ, 0); v != nil {
			return v
		}
	}
	// A function from strings to a string probably keeps some of them. One that takes a context asks somebody else.
	var inputs []*value
	for i, param := range c.paramTypes() {
		switch {
		case typeName(param) == "context.Context":
			return c.unknownOf(typ)
		case i == 0 && c.signature.Recv() != nil && !c.skipped && !slices.ContainsFunc(c.args[0].unboxed().texts, text.tainted):
			return c.unknownOf(typ)
		case isText(param) || holdsText(param) || i == 0 && c.signature.Recv() != nil:
			inputs = append(inputs, c.args[i])
		}
	}
	kept := c.anyHoleOf(unknownChange, inputs...)
	if len(inputs) == 1 && len(c.args) == 1 && c.signature.Recv() != nil && len(inputs[0].unboxed().texts) > 0 {
		kept = stringOf(inputs[0].unboxed().texts...) // String, or the like
	}
	switch {
	case !kept.tainted:
	case isText(typ):
		return kept
	case holdsText(typ):
		return c.slice(listOf(repeating(kept)))
	}
	return c.unknownOf(typ)
}

func holdsText(typ types.Type) bool {
	slice, ok := typ.Underlying().(*types.Slice)
	return ok && isText(slice.Elem())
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
	return stringOf(mapped(f.reach(values...).holes, func(p piece) text { return text{p.given(f.facts).changed(change, unchecked)} })...)
}

func orUnknown(v *value) *value {
	if v == nil {
		return unknown
	}
	return v
}

// variadic returns the arguments that were gathered in a slice. When their number varies, each may be any of them.
func (c *external) variadic(i int) []*value {
	contents := c.load(c.args[i])
	if forms := contents.listForms(); len(forms) == 1 {
		return mapped(forms[0], func(it item) *value { return it.value })
	}
	return []*value{orUnknown(contents.anyItem())}
}
