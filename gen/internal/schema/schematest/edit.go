package schematest

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// Replaced returns a copy of v with after in the place of before.
func Replaced(v, before, after *jsonval.Value) *jsonval.Value {
	if v == before {
		return after
	}
	out := *v
	out.Items, out.Members = slices.Clone(v.Items), slices.Clone(v.Members)
	for i, item := range v.Items {
		out.Items[i] = Replaced(item, before, after)
	}
	for i, m := range v.Members {
		out.Members[i].Value = Replaced(m.Value, before, after)
	}
	return &out
}
