// Package flow follows the arguments of tools through Go code, to the calls where a string is dangerous.
//
// It runs each handler's SSA form on abstract values. A string is a sequence of constants and holes, where a hole
// is text that the model wrote, with what the code has done to it and checked of it. A value with a hole is tainted.
// Each call is run with its own arguments, which keeps the callers of one helper apart, and its summary is kept for
// the next call like it.
//
// One variable has several forms when paths with different strings meet. A library's function is not run: a stub
// stands in for it, or else what goes into it is taken to come out of it. A pick is a number that tells one item of a
// collection from the others, so that a check of s[i] says nothing of s[j].
//
// The package reports what arrives and in what surroundings, also wherever it cannot follow a string any further.
// Whether that is harmless is for lint to prove.
package flow

import (
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/shape"
)

// A Result is what became of the tools' arguments.
type Result struct {
	Sources    []*Source
	Flows      []Flow // in the order of their sinks
	Detours    []Detour
	Unfollowed map[*shape.Tool]string // why the flows of a tool may be missing
}

// A Flow is one way in which an argument reaches a dangerous call, leaves the program, or is lost.
type Flow struct {
	Source *Source
	Stages []Stage // the first is the argument as it came

	// Before and After are the text around the argument, with Unknown for each part that is not constant.
	Before, After string

	Use     Use
	Command Command // that the argument is a part of, if any
	Sink    Call
	Route   []Call // from the function where the argument came in to the one that holds the sink

	id uint64 // of all but the route
}

// Unknown stands for text that is known only at run time.
const Unknown = "\uFFFC"

// A Stage is one form of an argument on its way.
type Stage struct {
	Change *Change // that made it from the one before
	Check  Check
}

// A Call is a function, and the place where it is called. The first of a route has the position of its declaration.
type Call struct {
	Name string
	Pos  diag.Pos
}

// A Use is what a sink takes a string for.
type Use uint8

// The uses.
const (
	Program  Use = iota // the name of a program to run
	Argument            // an argument of a program, where an option could stand
	Script              // a shell's command line
	Code                // a program in another language
	File                // the path of a file
	Path                // the path of a file or a folder
	URL
	Address // a host, perhaps with a port
	SQL
	Regexp
	Data    // for a file, a service or another program to read
	Lost    // by a library, or in a variable that is not followed
	Unnamed // by a package of the user's that is not followed
	rooted  // a path that the function itself confines, which is no flow
)

// Trace follows the arguments through the packages that the patterns name, from dir.
func Trace(tools *shape.Package, dir string, patterns []string, diags *diag.List) Result {
	defer func() {
		if fault := recover(); fault != nil {
			diags.Errorf(diag.Pos{}, "-code: the arguments could not be followed; this is a fault of airgen's: %v", fault)
		}
	}()
	code := load(dir, patterns, diags)
	if code == nil {
		return Result{}
	}
	first, second := newTracer(code, diags), newTracer(code, diags)
	if !first.findSources(tools) || !second.findSources(tools) {
		return Result{}
	}
	first.traceAll()
	first.found.Detours = second.traceDetours()
	return first.found
}
