package gen

import (
	"math"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/source"
)

// ReadOptions say how definitions are read. The zero value applies the tool rules to draft 2020-12.
type ReadOptions struct {
	// Spec asks for plain JSON Schema verdicts instead of the tool rules.
	Spec bool
	// Formats keeps "format" asserted under Spec.
	Formats bool
	// Draft is the dialect of a schema without "$schema": "2020-12", "2019-09", "7", "6" or "4".
	Draft string
	// Map gives, for a URL prefix, the folder from which references under it are resolved.
	Map map[string]string
}

// forLoad takes the size cap of a tool without one of its own. Zero stands for the default.
func (o ReadOptions) forLoad(maxBytes int) load.Options {
	return load.Options{
		Source: source.Options{Map: o.Map},
		Schema: schema.Options{Spec: o.Spec, Formats: o.Formats, Draft: o.Draft, MaxBytes: maxBytes},
	}
}

// checkMaxBytes reports whether n can be a size cap.
func checkMaxBytes(n int, diags *diag.List) bool {
	if n < 0 || n > math.MaxInt32 {
		diags.Errorf(diag.Pos{}, "-max-bytes must be from 1 to %d", math.MaxInt32)
		return false
	}
	return true
}
