package airgenrt

import (
	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/explain"
	"github.com/airgen/airgen/airgenrt/internal/formats"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/regex"
)

// Unbounded stands for a missing upper bound on a length or a count.
const Unbounded = check.Unbounded

// The JSON types.
const (
	Boolean = tree.Boolean
	Integer = tree.Integer
	Number  = tree.Number
	String  = tree.String
	Array   = tree.Array
	Object  = tree.Object
)

// What generated code needs of the packages below this one, so that it has one import.
type (
	// Types is a set of JSON types.
	Types = tree.Types
	// A Table is the schemas of one tool, for the interpreter.
	Table = check.Table
	// A UserType is the verdict of a type that x-airgen-type names.
	UserType = check.UserType
	// Error is a refusal: the call did not run.
	Error = explain.Error
	// An Issue is one fault of a call.
	Issue = explain.Issue
	// ResultError says that a handler ran, and that its result breaks the output schema.
	ResultError = explain.ResultError
	// Leniency is what a Guard lets a call get away with.
	Leniency = explain.Leniency
	// A Report lists what the lenient options have changed.
	Report = explain.Report
	// A Pattern is a regular expression, compiled when the code was generated.
	Pattern = regex.Pattern
	// A Format is a value of the format keyword that is asserted.
	Format = formats.Format
)
