package flow

import (
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/tools/go/ssa"
)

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
func fullName(object types.Object) string {
	if fn, ok := object.(*types.Func); ok {
		return versionOrTypeList.ReplaceAllString(fn.FullName(), "")
	}
	return ""
}

// byName gives a table one entry for each name that its keys expand to.
func byName[T any](table map[string]T) map[string]T {
	named := map[string]T{}
	for names, v := range table {
		for _, name := range expand(names) {
			named[name] = v
		}
	}
	return named
}

// calleeName returns the name under which the tables have the function or the builtin of a call, or "".
func calleeName(call *ssa.CallCommon) string {
	if call.IsInvoke() {
		return fullName(call.Method)
	} else if callee := call.StaticCallee(); callee != nil {
		return fullName(callee.Object())
	}
	return call.Value.Name()
}

// nameOf returns a function's name as its reader knows it: "ops.Git", "Handler.GitDiff", "a function in main.run".
func nameOf(fn *ssa.Function) string {
	switch object, _ := fn.Object().(*types.Func); {
	case fn.Parent() != nil:
		return "a function in " + strings.TrimPrefix(nameOf(fn.Parent()), "a function in ")
	case object != nil:
		return funcName(object)
	}
	return fn.Name()
}

func funcName(fn *types.Func) string {
	if receiver := fn.Signature().Recv(); receiver != nil {
		if named, ok := types.Unalias(pointee(receiver.Type())).(*types.Named); ok {
			return named.Obj().Name() + "." + fn.Name()
		}
		return fn.Name()
	}
	return fn.Pkg().Name() + "." + fn.Name()
}
