package flow

import (
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// One rule covers every function without a stub: what goes into it comes out of it, in its results, in the objects
// that it fills and in the arguments of its callbacks. Unless it is known to work in memory only, the text has also left.

var (
	// quiet functions log, count, hash or build the tool's own answer.
	quiet = regexp.MustCompile(`^\(?\*?(log|errors|error|time|math|unicode|hash|crypto/(md5|sha\d+|hmac|subtle))\b|^fmt\.Print|^\(\*os/exec\.Cmd\)|` +
		`/(logrus|zap|zerolog|klog|go-hclog|logr|otel|pkg/errors)[./]|/mcp\.New(ToolResult|TextContent)|\.ToolName$`)
	inMemory = regexp.MustCompile(`^\(?\*?(strings|bytes|strconv|slices|maps|sort|cmp|iter|path|regexp|context|sync|container|bufio|fmt|io|` +
		`html|text|net/(url|mail|netip)|encoding/(json|xml|csv))\b`)
	// The results of these are somebody else's answer, or an encoding that has none of the text's dangers.
	returnsOtherText = regexp.MustCompile(`^\(?\*?(os|syscall|database|crypto|encoding/(base..|hex)|io/(fs|ioutil)|net/(smtp|rpc))\b|^\(?\*?net\.|` +
		`^net/http\.|http\.(Client|Transport|RoundTripper)\)|^mime\.Type|Values\)\.Encode$`)
	// What writes may do so to a file or a connection. What fills does so through its arguments.
	writes = regexp.MustCompile(`\.(Write|Encode|Execute|Copy|Fprint)\w*$|url\.Values\)\.(Set|Add)$`)
	fills  = regexp.MustCompile(`(?i)(unmarshal|decode|scan|read|copy|execute|write|fprint|push)\w*$`)
	// Those of these that return a count fill a slice of bytes, which is followed as if it never changed.
	fillsBytes = regexp.MustCompile(`\.(Read(At|Full|AtLeast)?|Decode)$`)
)

// useOnLeaving has how text leaves for a package that is not followed.
var useOnLeaving = map[home]Use{inLibrary: Lost, inStandardLibrary: Data, inAirgen: Lost, inUnnamed: Unnamed, inNamed: Lost}

func (c *external) withoutStub(reachesSink bool) *value {
	operands, takesContext := c.operands()
	home, name := inLibrary, "a function that is not known"
	if c.object != nil {
		home, name = c.homeOf(c.object), funcName(c.object)
	}
	isQuiet := reachesSink || quiet.MatchString(c.name) && home != inUnnamed
	stays := c.skipped || home == inAirgen || home == inStandardLibrary && inMemory.MatchString(c.name) && !returnsOtherText.MatchString(c.name)
	switch {
	case isQuiet:
	case !stays || writes.MatchString(c.name):
		c.leave(useOnLeaving[home], name, operands...)
	case !c.skipped && c.signature.Recv() != nil && operands[0].open && len(operands[0].refs) == 0 && home != inAirgen:
		c.leave(Lost, name+", of an object that was made elsewhere", operands[1:]...)
	}
	if fillsBytes.MatchString(c.name) && c.signature.Results().Len() > 0 && isScalar(c.signature.Results().At(0).Type()) {
		c.leave(Lost, "a slice of bytes", operands...)
	}
	if isQuiet || takesContext || returnsOtherText.MatchString(c.name) {
		operands = nil
	}
	operands = append(operands, c.callBack(c.opaque(operands...), operands != nil)...)
	c.fill(operands)
	return resultOf(lists.Map(slices.Collect(c.signature.Results().Variables()), func(v *types.Var) *value { return c.guess(v, operands) }))
}

// operands returns what the function gets as data, in the order of its parameters, and whether it takes a context.
func (c *external) operands() (all []*value, takesContext bool) {
	all = append([]*value{}, c.args...) // never nil
	for i, typ := range c.paramTypes() {
		isContext := typeName(typ) == "context.Context" && (c.object == nil || c.object.Pkg() == nil || c.object.Pkg().Path() != "context")
		if takesContext = takesContext || isContext && !c.skipped; isContext || len(all[i].unboxed().funcs) > 0 {
			all[i] = unknown
		}
	}
	return all, takesContext
}

// opaque returns a value of any type, each part of which may be any hole in the values. A check of one says nothing of another.
func (c *external) opaque(values ...*value) *value {
	return c.anyHoleOf(unknownChange, values...).picked(digest(c.instr)).asItem()
}

// callBack runs the functions among the arguments, as errgroup.Go and sync.Map.Range would, and returns their results.
func (c *external) callBack(given *value, keeps bool) (results []*value) {
	for _, arg := range c.args {
		for _, fn := range arg.unboxed().funcs {
			if given.tainted || len(fn.bindings) > 0 && (c.reach(fn.bindings...).tainted() || c.toolsPassedTo(fn.fn) != nil) {
				result := c.maybeCall(fn, lists.Map(fn.fn.Params, func(p *ssa.Parameter) *value { return c.as(p.Type(), given) })...)
				if keeps && result != nil {
					results = append(results, result)
				}
			}
		}
	}
	return results
}

// as returns an opaque value for a type that can hold text.
func (c *external) as(typ types.Type, opaque *value) *value {
	if !opaque.tainted || isScalar(typ) || types.Identical(typ, errorType) || c.rootOf(pointee(typ)) != nil {
		return c.unknownOf(typ)
	}
	return opaque
}

// fill lets the function change the variables whose address it gets, and puts the other operands into its receiver.
func (c *external) fill(operands []*value) {
	for _, at := range c.reach(c.args...).cells {
		if held, ok := c.heap[at]; ok && at.typ != nil && !held.tainted && len(held.lists) == 0 {
			c.heap[at] = join(held, c.unknownOf(at.typ))
		}
	}
	for i, operand := range operands {
		isReceiver := i == 0 && c.signature.Recv() != nil && !c.skipped
		if len(operand.unboxed().refs) > 0 && (isReceiver || fills.MatchString(c.name)) {
			c.pourInto(operand, c.opaque(slices.Delete(slices.Clone(operands), i, i+1)...), isReceiver)
		}
	}
}

// pourInto adds text to the variables that an operand refers to.
func (c *external) pourInto(operand, added *value, isReceiver bool) {
	targets := value{refs: slices.Clone(operand.unboxed().refs)}
	if len(targets.refs) == 0 || !added.tainted {
		return
	}
	for _, at := range c.reach(operand).cells { // the buffer behind a writer, or the targets of Sscan
		if at.typ != nil && (isBuilder(at.typ) || !isReceiver) {
			targets.refs = append(targets.refs, ref{cell: at})
		}
	}
	for _, r := range orUnknown(c.load(&targets).anyItem()).unboxed().refs { // those targets may outlive the call
		if r.cell.owner != nil && !isReceiver {
			targets.refs = append(targets.refs, r)
		}
	}
	c.update(&targets, func(old *value, _ bool) *value { return join(old, added) })
}

// guess returns a result of the function. An object gets a cell, for what its methods will put into it.
func (c *external) guess(v *types.Var, operands []*value) *value {
	typ := v.Type()
	if same := c.passedThrough(typ, operands); same != nil {
		return same
	}
	result := c.as(typ, c.opaque(operands...).picked(digest(v)))
	switch typ.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Interface:
		if operands != nil && !c.skipped && !types.Identical(typ, errorType) && c.rootOf(pointee(typ)) == nil {
			return join(result, c.allocate(nil, value{open: true, truth: undecided, refs: join(append(lists.Map(operands, (*value).unboxed), unknown)...).refs}.sealed()))
		}
	}
	return result
}

// passedThrough returns the result of a String method, or of a function that can only pick among its arguments, or nil.
func (c *external) passedThrough(typ types.Type, operands []*value) (found *value) {
	params := c.paramTypes()
	if len(operands) == 1 && c.signature.Recv() != nil && isText(typ) && !operands[0].open && len(operands[0].unboxed().texts) > 0 {
		return stringOf(operands[0].unboxed().texts...)
	}
	for i, operand := range operands {
		switch {
		case !c.generic && !c.skipped || isScalar(typ):
			return nil
		case i < len(params) && types.Identical(params[i], typ):
			found = join(found, operand)
		case i < len(params) && types.Identical(params[i].Underlying(), types.NewSlice(typ)):
			found = join(found, c.load(operand).anyItem())
		case c.reach(operand).tainted():
			return nil
		}
	}
	return found
}
